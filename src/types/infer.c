/* The types of expressions. The expected type is handed down, so that a mismatch is reported at the
 * smallest expression that has it. */
#include "base/budget.h"
#include "types/checker.h"

struct type *fresh_shape(struct checker *checker, enum type_kind kind, size_t count) {
  struct type *type = type_new(checker->arena, kind, count, nullptr);
  for (size_t i = 0; i < count; i++) type->parts[i] = fresh_type(checker);
  return type;
}

struct type *expect_shape(struct checker *checker, struct span span, struct type *expected,
                          enum type_kind kind, size_t count) {
  expected = type_resolve(expected);
  if (expected->kind == kind && expected->count == count) return expected;
  struct type *shape = fresh_shape(checker, kind, count);
  expect_type(checker, span, expected, shape);
  return shape;
}

static void check_kids(struct checker *checker, struct node *node, struct type *expected) {
  for (size_t i = 0; i < node->count; i++)
    if (node->kids[i]) check_expression(checker, node->kids[i], expected);
}

void check_statements(struct checker *checker, struct node *list, enum type_kind source) {
  for (size_t i = 0; list && i < list->count; i++) {
    struct node *statement = list->kids[i];
    if (statement->kind != NODE_GENERATOR) {
      check_expression(checker, statement, type_atom(TYPE_BOOL));
      continue;
    }
    struct type *collection = fresh_shape(checker, source, 1);
    check_expression(checker, statement->kids[1], collection);
    check_pattern(checker, statement->kids[0], collection->parts[0]);
  }
}

static void check_collection(struct checker *checker, struct node *node, struct type *expected) {
  enum type_kind kind = node->kind == NODE_SEQUENCE ? TYPE_SEQUENCE : TYPE_SET;
  struct type *item = expect_shape(checker, node->span, expected, kind, 1)->parts[0];
  check_statements(checker, node->kids[1], kind);
  if (node->kind != NODE_PRODUCTIONS) {
    check_kids(checker, node->kids[0], item);
    if (kind == TYPE_SET) expect_constraint(checker, node->span, item, CONSTRAINT_SET);
    return;
  }
  if (!constrain(&checker->solver, item, CONSTRAINT_YIELDABLE)) {
    complain(checker, node->span, "expected %s, found a set of events or datatype values",
             show_type(checker, expected));
    item = type_variable(checker->arena, CONSTRAINT_YIELDABLE);
  }
  for (size_t i = 0; i < node->kids[0]->count; i++)
    check_extendable(checker, node->kids[0]->kids[i], item);
}

static void check_map(struct checker *checker, struct node *node, struct type *expected) {
  struct type *map = expect_shape(checker, node->span, expected, TYPE_MAP, 2);
  for (size_t i = 0; i < node->count; i++)
    for (size_t side = 0; side < 2; side++)
      check_expression(checker, node->kids[i]->kids[side], map->parts[side]);
  expect_constraint(checker, node->span, map->parts[0], CONSTRAINT_SET);
}

static void complain_of_call(struct checker *checker, const struct node *call,
                             const struct type *function) {
  const struct node *callee = call->kids[0];
  const char *name =
      callee->kind == NODE_NAME ? arena_format(checker->arena, "'%s'", callee->text) : "this";
  if (function->kind == TYPE_FUNCTION)
    complain(checker, call->span, "%s takes %u argument%s, found %u", name, function->count - 1,
             plural(function->count - 1), call->count - 1);
  else
    complain(checker, call->span, "%s is not a function: its type is %s", name,
             show_type(checker, function));
  if (callee->binding && callee->binding->span.source)
    remark(checker, callee->binding->span, "%s is defined here", name);
}

static struct type *infer_call(struct checker *checker, struct node *node) {
  struct type *function = type_resolve(infer_expression(checker, node->kids[0]));
  if (type_is_flexible(function)) {
    function = expect_shape(checker, node->span, function, TYPE_FUNCTION, node->count);
  } else if (function->kind != TYPE_FUNCTION || function->count != node->count) {
    complain_of_call(checker, node, function);
    function = fresh_shape(checker, TYPE_FUNCTION, node->count);
  }
  for (size_t i = 1; i < node->count; i++)
    check_expression(checker, node->kids[i], function->parts[i - 1]);
  return function->parts[node->count - 1];
}

