/* Which local variables a piece of syntax declares or needs. */
#ifndef SYMCSP_DATA_REFERENCES_H
#define SYMCSP_DATA_REFERENCES_H

#include "data/code.h"

typedef VEC(const struct binding *) capture_vec;

/* The outer variables that a `let` definition uses, itself or through other local definitions. */
capture_vec local_definition_captures(struct evaluator *evaluator, const struct binding *binding);
/* Appends the variables that a pattern binds, from left to right. */
void pattern_variables(struct arena *arena, const struct node *pattern, capture_vec *out);
/* Appends the definitions and functions of a `let`, looking inside Timed sections. */
void let_definitions(struct arena *arena, const struct node *declarations, node_vec *out);
/* Whether it names a recursive definition. */
bool may_recur(const struct node *expression);

#endif
