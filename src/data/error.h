/* Evaluation errors, as values. */
#ifndef SYMCSP_DATA_ERROR_H
#define SYMCSP_DATA_ERROR_H

#include "data/term.h"

/* It has no place until the evaluator gives it one. */
term error_new(const char *format, ...) __attribute__((format(printf, 1, 2)));
/* Not a fault of the script: work can go on once the variables of `unknown` have values. `purpose`
 * completes "... needs a value, since it decides ...". Unlike other errors it is not hidden by a
 * symbolic condition or inside data: `term_if` and the data constructors pass it on. */
term error_needs_value(term unknown, const char *purpose);
/* The same need, of another unknown: a TERM_NAME if nothing can supply it. */
term error_renamed(term need, term unknown);
/* The `unknown` of such an error. Null for any other term. */
term error_needed(term t);

/* The first of the items that is an error, or null. */
term error_among(size_t count, const term *items);
/* The first that is an error which needs a value, or null. */
term error_first_needing(size_t count, const term *items);

/* Gives the error a place, unless it has one. */
term error_at(term error, struct span span);
/* Adds a call that led to it, up to FAILURE_MOST_NOTES. `call` is its text. */
term error_within(term error, struct span span, const char *call);
bool error_wants_calls(term error);

/* Tells apart the errors that differ in more than what they need, in order of first appearance. */
uint32_t error_serial(term error);
const char *error_message(term error);
struct span error_span(term error);
/* The first error that `t` holds outside a TERM_IF's branches and a closure's values, or null. */
term error_inside(term t);
void error_to_failure(term error, struct failure *failure);
[[noreturn]] void error_raise(term error);

/* The operator of the script that is being applied; null between operators. */
extern const struct span *error_operator_place;
/* Raises FAILURE_LIMIT at that operator. */
[[noreturn]] void error_past_limit(const char *format, ...) __attribute__((format(printf, 1, 2)));

#endif
