#include "prove/read_back.h"

#include "base/budget.h"
#include "data/arithmetic.h"
#include "data/logic.h"

static term folded(term (*join)(term, term), size_t count, const term *operands) {
  term result = operands[0];
  for (size_t i = 1; i < count; i++) result = join(result, operands[i]);
  return result;
}

/* Z3's division is CSPm's only if the divisor is positive. */
static term divided(term (*divide)(term, term), const term *operands) {
  return int_bounds(operands[1]).low > 0 ? divide(operands[0], operands[1]) : nullptr;
}

static term operation(Z3_decl_kind kind, bool is_on_integers, size_t count, const term *operands) {
  switch (kind) {
  case Z3_OP_TRUE:
  case Z3_OP_AND: return logic_all(count, operands);
  case Z3_OP_FALSE:
  case Z3_OP_OR: return logic_any(count, operands);
  case Z3_OP_NOT: return logic_not(operands[0]);
  case Z3_OP_IMPLIES: return logic_or(logic_not(operands[0]), operands[1]);
  case Z3_OP_ITE: return term_if(operands[0], operands[1], operands[2]);
  case Z3_OP_EQ:
    return is_on_integers ? int_equal(operands[0], operands[1])
                          : term_if(operands[0], operands[1], logic_not(operands[1]));
  case Z3_OP_LE: return int_at_most(operands[0], operands[1]);
  case Z3_OP_GE: return int_at_most(operands[1], operands[0]);
  case Z3_OP_LT: return int_less(operands[0], operands[1]);
  case Z3_OP_GT: return int_less(operands[1], operands[0]);
  case Z3_OP_ADD: return folded(int_add, count, operands);
  case Z3_OP_SUB: return folded(int_subtract, count, operands);
  case Z3_OP_MUL: return folded(int_multiply, count, operands);
  case Z3_OP_UMINUS: return int_negate(operands[0]);
  case Z3_OP_IDIV: return divided(int_divide, operands);
  case Z3_OP_MOD: return divided(int_modulo, operands);
  default: return nullptr;
  }
}

static bool is_integer(const struct smt *smt, Z3_ast formula) {
  return Z3_get_sort(smt->context, formula) == smt->integer;
}

term formula_read_back(struct smt *smt, Z3_ast formula, struct map *meanings) {
  Z3_context context = smt->context;
  term meaning = map_get(meanings, formula);
  if (meaning) return meaning;
  if (Z3_get_ast_kind(context, formula) == Z3_NUMERAL_AST && is_integer(smt, formula))
    return int_parse(Z3_get_numeral_string(context, formula));
  if (Z3_get_ast_kind(context, formula) != Z3_APP_AST) return nullptr;
  budget_descend((struct span){});
  Z3_app application = Z3_to_app(context, formula);
  unsigned count = Z3_get_app_num_args(context, application);
  term *operands = ARENA_ARRAY(smt->arena, term, count);
  for (unsigned i = 0; i < count; i++) {
    operands[i] = formula_read_back(smt, Z3_get_app_arg(context, application, i), meanings);
    if (!operands[i]) return nullptr;
  }
  bool is_on_integers = count > 0 && is_integer(smt, Z3_get_app_arg(context, application, 0));
  meaning = operation(Z3_get_decl_kind(context, Z3_get_app_decl(context, application)),
                      is_on_integers, count, operands);
  map_put(meanings, formula, meaning);
  return meaning;
}
