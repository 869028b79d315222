/* Arithmetic on TERM_INTs alone: machine words until they overflow, then GMP. */
#ifndef SYMCSP_DATA_NUMBER_H
#define SYMCSP_DATA_NUMBER_H

#include "data/term.h"

/* A larger result raises FAILURE_LIMIT. */
enum { NUMBER_MOST_BITS = 1 << 22 };

#define NUMBER_ZERO term_small(0)
#define NUMBER_ONE term_small(1)
#define NUMBER_MINUS_ONE term_small(-1)

static inline bool is_number(term t) { return term_kind(t) == TERM_INT; }

term number_add(term left, term right);
term number_multiply(term left, term right);
/* Both round down. The divisor is not zero. */
term number_divide(term dividend, term divisor);
term number_modulo(term dividend, term divisor);
/* Never negative. */
term number_gcd(term left, term right);
int number_compare(term left, term right);
/* Of its magnitude, in binary. */
size_t number_bits(term value);

static inline term number_negate(term operand) {
  return number_multiply(operand, NUMBER_MINUS_ONE);
}

static inline int number_sign(term operand) { return number_compare(operand, NUMBER_ZERO); }

#endif
