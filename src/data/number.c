/* The payload of a large integer is its signed count of limbs, followed by the limbs. */
#include "data/number.h"

#include "base/budget.h"
#include "data/arithmetic.h"
#include "data/error.h"
#include "data/store.h"

#include <gmp.h>
#include <stdckdint.h>
#include <stdlib.h>
#include <string.h>

static_assert(GMP_NUMB_BITS == 64 && sizeof(long) == 8, "a small integer must fit one limb");

/* Every result is computed here, so that a failure leaks nothing. */
static mpz_t accumulator;
static bool has_accumulator;

static void drop_accumulator(void *) {
  mpz_clear(accumulator);
  has_accumulator = false;
}

static mpz_ptr ready_accumulator(void) {
  if (!has_accumulator) {
    arena_defer(term_store_arena(), drop_accumulator, nullptr);
    mpz_init(accumulator);
    has_accumulator = true;
  }
  return accumulator;
}

static bool fits_small(int64_t value) {
  return value >= -TERM_SMALL_MAX && value <= TERM_SMALL_MAX;
}

/* GMP lets its allocator neither fail nor unwind, so the memory limit is tested beforehand. */
static void afford(size_t limbs) {
  enum { WORKING_COPIES = 8 };
  size_t bytes = WORKING_COPIES * limbs * sizeof(mp_limb_t);
  budget_charge(bytes);
  budget_refund(bytes);
}

static void check_size(size_t bits) {
  if (bits > NUMBER_MOST_BITS)
    error_past_limit("an integer has grown past the limit of %d bits", NUMBER_MOST_BITS);
}

static term accumulated(void) {
  if (mpz_fits_slong_p(accumulator) && fits_small(mpz_get_si(accumulator)))
    return term_small(mpz_get_si(accumulator));
  check_size(mpz_sizeinbase(accumulator, 2));
  budget_poll();
  size_t count = mpz_size(accumulator);
  int64_t signed_count = mpz_sgn(accumulator) * (int64_t)count;
  mp_limb_t *limbs = mpz_limbs_modify(accumulator, (mp_size_t)count + 1);
  memmove(limbs + 1, limbs, count * sizeof *limbs);
  limbs[0] = (mp_limb_t)signed_count;
  const void *payload = store_bytes(limbs, (count + 1) * sizeof *limbs);
  mpz_limbs_finish(accumulator, 0);
  return term_make_at(TERM_INT, payload, 0, nullptr);
}

struct view {
  mpz_t number;
  mp_limb_t limb;
};

static mpz_srcptr view_of(term value, struct view *view) {
  if (term_is_small(value)) {
    view->limb = (mp_limb_t)labs(term_small_value(value));
    return mpz_roinit_n(view->number, &view->limb, term_small_value(value) < 0 ? -1 : 1);
  }
  const mp_limb_t *limbs = term_pointer(value);
  return mpz_roinit_n(view->number, limbs + 1, (mp_size_t)limbs[0]);
}

static term compute(void (*operation)(mpz_ptr, mpz_srcptr, mpz_srcptr), term left, term right) {
  struct view views[2];
  mpz_srcptr first = view_of(left, &views[0]), second = view_of(right, &views[1]);
  afford(mpz_size(first) + mpz_size(second));
  operation(ready_accumulator(), first, second);
  return accumulated();
}

term int_from(int64_t value) {
  if (fits_small(value)) return term_small(value);
  mpz_set_si(ready_accumulator(), value);
  return accumulated();
}

term int_parse(const char *digits) {
  enum { SAFE_DIGITS = 18, LEAST_BITS_PER_DIGIT = 3 };
  size_t length = strlen(digits + strspn(digits, "-0"));
  if (length <= SAFE_DIGITS) return term_small(strtoll(digits, nullptr, 10));
  /* GMP cannot be interrupted, so it is not given a number that is sure to be refused. */
  check_size(length * LEAST_BITS_PER_DIGIT);
  afford(length / SAFE_DIGITS);
  mpz_set_str(ready_accumulator(), digits, 10);
  return accumulated();
}

const char *int_text(struct arena *arena, term value) {
  struct view view;
  mpz_srcptr number = view_of(value, &view);
  afford(mpz_size(number));
  return mpz_get_str(ARENA_ARRAY(arena, char, mpz_sizeinbase(number, 10) + 2), 10, number);
}

static bool both_small(term left, term right) {
  return term_is_small(left) && term_is_small(right);
}

term number_add(term left, term right) {
  if (both_small(left, right)) return int_from(term_small_value(left) + term_small_value(right));
  return compute(mpz_add, left, right);
}

term number_multiply(term left, term right) {
  int64_t product;
  if (both_small(left, right) &&
      !ckd_mul(&product, term_small_value(left), term_small_value(right)))
    return int_from(product);
  return compute(mpz_mul, left, right);
}

static bool truncation_rounds_up(int64_t dividend, int64_t divisor) {
  return (dividend < 0) != (divisor < 0) && dividend % divisor != 0;
}

term number_divide(term dividend, term divisor) {
  if (!both_small(dividend, divisor)) return compute(mpz_fdiv_q, dividend, divisor);
  int64_t top = term_small_value(dividend), bottom = term_small_value(divisor);
  return term_small(top / bottom - truncation_rounds_up(top, bottom));
}

term number_modulo(term dividend, term divisor) {
  if (!both_small(dividend, divisor)) return compute(mpz_fdiv_r, dividend, divisor);
  int64_t top = term_small_value(dividend), bottom = term_small_value(divisor);
  return term_small(top % bottom + (truncation_rounds_up(top, bottom) ? bottom : 0));
}

term number_gcd(term left, term right) {
  return left == NUMBER_ONE || right == NUMBER_ONE ? NUMBER_ONE : compute(mpz_gcd, left, right);
}

int number_compare(term left, term right) {
  if (both_small(left, right)) return THREE_WAY(term_small_value(left), term_small_value(right));
  struct view views[2];
  return mpz_cmp(view_of(left, &views[0]), view_of(right, &views[1]));
}

size_t number_bits(term value) {
  struct view view;
  return mpz_sizeinbase(view_of(value, &view), 2);
}
