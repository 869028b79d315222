#include "support/formula.h"

#include "data/arithmetic.h"
#include "data/logic.h"
#include "data/sequence.h"
#include "data/substitute.h"

enum operation {
  CONSTANT,
  VARIABLE,
  CONDITIONAL,
  ADD,
  SUBTRACT,
  MULTIPLY,
  DIVIDE,
  MODULO,
  LENGTH,
  HEAD,
  LESS,
  AT_MOST,
  INTEGER_EQUAL,
  EQUAL,
  NOT,
  AND,
  OR,
  CONS,
  TAIL,
};

struct formula {
  enum operation operation;
  term leaf;
  const struct formula *operands[3];
};

struct signature {
  enum operation operation;
  enum term_sort result, operands[3];
};

#define I SORT_INTEGER
#define B SORT_BOOLEAN
#define S SORT_SEQUENCE
/* One that is listed twice is chosen twice as often. */
static const struct signature signatures[] = {
    {ADD, I, {I, I}},      {ADD, I, {I, I}},     {SUBTRACT, I, {I, I}},
    {MULTIPLY, I, {I, I}}, {DIVIDE, I, {I, I}},  {MODULO, I, {I, I}},
    {LENGTH, I, {S}},      {HEAD, I, {S}},       {CONDITIONAL, I, {B, I, I}},
    {LESS, B, {I, I}},     {AT_MOST, B, {I, I}}, {INTEGER_EQUAL, B, {I, I}},
    {EQUAL, B, {I, I}},    {EQUAL, B, {B, B}},   {EQUAL, B, {S, S}},
    {NOT, B, {B}},         {NOT, B, {B}},        {AND, B, {B, B}},
    {AND, B, {B, B}},      {AND, B, {B, B}},     {OR, B, {B, B}},
    {OR, B, {B, B}},       {OR, B, {B, B}},      {CONDITIONAL, B, {B, B, B}},
    {CONS, S, {I, S}},     {TAIL, S, {S}},       {CONDITIONAL, S, {B, S, S}},
};

static term random_value(struct random *random, enum term_sort sort) {
  if (sort == B) return term_bool(random_below(random, 2));
  if (sort == I) return term_small((int64_t)random_below(random, 8) - 3);
  term items[] = {term_small(random_below(random, 2)), term_small(random_below(random, 2))};
  return sequence_of(random_below(random, 3), items);
}

void formula_random_values(struct random *random, term values[FORMULA_VARIABLES]) {
  for (size_t i = 0; i < FORMULA_VARIABLES; i++)
    values[i] = random_value(random, i < INTEGER_VARIABLES ? I : i == BOOLEAN_VARIABLE ? B : S);
}

static struct formula random_leaf(struct random *random, enum term_sort sort) {
  if (random_below(random, sort == B ? 8 : 5) < 2)
    return (struct formula){.operation = CONSTANT, .leaf = random_value(random, sort)};
  size_t position = sort == I   ? random_below(random, INTEGER_VARIABLES)
                    : sort == B ? BOOLEAN_VARIABLE
                                : FIRST_SEQUENCE_VARIABLE + random_below(random, 2);
  return (struct formula){.operation = VARIABLE, .leaf = term_variable(position)};
}

const struct formula *formula_random(struct arena *arena, struct random *random,
                                     enum term_sort sort, int depth) {
  struct formula *formula = ARENA_NEW(arena, struct formula);
  if (depth == 0 || random_below(random, sort == B ? 16 : 2) == 0) {
    *formula = random_leaf(random, sort);
    return formula;
  }
  const struct signature *signature;
  do signature = &signatures[random_below(random, COUNT_OF(signatures))];
  while (signature->result != sort);
  formula->operation = signature->operation;
  for (size_t i = 0; i < 3 && signature->operands[i] != SORT_UNKNOWN; i++)
    formula->operands[i] = formula_random(arena, random, signature->operands[i], depth - 1);
  return formula;
}

