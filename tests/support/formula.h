/* Random expressions over a few variables, which can be built as terms or computed directly. */
#ifndef SYMCSP_TESTS_SUPPORT_FORMULA_H
#define SYMCSP_TESTS_SUPPORT_FORMULA_H

#include "data/term.h"
#include "support/random.h"

/* The state variables: integers first, then a Boolean, then sequences of integers. */
enum {
  INTEGER_VARIABLES = 3,
  BOOLEAN_VARIABLE = INTEGER_VARIABLES,
  FIRST_SEQUENCE_VARIABLE,
  FORMULA_VARIABLES = FIRST_SEQUENCE_VARIABLE + 2,
};

struct formula;

/* `sort` is that of integers, Booleans or sequences. */
const struct formula *formula_random(struct arena *arena, struct random *random,
                                     enum term_sort sort, int depth);
void formula_random_values(struct random *random, term values[FORMULA_VARIABLES]);
/* Through the normalising constructors, with these terms for the variables. */
term formula_build(const struct formula *formula, const term *variables);
/* The same, with each variable standing for itself. */
term formula_term(const struct formula *formula);
/* From left to right, in C's arithmetic. Null if it fails. */
term formula_compute(const struct formula *formula, const term *values);

term term_at(term t, const term *values);
/* The same, but as a script that has the term in it would compute it: from left to right. */
term term_in_order(term t, const term *values);

/* Short names for the terms that tests write by hand. */
#define X term_variable(0)
#define Y term_variable(1)
#define Z term_variable(2)
#define FLAG term_variable(BOOLEAN_VARIABLE)
#define LIST term_variable(FIRST_SEQUENCE_VARIABLE)
#define OTHER_LIST term_variable(FIRST_SEQUENCE_VARIABLE + 1)
#define N(value) term_small(value)

#endif
