#include "data/arithmetic.h"

#include "data/error.h"
#include "data/polynomial.h"

/* Longer products are nested, so that repeated squaring makes a chain and not a vast list. */
enum { MOST_FLAT_FACTORS = 16 };

static term combine(term left, term coefficient, term right) {
  term error = error_among(2, (term[]){left, right});
  if (error) return error;
  struct term_list sum;
  sum_start(&sum);
  sum_add(&sum, NUMBER_ONE, left);
  sum_add(&sum, coefficient, right);
  return sum_finish(&sum);
}

term int_add(term left, term right) {
  if (term_is_small(left) && term_is_small(right)) return number_add(left, right);
  return combine(left, NUMBER_ONE, right);
}

term int_subtract(term left, term right) {
  if (term_is_small(left) && term_is_small(right))
    return int_from(term_small_value(left) - term_small_value(right));
  return combine(left, NUMBER_MINUS_ONE, right);
}

term int_negate(term operand) { return int_subtract(NUMBER_ZERO, operand); }

static term scale(term coefficient, term operand) {
  return combine(NUMBER_ZERO, coefficient, operand);
}

/* Takes the constant that divides it out of `*operand`. */
static term extract_multiplier(term *operand) {
  term constant = polynomial_constant(*operand);
  term multiplier = polynomial_length(*operand) == 1 && constant == NUMBER_ZERO
                        ? polynomial_coefficient(*operand, 0)
                        : number_gcd(polynomial_content(*operand), constant);
  *operand = polynomial_divided(*operand, multiplier, number_divide(constant, multiplier));
  return multiplier;
}

static void push_factors(struct term_list *factors, term operand) {
  if (term_kind(operand) != TERM_PRODUCT || term_count(operand) > MOST_FLAT_FACTORS / 2)
    list_push(factors, operand);
  else
    for (size_t i = 0; i < term_count(operand); i++) list_push(factors, term_kid(operand, i));
}

term int_multiply(term left, term right) {
  if (is_number(left)) return is_number(right) ? number_multiply(left, right) : scale(left, right);
  if (is_number(right)) return scale(right, left);
  term error = error_among(2, (term[]){left, right});
  if (error) return error;
  term multiplier = extract_multiplier(&left);
  multiplier = number_multiply(multiplier, extract_multiplier(&right));
  struct term_list factors;
  list_start(&factors);
  push_factors(&factors, left);
  push_factors(&factors, right);
  term_sort(factors.items, factors.count);
  term product = term_make(TERM_PRODUCT, 0, factors.count, factors.items);
  return list_finish(&factors, scale(multiplier, product));
}

static term division_error(term dividend, term divisor) {
  term error = error_among(2, (term[]){dividend, divisor});
  return !error && divisor == NUMBER_ZERO ? error_new("division by zero") : error;
}

/* The quotient by a constant, if it is the same for every value of the dividend; or null. */
static term fixed_quotient(term dividend, term divisor) {
  struct bounds bounds = int_bounds(dividend);
  if (bounds.low == NO_LOW_BOUND || bounds.high == NO_HIGH_BOUND) return nullptr;
  term quotient = number_divide(term_small(bounds.low), divisor);
  return quotient == number_divide(term_small(bounds.high), divisor) ? quotient : nullptr;
}

term int_divide(term left, term right) {
  term error = division_error(left, right);
  if (error) return error;
  if (!is_number(right)) return term_binary(TERM_QUOTIENT, left, right);
  if (is_number(left)) return number_divide(left, right);
  if (number_modulo(polynomial_content(left), right) == NUMBER_ZERO)
    return polynomial_divided(left, right, number_divide(polynomial_constant(left), right));
  term fixed = fixed_quotient(left, right);
  return fixed ? fixed : term_binary(TERM_QUOTIENT, left, right);
}

static bool is_multiple(term t, term divisor) {
  if (is_number(t) && is_number(divisor)) return number_modulo(t, divisor) == NUMBER_ZERO;
  return t == divisor;
}

/* Something congruent to the dividend, without inner remainders by multiples of the divisor. */
static term without_remainders(term dividend, term divisor) {
  struct term_list sum;
  sum_start(&sum);
  sum_add(&sum, NUMBER_ONE, polynomial_constant(dividend));
  for (size_t i = 0; i < polynomial_length(dividend); i++) {
    term factor = polynomial_factor(dividend, i);
    if (term_kind(factor) == TERM_REMAINDER && is_multiple(term_kid(factor, 1), divisor))
      factor = term_kid(factor, 0);
    if (factor != divisor) sum_add(&sum, polynomial_coefficient(dividend, i), factor);
  }
  return sum_finish(&sum);
}

/* A negative coefficient keeps its sign, so `(x - y) % 3` stays as it was written. */
static term with_small_coefficients(term dividend, term divisor) {
  struct term_list sum;
  sum_start(&sum);
  sum_add(&sum, NUMBER_ONE, number_modulo(polynomial_constant(dividend), divisor));
  for (size_t i = 0; i < polynomial_length(dividend); i++) {
    term coefficient = polynomial_coefficient(dividend, i);
    bool opposed = (number_sign(coefficient) < 0) != (number_sign(divisor) < 0);
    sum_add(&sum, number_modulo(coefficient, opposed ? number_negate(divisor) : divisor),
            polynomial_factor(dividend, i));
  }
  return sum_finish(&sum);
}

static term fixed_remainder(term dividend, term divisor) {
  if (is_number(dividend)) return number_modulo(dividend, divisor);
  term quotient = fixed_quotient(dividend, divisor);
  return quotient ? combine(dividend, number_negate(quotient), divisor) : nullptr;
}

term int_modulo(term left, term right) {
  term error = division_error(left, right);
  if (error) return error;
  if (!is_number(right)) return term_binary(TERM_REMAINDER, without_remainders(left, right), right);
  term fixed = fixed_remainder(left, right);
  if (fixed) return fixed;
  left = with_small_coefficients(without_remainders(left, right), right);
  fixed = fixed_remainder(left, right);
  return fixed ? fixed : term_binary(TERM_REMAINDER, left, right);
}
