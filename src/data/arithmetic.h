/* Unbounded integers, and their polynomial normal form. */
#ifndef SYMCSP_DATA_ARITHMETIC_H
#define SYMCSP_DATA_ARITHMETIC_H

#include "data/term.h"

term int_from(int64_t value);
term int_parse(const char *digits);
/* In decimal. `value` is a TERM_INT. */
const char *int_text(struct arena *arena, term value);

term int_add(term left, term right);
term int_subtract(term left, term right);
term int_negate(term operand);
term int_multiply(term left, term right);
/* Both round down. */
term int_divide(term left, term right);
term int_modulo(term left, term right);

term int_less(term left, term right);
term int_at_most(term left, term right);
term int_equal(term left, term right);
/* `operand >= 0` and `operand == 0`. */
term int_nonnegative(term operand);
term int_zero(term operand);

/* What holds of an integer whatever its variables are. A finite end is a small integer. */
struct bounds {
  int64_t low, high;
};
#define NO_LOW_BOUND INT64_MIN
#define NO_HIGH_BOUND INT64_MAX
struct bounds int_bounds(term t);

#endif
