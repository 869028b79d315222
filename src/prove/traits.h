/* What Horn clauses may know of a state. Variables have no types, so the traits are read off the
 * guards: the integers that they compare, such as `n` and `#held`, and their other tests. */
#ifndef SYMCSP_PROVE_TRAITS_H
#define SYMCSP_PROVE_TRAITS_H

#include "prove/alarm.h"
#include "prove/oracle.h"

struct trait {
  term value; /* it never fails to evaluate */
  bool is_test;
};
typedef VEC(struct trait) trait_vec;

/* Whether linear arithmetic can compute the term from its operands. */
bool term_is_linear_step(term t);
/* For each state: those of its guards, and those from which later ones are computed. */
trait_vec *traits_of(struct arena *arena, const struct graph *graph, struct oracle *oracle);

#endif
