/* Comparisons of integers. The coefficients in one have no common divisor, and the first in an
 * equation is positive. An order that admits or excludes a single value is an equation. */
#include "data/arithmetic.h"
#include "data/conditional.h"
#include "data/logic.h"
#include "data/polynomial.h"

static bool is_over_cases(term operand) {
  return polynomial_length(operand) == 1 && has_closed_cases(polynomial_factor(operand, 0));
}

/* `operand`, with `value` for its only factor. */
static term at_case(term value, term operand) {
  return int_add(int_multiply(polynomial_coefficient(operand, 0), value),
                 polynomial_constant(operand));
}

static term nonnegative_at(term value, term operand) {
  return int_nonnegative(at_case(value, operand));
}

static term zero_at(term value, term operand) { return int_zero(at_case(value, operand)); }

term int_nonnegative(term operand) {
  if (is_number(operand)) return term_bool(number_sign(operand) >= 0);
  if (term_is_error(operand)) return operand;
  if (is_over_cases(operand))
    return map_cases(polynomial_factor(operand, 0), nonnegative_at, operand);
  term content = polynomial_content(operand);
  operand =
      polynomial_divided(operand, content, number_divide(polynomial_constant(operand), content));
  struct bounds bounds = int_bounds(operand);
  if (bounds.low >= 0 || bounds.high < 0) return term_bool(bounds.low >= 0);
  if (bounds.high == 0) return int_zero(operand);
  if (bounds.low == -1) return logic_not(int_zero(int_add(operand, NUMBER_ONE)));
  return term_unary(TERM_NONNEGATIVE, operand);
}

/* `x - y`, whose equation must be the one that `term_equal` makes, not knowing their type. */
static bool is_opaque_difference(term operand) {
  return polynomial_length(operand) == 2 && polynomial_constant(operand) == NUMBER_ZERO &&
         polynomial_coefficient(operand, 0) == NUMBER_ONE &&
         polynomial_coefficient(operand, 1) == NUMBER_MINUS_ONE &&
         term_evident_sort(polynomial_factor(operand, 0)) == SORT_UNKNOWN &&
         term_evident_sort(polynomial_factor(operand, 1)) == SORT_UNKNOWN;
}

term int_zero(term operand) {
  if (is_number(operand)) return term_bool(operand == NUMBER_ZERO);
  if (term_is_error(operand)) return operand;
  if (is_over_cases(operand)) return map_cases(polynomial_factor(operand, 0), zero_at, operand);
  term content = polynomial_content(operand), constant = polynomial_constant(operand);
  if (number_modulo(constant, content) != NUMBER_ZERO) return TERM_FALSE;
  if (number_sign(polynomial_coefficient(operand, 0)) < 0) content = number_negate(content);
  operand = polynomial_divided(operand, content, number_divide(constant, content));
  struct bounds bounds = int_bounds(operand);
  if (bounds.low > 0 || bounds.high < 0) return TERM_FALSE;
  if (is_opaque_difference(operand))
    return term_binary(TERM_EQUAL, polynomial_factor(operand, 0), polynomial_factor(operand, 1));
  return term_unary(TERM_ZERO, operand);
}

term int_less(term left, term right) {
  if (is_number(left) && is_number(right)) return term_bool(number_compare(left, right) < 0);
  return int_nonnegative(int_subtract(NUMBER_MINUS_ONE, int_subtract(left, right)));
}

term int_at_most(term left, term right) {
  if (is_number(left) && is_number(right)) return term_bool(number_compare(left, right) <= 0);
  return int_nonnegative(int_negate(int_subtract(left, right)));
}

term int_equal(term left, term right) {
  if (is_number(left) && is_number(right)) return term_bool(left == right);
  return int_zero(int_subtract(left, right));
}
