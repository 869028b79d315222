/* Sums and comparisons, with as few minus signs as can be. */
#include "data/arithmetic.h"
#include "data/express_internal.h"
#include "data/polynomial.h"

static term magnitude(term integer) {
  return number_sign(integer) < 0 ? int_negate(integer) : integer;
}

static struct node *express_integer(struct expresser *expresser, term integer) {
  struct node *digits =
      make_name(expresser, int_text(expresser->arena, magnitude(integer)), nullptr);
  digits->kind = NODE_INTEGER;
  return number_sign(integer) < 0 ? MAKE_NODE(expresser, NODE_NEGATE, digits) : digits;
}

/* `start` may be null. */
static struct node *multiply_onto(struct expresser *expresser, struct node *start, term factor) {
  bool is_product = term_kind(factor) == TERM_PRODUCT;
  size_t count = is_product ? term_count(factor) : 1;
  for (size_t i = 0; i < count; i++)
    start = make_chain(expresser, NODE_MULTIPLY, start,
                       express(expresser, is_product ? term_kid(factor, i) : factor));
  return start;
}

static struct node *express_monomial(struct expresser *expresser, term coefficient, term factor) {
  if (coefficient == term_small(1)) return express(expresser, factor);
  struct node *scale = express_integer(expresser, coefficient);
  if (!express_is_shared(expresser, factor)) return multiply_onto(expresser, scale, factor);
  return MAKE_NODE(expresser, NODE_MULTIPLY, scale, express(expresser, factor));
}

/* Adds to `sum`, or subtracts from it, the sizes of the terms that have this sign. */
static struct node *fold_terms(struct expresser *expresser, struct node *sum, enum node_kind kind,
                               term polynomial, bool negative) {
  for (size_t i = 0; i < polynomial_length(polynomial); i++) {
    term coefficient = polynomial_coefficient(polynomial, i),
         factor = polynomial_factor(polynomial, i);
    if ((number_sign(coefficient) < 0) != negative) continue;
    struct node *part = express_monomial(expresser, magnitude(coefficient), factor);
    sum = !sum && kind == NODE_SUBTRACT ? MAKE_NODE(expresser, NODE_NEGATE, part)
                                        : make_chain(expresser, kind, sum, part);
  }
  return sum;
}

static struct node *add_constant(struct expresser *expresser, struct node *sum, term constant) {
  if (!sum) return express_integer(expresser, constant);
  if (number_sign(constant) == 0) return sum;
  return MAKE_NODE(expresser, number_sign(constant) < 0 ? NODE_SUBTRACT : NODE_ADD, sum,
                   express_integer(expresser, magnitude(constant)));
}

static struct node *express_sum(struct expresser *expresser, term polynomial) {
  term constant = polynomial_constant(polynomial);
  struct node *sum = fold_terms(expresser, nullptr, NODE_ADD, polynomial, false);
  if (!sum && number_sign(constant) > 0) {
    sum = express_integer(expresser, constant);
    constant = term_small(0);
  }
  sum = fold_terms(expresser, sum, NODE_SUBTRACT, polynomial, true);
  return add_constant(expresser, sum, constant);
}

/* Whether the terms that have this sign are all fixed for a whole run, as a bound is. */
static bool side_is_fixed(term polynomial, bool negative) {
  for (size_t i = 0; i < polynomial_length(polynomial); i++) {
    term coefficient = polynomial_coefficient(polynomial, i),
         factor = polynomial_factor(polynomial, i);
    if ((number_sign(coefficient) < 0) == negative &&
        term_has(factor, TERM_IS_OPEN & ~TERM_HAS_PARAMETER))
      return false;
  }
  return true;
}

/* `plus + constant - minus`, compared with zero. What varies goes on the left, and the constant on
 * the right. */
static struct node *express_comparison(struct expresser *expresser, term t) {
  term polynomial = term_kid(t, 0);
  struct node *plus = fold_terms(expresser, nullptr, NODE_ADD, polynomial, false);
  struct node *minus = fold_terms(expresser, nullptr, NODE_ADD, polynomial, true);
  bool is_equation = term_kind(t) == TERM_ZERO;
  bool plus_varies = !side_is_fixed(polynomial, false),
       minus_varies = !side_is_fixed(polynomial, true);
  bool plus_first = plus && (!minus || (plus_varies == minus_varies ? is_equation : plus_varies));
  term constant = polynomial_constant(polynomial);
  enum node_kind kind = is_equation ? NODE_EQUAL : plus_first ? NODE_AT_LEAST : NODE_AT_MOST;
  if (!is_equation &&
      (constant == term_small(-1) || (plus && minus && number_sign(constant) < 0))) {
    kind = plus_first ? NODE_GREATER : NODE_LESS;
    constant = int_add(constant, term_small(1));
  }
  if (plus_first)
    return MAKE_NODE(expresser, kind, plus, add_constant(expresser, minus, int_negate(constant)));
  return MAKE_NODE(expresser, kind, minus, add_constant(expresser, plus, constant));
}

struct node *express_arithmetic(struct expresser *expresser, term t) {
  switch (term_kind(t)) {
  case TERM_INT: return express_integer(expresser, t);
  case TERM_SUM: return express_sum(expresser, t);
  case TERM_PRODUCT: return multiply_onto(expresser, nullptr, t);
  case TERM_QUOTIENT: return make_operation(expresser, NODE_DIVIDE, term_kid(t, 0), term_kid(t, 1));
  case TERM_REMAINDER:
    return make_operation(expresser, NODE_MODULO, term_kid(t, 0), term_kid(t, 1));
  case TERM_NONNEGATIVE:
  case TERM_ZERO: return express_comparison(expresser, t);
  default: return nullptr;
  }
}
