/* The part of the translation to Z3 that is exact: integers and Booleans. */
#include "base/budget.h"
#include "data/arithmetic.h"
#include "data/logic.h"
#include "data/polynomial.h"
#include "data/set.h"
#include "data/smt_data.h"
#include "data/substitute.h"

/* Z3 neither counts nor interrupts the work of multiplying a product out, or of reading a numeral,
 * which is quadratic. So a larger one is left free. */
enum { LARGEST_PRODUCT = 64, MOST_NUMERAL_BITS = 4096 };

static Z3_ast product_of(struct smt *smt, size_t count, const term *factors) {
  Z3_ast *values = ARENA_ARRAY(smt->arena, Z3_ast, count);
  for (size_t i = 0; i < count; i++) values[i] = smt_value(smt, factors[i]);
  return smt_keep(smt, Z3_mk_mul(smt->context, (unsigned)count, values));
}

static Z3_ast sum_of(struct smt *smt, term sum) {
  size_t count = polynomial_length(sum) + 1;
  Z3_ast *addends = ARENA_ARRAY(smt->arena, Z3_ast, count);
  addends[0] = smt_value(smt, polynomial_constant(sum));
  for (size_t i = 1; i < count; i++)
    addends[i] = product_of(
        smt, 2, (term[]){polynomial_coefficient(sum, i - 1), polynomial_factor(sum, i - 1)});
  return smt_keep(smt, Z3_mk_add(smt->context, (unsigned)count, addends));
}

static Z3_ast negated(struct smt *smt, Z3_ast value) {
  return smt_keep(smt, Z3_mk_unary_minus(smt->context, value));
}

/* Z3's division rounds down only when the divisor is positive. */
static Z3_ast division_of(struct smt *smt, term t) {
  bool is_quotient = term_kind(t) == TERM_QUOTIENT;
  Z3_ast (*divide)(Z3_context, Z3_ast, Z3_ast) = is_quotient ? Z3_mk_div : Z3_mk_mod;
  Z3_ast dividend = smt_value(smt, term_kid(t, 0)), divisor = smt_value(smt, term_kid(t, 1));
  Z3_ast plain = smt_keep(smt, divide(smt->context, dividend, divisor));
  if (int_bounds(term_kid(t, 1)).low >= 0) return plain;
  Z3_ast opposite = negated(smt, dividend);
  Z3_ast mirrored = smt_keep(smt, divide(smt->context, opposite, negated(smt, divisor)));
  if (!is_quotient) mirrored = negated(smt, mirrored);
  return smt_if(smt, smt_at_most(smt, smt_number(smt, 0), divisor), plain, mirrored);
}

static Z3_ast conditional_of(struct smt *smt, term t, Z3_ast (*translate)(struct smt *, term)) {
  Z3_ast condition = smt_condition(smt, term_kid(t, 0));
  Z3_ast then = translate(smt, term_kid(t, 1));
  return smt_if(smt, condition, then, translate(smt, term_kid(t, 2)));
}

static Z3_ast translate_value(struct smt *smt, term t) {
  switch (term_kind(t)) {
  case TERM_INT:
    if (number_bits(t) > MOST_NUMERAL_BITS) return smt_constant(smt);
    return smt_keep(smt, Z3_mk_numeral(smt->context, int_text(smt->arena, t), smt->integer));
  case TERM_BOOL: return smt_number(smt, t == TERM_TRUE);
  case TERM_SUM: return sum_of(smt, t);
  case TERM_PRODUCT:
    if (term_size(t) > LARGEST_PRODUCT) return smt_constant(smt);
    return product_of(smt, term_count(t), term_kids(t));
  case TERM_QUOTIENT:
  case TERM_REMAINDER: return division_of(smt, t);
  case TERM_IF: return conditional_of(smt, t, smt_value);
  default: break;
  }
  if (term_evident_sort(t) != SORT_BOOLEAN) return smt_data_value(smt, t);
  Z3_ast condition = smt_condition(smt, t), one = smt_number(smt, 1);
  return smt_if(smt, condition, one, smt_number(smt, 0));
}

static Z3_ast junction_formula(struct smt *smt, term t) {
  Z3_ast *operands = ARENA_ARRAY(smt->arena, Z3_ast, term_count(t));
  for (size_t i = 0; i < term_count(t); i++) operands[i] = smt_condition(smt, term_kid(t, i));
  return (term_kind(t) == TERM_AND ? smt_all : smt_any)(smt, term_count(t), operands);
}

static Z3_ast is_true(struct smt *smt, Z3_ast code) {
  Z3_ast truth = smt_equal(smt, code, smt_number(smt, 1));
  smt_assume(smt, smt_any(smt, 2, (Z3_ast[]){truth, smt_equal(smt, code, smt_number(smt, 0))}));
  return truth;
}

/* Where it holds it has a witness. Nothing follows from its not holding. */
static Z3_ast exists_formula(struct smt *smt, term exists) {
  term witness = store_fresh_variable();
  term bound = logic_bound_by(exists);
  term inside = set_member(witness, term_kid(exists, 0));
  term instance = logic_and(inside, term_replace(term_kid(exists, 1), bound, witness));
  Z3_ast holds = is_true(smt, smt_constant(smt));
  smt_assume(smt, smt_implies(smt, holds, smt_condition(smt, instance)));
  return holds;
}

static Z3_ast translate_condition(struct smt *smt, term t) {
  switch (term_kind(t)) {
  case TERM_BOOL: return (t == TERM_TRUE ? smt_all : smt_any)(smt, 0, nullptr);
  case TERM_NONNEGATIVE:
  case TERM_ZERO: {
    Z3_ast zero = smt_number(smt, 0), operand = smt_value(smt, term_kid(t, 0));
    return (term_kind(t) == TERM_ZERO ? smt_equal : smt_at_most)(smt, zero, operand);
  }
  case TERM_NOT: return smt_not(smt, smt_condition(smt, term_kid(t, 0)));
  case TERM_AND:
  case TERM_OR: return junction_formula(smt, t);
  case TERM_IF: return conditional_of(smt, t, smt_condition);
  case TERM_EXISTS: return exists_formula(smt, t);
  default: break;
  }
  Z3_ast formula = smt_data_condition(smt, t);
  if (formula) return formula;
  return is_true(smt, (term_evident_sort(t) == SORT_BOOLEAN ? smt_data_value : smt_value)(smt, t));
}

static Z3_ast once(struct smt *smt, struct map *done, term t,
                   Z3_ast (*translate)(struct smt *, term)) {
  Z3_ast result = map_get(done, t);
  if (result) return result;
  budget_descend((struct span){});
  result = translate(smt, t);
  map_put(done, t, result);
  return result;
}

Z3_ast smt_value(struct smt *smt, term value) {
  return once(smt, &smt->values, value, translate_value);
}

Z3_ast smt_condition(struct smt *smt, term condition) {
  return once(smt, &smt->conditions, condition, translate_condition);
}