struct type *check_parameters(struct checker *checker, struct span span, struct node *patterns,
                              struct type *function) {
  function = expect_shape(checker, span, function, TYPE_FUNCTION, patterns->count + 1);
  for (size_t i = 0; i < patterns->count; i++)
    check_pattern(checker, patterns->kids[i], function->parts[i]);
  return function->parts[patterns->count];
}

static struct type *infer_comparison(struct checker *checker, struct node *node) {
  struct type *operand = infer_expression(checker, node->kids[0]);
  size_t problems = checker->problems.count;
  check_expression(checker, node->kids[1], operand);
  bool is_equality = node->kind == NODE_EQUAL || node->kind == NODE_UNEQUAL;
  if (checker->problems.count == problems)
    expect_constraint(checker, node->span, operand, is_equality ? CONSTRAINT_EQ : CONSTRAINT_ORD);
  return type_atom(TYPE_BOOL);
}

static struct type *infer_closed_operator(struct checker *checker, struct node *node,
                                          enum type_kind kind) {
  check_kids(checker, node, type_atom(kind));
  return type_atom(kind);
}

/* For the forms that have no use for an expected type; null for the others. */
static struct type *synthesise(struct checker *checker, struct node *node) {
  if (node_is_process_operator(node)) {
    check_process_operator(checker, node);
    return type_atom(TYPE_PROC);
  }
  switch (node->kind) {
  case NODE_NAME: return type_of_use(checker, node);
  case NODE_CHAR: return type_atom(TYPE_CHAR);
  case NODE_STRING: return type_of_one(checker->arena, TYPE_SEQUENCE, type_atom(TYPE_CHAR));
  case NODE_APPLY: return infer_call(checker, node);
  case NODE_DOT: return infer_dotted(checker, node, false);
  case NODE_LENGTH:
    check_kids(checker, node, fresh_shape(checker, TYPE_SEQUENCE, 1));
    return type_atom(TYPE_INT);
  case NODE_INTEGER:
  case NODE_RANGE:
  case NODE_NEGATE:
  case NODE_MULTIPLY:
  case NODE_DIVIDE:
  case NODE_MODULO:
  case NODE_ADD:
  case NODE_SUBTRACT: return infer_closed_operator(checker, node, TYPE_INT);
  case NODE_BOOLEAN:
  case NODE_NOT:
  case NODE_AND:
  case NODE_OR: return infer_closed_operator(checker, node, TYPE_BOOL);
  case NODE_EQUAL:
  case NODE_UNEQUAL:
  case NODE_LESS:
  case NODE_AT_MOST:
  case NODE_GREATER:
  case NODE_AT_LEAST: return infer_comparison(checker, node);
  default: return nullptr;
  }
}

static void check_against(struct checker *checker, struct node *node, struct type *expected) {
  struct span span = node->span;
  node->type = expected;
  switch (node->kind) {
  case NODE_LAMBDA:
    check_expression(checker, node->kids[1],
                     check_parameters(checker, span, node->kids[0], expected));
    break;
  case NODE_LET:
    infer_let(checker, node);
    check_expression(checker, node->kids[1], expected);
    break;
  case NODE_IF:
    check_expression(checker, node->kids[0], type_atom(TYPE_BOOL));
    check_expression(checker, node->kids[1], expected);
    check_expression(checker, node->kids[2], expected);
    break;
  case NODE_TUPLE: {
    struct type *tuple = expect_shape(checker, span, expected, TYPE_TUPLE, node->count);
    for (size_t i = 0; i < node->count; i++)
      check_expression(checker, node->kids[i], tuple->parts[i]);
    break;
  }
  case NODE_MAP: check_map(checker, node, expected); break;
  case NODE_CONCAT:
    check_kids(checker, node, expect_shape(checker, span, expected, TYPE_SEQUENCE, 1));
    break;
  case NODE_SEQUENCE:
  case NODE_SET:
  case NODE_PRODUCTIONS: check_collection(checker, node, expected); break;
  default: break;
  }
}

void check_expression(struct checker *checker, struct node *node, struct type *expected) {
  budget_descend(node->span);
  node->type = synthesise(checker, node);
  if (!node->type)
    check_against(checker, node, expected);
  else if (node->type != expected)
    expect_type(checker, node->span, expected, node->type);
}

struct type *infer_expression(struct checker *checker, struct node *node) {
  budget_descend(node->span);
  node->type = synthesise(checker, node);
  if (!node->type) check_against(checker, node, fresh_type(checker));
  return node->type;
}
