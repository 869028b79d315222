/* A generated script may compare one variable with thousands of constants, in guards or in a chain
 * of conditionals. Where the variable is known, a binary search finds the branches that matter. */
#include "data/collection.h"
#include "data/compiler.h"

enum { MOST_SCANNED = 32 };

struct table {
  struct unit *unit;
  const struct node *variable;
  term_vec keys;
  struct map rows; /* from a key to a code_vec */
};

/* The `k` of `x == k`, if `x` is the table's variable or the first to be seen. Else null. */
static term key_of(struct table *table, const struct node *condition) {
  if (condition->kind != NODE_EQUAL) return nullptr;
  const struct node *variable = condition->kids[0], *constant = condition->kids[1];
  if (variable->kind != NODE_NAME || variable->binding->kind != BINDING_VARIABLE ||
      (table->variable && table->variable->binding != variable->binding) ||
      (constant->kind != NODE_INTEGER && (!names_symbol(constant) || constant->binding->arity)))
    return nullptr;
  table->variable = variable;
  const struct code *code = compile(table->unit, constant);
  return code->kind == CODE_GLOBAL ? definition_value(code->definition) : code->constant;
}

static void add_row(struct table *table, term key, const struct code *code) {
  code_vec *row = map_obtain(&table->rows, key, nullptr, sizeof *row);
  if (!row->count) VEC_PUSH(table->rows.arena, &table->keys, key);
  VEC_PUSH(table->rows.arena, row, code);
}

static term is_key(term value, term keys) {
  if (!term_is_canonical(value)) return TERM_FALSE;
  size_t rank = sorted_rank(term_count(keys), term_kids(keys), 1, value);
  return term_bool(rank < term_count(keys) && term_kid(keys, rank) == value);
}

static term comes_before(term value, term key) { return term_bool(term_compare(value, key) < 0); }

static const struct code *code_test(const struct table *table, binary_operator *test, term operand,
                                    const struct code *then, const struct code *otherwise) {
  struct unit *unit = table->unit;
  struct span span = table->variable->span;
  const struct code *condition =
      code_binary(unit, test, span, compile(unit, table->variable), code_constant(unit, operand));
  return CODE_OF(unit, CODE_IF, span, condition, then, otherwise);
}

/* Gives the row of the variable's key: its one code, or the choice of its several. */
static const struct code *code_search(const struct table *table, const term *keys, size_t count) {
  if (count == 1) {
    const code_vec *row = map_get(&table->rows, *keys);
    return row->count == 1 ? row->items[0]
                           : code_operator(table->unit, PROCESS_EXTERNAL, table->variable->span,
                                           row->count, row->items);
  }
  size_t half = count / 2;
  const struct code *lower = code_search(table, keys, half);
  return code_test(table, comes_before, keys[half], lower,
                   code_search(table, keys + half, count - half));
}

/* `others` are the branches of a choice that stand beside every row. */
static const struct code *code_table(struct table *table, code_vec others,
                                     const struct code *scan) {
  term_vec keys = table->keys;
  if (keys.count <= MOST_SCANNED) return scan;
  term_sort(keys.items, keys.count);
  const struct code *found = code_search(table, keys.items, keys.count);
  if (scan->kind == CODE_OPERATOR) {
    VEC_PUSH(table->rows.arena, &others, found);
    found = code_operator(table->unit, PROCESS_EXTERNAL, scan->span, others.count, others.items);
  }
  return code_test(table, is_key, term_make(TERM_TUPLE, 0, keys.count, keys.items), found, scan);
}

const struct code *index_guards(struct unit *unit, node_vec branches, const struct code *choice) {
  if (branches.count <= MOST_SCANNED) return choice;
  struct table table = {.unit = unit, .rows.arena = unit->scratch};
  code_vec others = {};
  for (size_t i = 0; i < branches.count; i++) {
    const struct node *branch = branches.items[i];
    const struct node *condition = branch->kind == NODE_GUARD ? branch->kids[0] : nullptr;
    while (condition && condition->kind == NODE_AND) condition = condition->kids[0];
    term key = condition ? key_of(&table, condition) : nullptr;
    if (key)
      add_row(&table, key, choice->kids[i]);
    else
      VEC_PUSH(unit->scratch, &others, choice->kids[i]);
  }
  return code_table(&table, others, choice);
}

const struct code *compile_conditional(struct unit *unit, const struct node *node) {
  struct table table = {.unit = unit, .rows.arena = unit->scratch};
  VEC(struct code *) links = {};
  for (bool goes_on = true; goes_on;) {
    term key = key_of(&table, node->kids[0]);
    code_vec kids = compile_each(unit, node->kids, 2);
    VEC_PUSH(unit->scratch, &links,
             CODE_OF(unit, CODE_IF, node->span, kids.items[0], kids.items[1], nullptr));
    if (key && !map_get(&table.rows, key)) add_row(&table, key, kids.items[1]);
    node = node->kids[2];
    goes_on = key && node->kind == NODE_IF && key_of(&table, node->kids[0]);
  }
  const struct code *chain = compile(unit, node);
  while (links.count) {
    struct code *link = links.items[--links.count];
    link->kids[2] = chain;
    chain = link;
  }
  return code_table(&table, (code_vec){}, chain);
}
