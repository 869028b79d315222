/* From an assertion of a script to what the engines are asked. */
#ifndef SYMCSP_API_QUESTION_H
#define SYMCSP_API_QUESTION_H

#include "api/session.h"
#include "prove/prove.h"

/* The assertion has been checked; its `not` is left to the caller. If its assumption is plainly
 * false, the claim is left empty. Raises FAILURE_INPUT at an error
 * in it, and FAILURE_LIMIT at a form that no engine knows. */
struct question *question_of_assertion(struct arena *arena, const struct script *script,
                                       const struct node *assertion);
/* Those that it does not have yet. */
void question_add_parameters(struct arena *arena, struct question *question,
                             struct evaluator *evaluator, binding_vec parameters);
/* Gives a new evaluator the `values` of those of the question's parameters that these bindings are
 * to `open`. */
void question_fix_parameters(const struct question *question, const term *values,
                             binding_vec parameters, struct evaluator *open,
                             struct evaluator *instance);
/* What follows the word `assert`, on one line, and if possible as it was written. */
const char *assertion_text(struct arena *arena, const struct node *assertion);

#endif
