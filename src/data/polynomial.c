/* A sum under construction has the layout of a TERM_SUM's kids, in any order. */
#include "data/polynomial.h"

#include "data/substitute.h"

#include <stdlib.h>

term polynomial_content(term t) {
  term content = NUMBER_ZERO;
  for (size_t i = 0; i < polynomial_length(t); i++)
    content = number_gcd(content, polynomial_coefficient(t, i));
  return content;
}

term polynomial_divided(term t, term divisor, term constant) {
  if (divisor == NUMBER_ONE && constant == polynomial_constant(t)) return t;
  struct term_list sum;
  sum_start(&sum);
  sum_add(&sum, NUMBER_ONE, constant);
  for (size_t i = 0; i < polynomial_length(t); i++)
    sum_add(&sum, number_divide(polynomial_coefficient(t, i), divisor), polynomial_factor(t, i));
  return sum_finish(&sum);
}

term polynomial_linear_in(term t, term variable) {
  term coefficient = nullptr;
  for (size_t i = 0; i < polynomial_length(t); i++) {
    if (polynomial_factor(t, i) == variable)
      coefficient = polynomial_coefficient(t, i);
    else if (term_mentions(polynomial_factor(t, i), variable))
      return nullptr;
  }
  return coefficient;
}

void sum_start(struct term_list *sum) {
  list_start(sum);
  list_push(sum, NUMBER_ZERO);
}

void sum_add(struct term_list *sum, term coefficient, term addend) {
  sum->items[0] =
      number_add(sum->items[0], number_multiply(coefficient, polynomial_constant(addend)));
  for (size_t i = 0; i < polynomial_length(addend); i++) {
    list_push(sum, number_multiply(coefficient, polynomial_coefficient(addend, i)));
    list_push(sum, polynomial_factor(addend, i));
  }
}

static int compare_factors(const void *left, const void *right) {
  return term_compare(((const term *)left)[1], ((const term *)right)[1]);
}

term sum_finish(struct term_list *sum) {
  term *items = sum->items;
  if (sum->count > 3) qsort(items + 1, sum->count / 2, 2 * sizeof(term), compare_factors);
  size_t kept = 1;
  for (size_t i = 1; i < sum->count;) {
    term coefficient = items[i], factor = items[i + 1];
    for (i += 2; i < sum->count && items[i + 1] == factor; i += 2)
      coefficient = number_add(coefficient, items[i]);
    if (coefficient == NUMBER_ZERO) continue;
    items[kept++] = coefficient;
    items[kept++] = factor;
  }
  if (kept == 1) return list_finish(sum, items[0]);
  if (kept == 3 && items[0] == NUMBER_ZERO && items[1] == NUMBER_ONE)
    return list_finish(sum, items[2]);
  return list_finish(sum, term_make(TERM_SUM, 0, kept, items));
}
