/* Any integer term, read or built as a constant plus multiples of factors. The factors of a
 * TERM_SUM are distinct, in `term_compare` order, and neither sums nor constants. */
#ifndef SYMCSP_DATA_POLYNOMIAL_H
#define SYMCSP_DATA_POLYNOMIAL_H

#include "data/number.h"
#include "data/store.h"

static inline term polynomial_constant(term t) {
  if (is_number(t)) return t;
  return term_kind(t) == TERM_SUM ? term_kid(t, 0) : NUMBER_ZERO;
}

static inline size_t polynomial_length(term t) {
  if (is_number(t)) return 0;
  return term_kind(t) == TERM_SUM ? term_count(t) / 2 : 1;
}

static inline term polynomial_coefficient(term t, size_t index) {
  return term_kind(t) == TERM_SUM ? term_kid(t, 2 * index + 1) : NUMBER_ONE;
}

static inline term polynomial_factor(term t, size_t index) {
  return term_kind(t) == TERM_SUM ? term_kid(t, 2 * index + 2) : t;
}

/* The greatest common divisor of the coefficients. */
term polynomial_content(term t);
/* With its coefficients divided by one of their divisors, and with this constant. */
term polynomial_divided(term t, term divisor, term constant);
/* The coefficient of `variable`, or null if it is absent or occurs within another factor. */
term polynomial_linear_in(term t, term variable);

void sum_start(struct term_list *sum);
/* Adds `coefficient * addend`. The first is a TERM_INT, and the second no error. */
void sum_add(struct term_list *sum, term coefficient, term addend);
term sum_finish(struct term_list *sum);

#endif