term formula_build(const struct formula *formula, const term *variables) {
  static term (*const unary[])(term) = {[LENGTH] = sequence_length,
                                        [HEAD] = sequence_head,
                                        [NOT] = logic_not,
                                        [TAIL] = sequence_tail};
  static term (*const binary[])(term,
                                term) = {[ADD] = int_add,           [SUBTRACT] = int_subtract,
                                         [MULTIPLY] = int_multiply, [DIVIDE] = int_divide,
                                         [MODULO] = int_modulo,     [LESS] = int_less,
                                         [AT_MOST] = int_at_most,   [INTEGER_EQUAL] = int_equal,
                                         [EQUAL] = term_equal,      [AND] = logic_and,
                                         [OR] = logic_or,           [CONS] = sequence_cons};
  if (formula->operation == CONSTANT) return formula->leaf;
  if (formula->operation == VARIABLE) return variables[term_number(formula->leaf)];
  term first = formula_build(formula->operands[0], variables);
  if (!formula->operands[1]) return unary[formula->operation](first);
  term second = formula_build(formula->operands[1], variables);
  if (!formula->operands[2]) return binary[formula->operation](first, second);
  return term_if(first, second, formula_build(formula->operands[2], variables));
}

term formula_term(const struct formula *formula) {
  term variables[FORMULA_VARIABLES];
  for (size_t i = 0; i < FORMULA_VARIABLES; i++) variables[i] = term_variable(i);
  return formula_build(formula, variables);
}

static term compute_integers(enum operation operation, int64_t left, int64_t right) {
  switch (operation) {
  case ADD: return term_small(left + right);
  case SUBTRACT: return term_small(left - right);
  case MULTIPLY: return term_small(left * right);
  case LESS: return term_bool(left < right);
  case AT_MOST: return term_bool(left <= right);
  default: {
    if (right == 0) return nullptr;
    int64_t remainder = (left % right + right) % right;
    return term_small(operation == MODULO ? remainder : (left - remainder) / right);
  }
  }
}

term formula_compute(const struct formula *formula, const term *values) {
  if (formula->leaf) return formula_build(formula, values);
  const struct formula *const *operands = formula->operands;
  term first = formula_compute(operands[0], values);
  if (!first) return nullptr;
  switch (formula->operation) {
  case CONDITIONAL: return formula_compute(operands[first == TERM_TRUE ? 1 : 2], values);
  case AND: return first == TERM_TRUE ? formula_compute(operands[1], values) : first;
  case OR: return first == TERM_TRUE ? first : formula_compute(operands[1], values);
  case NOT: return term_bool(first == TERM_FALSE);
  case LENGTH: return term_small(term_count(first) ? (int64_t)term_size(first) : 0);
  case HEAD:
  case TAIL: return term_count(first) ? term_kid(first, formula->operation == TAIL) : nullptr;
  default: break;
  }
  term second = formula_compute(operands[1], values);
  if (!second) return nullptr;
  if (formula->operation == CONS) return term_make(TERM_CONS, 0, 2, (term[]){first, second});
  if (formula->operation == EQUAL || formula->operation == INTEGER_EQUAL)
    return term_bool(first == second);
  return compute_integers(formula->operation, term_small_value(first), term_small_value(second));
}

term term_at(term t, const term *values) {
  return term_substitute(
      t, &(struct substitution){.variables = values, .variable_count = FORMULA_VARIABLES});
}

term term_in_order(term t, const term *values) {
  enum term_kind kind = term_kind(t);
  if (term_count(t) == 0 || kind == TERM_ERROR) return term_at(t, values);
  term kids[term_count(t)];
  for (size_t i = 0; i < term_count(t); i++) {
    kids[i] = term_in_order(term_kid(t, i), values);
    if (term_is_error(kids[i])) return kids[i];
    if (kind == TERM_IF) return term_in_order(term_kid(t, kids[0] == TERM_TRUE ? 1 : 2), values);
    if ((kind == TERM_AND || kind == TERM_OR) && kids[i] == term_bool(kind == TERM_OR))
      return kids[i];
  }
  return term_rebuild(t, kids);
}
