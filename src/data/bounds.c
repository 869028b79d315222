/* Interval arithmetic over the top of a term. */
#include "data/arithmetic.h"
#include "data/polynomial.h"

/* How many operators one question may look through. */
enum { MOST_STEPS = 48 };

static const struct bounds unbounded = {NO_LOW_BOUND, NO_HIGH_BOUND};

__extension__ typedef __int128 wide;

/* An absent bound times any other but zero, or plus any other, stays beyond the small integers. */
static wide widen(int64_t bound) {
  return bound == NO_LOW_BOUND ? -(wide)NO_HIGH_BOUND : (wide)bound;
}

static struct bounds narrow(wide low, wide high) {
  return (struct bounds){
      low < -TERM_SMALL_MAX ? NO_LOW_BOUND : (int64_t)(low > TERM_SMALL_MAX ? TERM_SMALL_MAX : low),
      high > TERM_SMALL_MAX ? NO_HIGH_BOUND
                            : (int64_t)(high < -TERM_SMALL_MAX ? -TERM_SMALL_MAX : high)};
}

static struct bounds plus(struct bounds left, struct bounds right) {
  return narrow(widen(left.low) + widen(right.low), widen(left.high) + widen(right.high));
}

static struct bounds hull(struct bounds left, struct bounds right) {
  return (struct bounds){left.low < right.low ? left.low : right.low,
                         left.high > right.high ? left.high : right.high};
}

static struct bounds corner(int64_t left, int64_t right) {
  wide product = widen(left) * widen(right);
  return narrow(product, product);
}

static struct bounds times(struct bounds left, struct bounds right) {
  return hull(hull(corner(left.low, right.low), corner(left.low, right.high)),
              hull(corner(left.high, right.low), corner(left.high, right.high)));
}

static struct bounds bounds_of(term t, int *steps);

static struct bounds sum_bounds(term sum, int *steps) {
  struct bounds total = bounds_of(polynomial_constant(sum), steps);
  for (size_t i = 0; i < polynomial_length(sum); i++) {
    struct bounds factor = bounds_of(polynomial_factor(sum, i), steps);
    total = plus(total, times(bounds_of(polynomial_coefficient(sum, i), steps), factor));
  }
  return total;
}

static struct bounds product_bounds(term product, int *steps) {
  struct bounds total = {1, 1};
  for (size_t i = 0; i < term_count(product); i++) {
    struct bounds factor = bounds_of(term_kid(product, i), steps);
    if (i + 1 < term_count(product) && term_kid(product, i + 1) == term_kid(product, i)) {
      factor = times(factor, factor);
      if (factor.low < 0) factor.low = 0;
      i++;
    }
    total = times(total, factor);
  }
  return total;
}

static int64_t bound_divided(int64_t bound, term divisor) {
  if (bound == NO_LOW_BOUND || bound == NO_HIGH_BOUND) return bound;
  return term_small_value(number_divide(term_small(bound), divisor));
}

static struct bounds quotient_bounds(term quotient, int *steps) {
  term divisor = term_kid(quotient, 1);
  if (!term_is_small(divisor) || term_small_value(divisor) < 0) return unbounded;
  struct bounds dividend = bounds_of(term_kid(quotient, 0), steps);
  return (struct bounds){bound_divided(dividend.low, divisor),
                         bound_divided(dividend.high, divisor)};
}

static struct bounds remainder_bounds(term remainder, int *steps) {
  struct bounds divisor = bounds_of(term_kid(remainder, 1), steps);
  return narrow(divisor.low >= 0 ? 0 : widen(divisor.low) + 1,
                divisor.high <= 0 ? 0 : widen(divisor.high) - 1);
}

static struct bounds bounds_of(term t, int *steps) {
  if (term_is_small(t)) return (struct bounds){term_small_value(t), term_small_value(t)};
  if (term_count(t) == 0 || --*steps < 0) return unbounded;
  switch (term_kind(t)) {
  case TERM_SUM: return sum_bounds(t, steps);
  case TERM_PRODUCT: return product_bounds(t, steps);
  case TERM_QUOTIENT: return quotient_bounds(t, steps);
  case TERM_REMAINDER: return remainder_bounds(t, steps);
  case TERM_IF: {
    struct bounds then = bounds_of(term_kid(t, 1), steps);
    return hull(then, bounds_of(term_kid(t, 2), steps));
  }
  case TERM_BUILTIN:
    return term_evident_sort(t) == SORT_INTEGER ? (struct bounds){0, NO_HIGH_BOUND} : unbounded;
  default: return unbounded;
  }
}

struct bounds int_bounds(term t) {
  int steps = MOST_STEPS;
  return bounds_of(t, &steps);
}
