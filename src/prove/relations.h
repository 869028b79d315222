/* Guessing conservation laws, such as `x + y == N` or `sum + count * N == M * N`, and strides, such
 * as `n % 2 == 0`. The solver of Horn clauses seldom finds them. */
#ifndef SYMCSP_PROVE_RELATIONS_H
#define SYMCSP_PROVE_RELATIONS_H

#include "prove/induction.h"

/* Inequalities, such as `x <= y + z`, are many, and so cost more to check. */
void guess_relations(struct guesses *guesses, const struct graph *graph, bool with_inequalities,
                     struct oracle *oracle);

#endif
