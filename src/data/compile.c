/* Expressions to code. */
#include "data/compiler.h"

#include "base/budget.h"
#include "data/arithmetic.h"
#include "data/builtin.h"
#include "data/error.h"
#include "data/frame.h"
#include "data/logic.h"
#include "data/sequence.h"
#include "data/set.h"
#include "types/type.h"

static term unequal(term left, term right) { return logic_not(term_equal(left, right)); }
static term int_unequal(term left, term right) { return logic_not(int_equal(left, right)); }
static term below(term left, term right) { return term_ordered(left, right, true); }
static term not_above(term left, term right) { return term_ordered(left, right, false); }
static term endless_sequence(term low) { return sequence_interval(low, nullptr); }
static term endless_set(term low) { return set_range(low, nullptr); }
static term map_of(size_t count, const term *items) { return finite_map_of(count / 2, items); }

/* clang-format off */
static const struct {
  binary_operator *general, *on_integers;
  bool is_reversed;
} binary_operators[] = {
    [NODE_MULTIPLY] = {int_multiply, int_multiply, false},
    [NODE_DIVIDE] = {int_divide, int_divide, false},
    [NODE_MODULO] = {int_modulo, int_modulo, false},
    [NODE_ADD] = {int_add, int_add, false},
    [NODE_SUBTRACT] = {int_subtract, int_subtract, false},
    [NODE_EQUAL] = {term_equal, int_equal, false},
    [NODE_UNEQUAL] = {unequal, int_unequal, false},
    [NODE_LESS] = {below, int_less, false},
    [NODE_AT_MOST] = {not_above, int_at_most, false},
    [NODE_GREATER] = {below, int_less, true},
    [NODE_AT_LEAST] = {not_above, int_at_most, true},
    [NODE_DOT] = {dot, dot, false},
};
/* clang-format on */

static bool has_type(const struct node *node, enum type_kind kind) {
  return node->type && type_kind(node->type) == kind;
}

static const struct code *compile_binary(struct unit *unit, const struct node *node) {
  const struct code *left = compile(unit, node->kids[0]);
  const struct code *right = compile(unit, node->kids[1]);
  binary_operator *binary = has_type(node->kids[0], TYPE_INT)
                                ? binary_operators[node->kind].on_integers
                                : binary_operators[node->kind].general;
  if (binary_operators[node->kind].is_reversed)
    return code_binary(unit, binary, node->span, right, left);
  return code_binary(unit, binary, node->span, left, right);
}

static const struct code *compile_unary(struct unit *unit, unary_operator *unary,
                                        const struct node *node) {
  struct code *code = CODE_OF(unit, CODE_UNARY, node->span, compile(unit, node->kids[0]));
  code->unary = unary;
  return code;
}

code_vec compile_each(struct unit *unit, struct node *const *nodes, size_t count) {
  code_vec codes = {};
  for (size_t i = 0; i < count; i++) VEC_PUSH(unit->scratch, &codes, compile(unit, nodes[i]));
  return codes;
}

static const struct code *compile_kids(struct unit *unit, enum code_kind kind,
                                       const struct node *node) {
  code_vec kids = compile_each(unit, node->kids, node->count);
  return code_new(unit, kind, node->span, kids.count, kids.items);
}

static struct code *use_routine(struct unit *unit, enum code_kind kind, const struct node *use,
                                const struct binding *binding, code_vec arguments) {
  struct routine *routine = definition_routine(definition_of(unit->evaluator, binding));
  code_vec operands = {};
  for (size_t i = 0; i < routine->body.capture_count; i++)
    VEC_PUSH(unit->scratch, &operands, unit_variable(unit, routine->body.captures[i]));
  VEC_APPEND(unit->scratch, &operands, &arguments);
  struct code *code = code_new(unit, kind, use->span, operands.count, operands.items);
  code->routine = routine;
  code->number = TERM_FUNCTION;
  code->is_process = routine->gives_process || has_type(use, TYPE_PROC);
  return code;
}

static const struct code *compile_name(struct unit *unit, const struct node *name) {
  const struct binding *binding = name->binding;
  if (binding_lives_in_frame(binding)) return unit_variable(unit, binding);
  if (binding->kind == BINDING_BUILTIN) {
    const struct code *timed = compile_timed_builtin(unit, binding);
    if (timed) return timed;
    if (binding->builtin == BUILTIN_EVENTS) return code_constant(unit, all_events(unit->evaluator));
  } else if (binding->is_local || (binding->kind == BINDING_VALUE && has_type(name, TYPE_PROC))) {
    enum code_kind kind = binding->kind == BINDING_FUNCTION ? CODE_CLOSURE : CODE_CALL;
    return use_routine(unit, kind, name, binding, (code_vec){});
  }
  struct code *code = code_new(unit, CODE_GLOBAL, name->span, 0, nullptr);
  code->definition = definition_of(unit->evaluator, binding);
  return code;
}

static void add_arguments(struct unit *unit, const struct node *call, code_vec *arguments) {
  if (call->kind != NODE_APPLY) return;
  add_arguments(unit, call->kids[0], arguments);
  for (uint32_t i = 1; i < call->count; i++)
    VEC_PUSH(unit->scratch, arguments, compile(unit, call->kids[i]));
}

static const struct code *compile_apply(struct unit *unit, const struct node *call) {
  const struct node *head = call;
  uint32_t groups = 0;
  for (; head->kind == NODE_APPLY; head = head->kids[0]) groups++;
  const struct binding *binding = head->kind == NODE_NAME ? head->binding : nullptr;
  code_vec arguments = {};
  if (binding && binding->kind == BINDING_FUNCTION &&
      groups == binding->declaration->kids[1]->kids[0]->count) {
    add_arguments(unit, call, &arguments);
    return use_routine(unit, CODE_CALL, call, binding, arguments);
  }
  if (binding && binding->kind == BINDING_BUILTIN && groups == 1 &&
      !compile_timed_builtin(unit, binding)) {
    add_arguments(unit, call, &arguments);
    struct code *code = code_new(unit, CODE_BUILTIN, call->span, arguments.count, arguments.items);
    code->number = binding->builtin;
    return code;
  }
  return compile_kids(unit, CODE_APPLY, call);
}

const struct code *compile_patterns(struct unit *unit, struct node *const *groups,
                                    size_t group_count) {
  code_vec patterns = {};
  for (size_t group = 0; group < group_count; group++)
    for (uint32_t i = 0; i < groups[group]->count; i++)
      VEC_PUSH(unit->scratch, &patterns,
               compile_argument_pattern(unit, groups[group]->kids[i], patterns.count));
  return code_new(unit, CODE_LIST, (struct span){}, patterns.count, patterns.items);
}

static const struct code *compile_lambda(struct unit *outer, const struct node *lambda) {
  struct unit unit = unit_begin(outer, lambda, lambda->kids[0]->count);
  const struct code *patterns = compile_patterns(&unit, lambda->kids, 1);
  const struct code *body = compile(&unit, lambda->kids[1]);
  if (lambda->kids[1]->type) unit.routine->plainness = type_plainness(lambda->kids[1]->type);
  return unit_end(&unit, CODE_OF(&unit, CODE_CLAUSES, lambda->span, patterns, body), TERM_FUNCTION,
                  nullptr);
}

/* The pattern gets slots of its own, so that the variable's stays lazy. */
const struct code *compile_select(struct unit *unit, const struct node *pattern,
                                  const struct binding *variable, const struct code *value) {
  struct map places = {.arena = unit->scratch};
  struct unit matching = *unit;
  matching.places = &places;
  struct code *code =
      CODE_OF(unit, CODE_SELECT, pattern->span, compile_pattern(&matching, pattern), value);
  code->number = unit_variable(&matching, variable)->number;
  return code;
}

struct local {
  const struct node *definition;
  const struct binding *variable; /* null for the whole value of a pattern definition */
  size_t whole;
};

static const struct code *compile_local(struct unit *unit, struct local local) {
  const struct node *pattern = local.definition->kids[0];
  if (local.variable && pattern->kind != NODE_NAME)
    return compile_select(unit, pattern, local.variable, code_slot(unit, AREA_LOCALS, local.whole));
  const struct timing *outer_timing = unit->timing;
  if (local.variable) unit->timing = local.variable->timing;
  const struct code *code = compile(unit, local.definition->kids[1]);
  unit->timing = outer_timing;
  return code;
}

static const struct code *compile_let(struct unit *unit, const struct node *let) {
  node_vec definitions = {};
  let_definitions(unit->scratch, let->kids[0], &definitions);
  uint32_t first = unit->routine->local_count;
  VEC(struct local) locals = {};
  VEC_EACH (definition, &definitions) {
    capture_vec variables = {};
    if ((*definition)->kind == NODE_DEFINITION)
      pattern_variables(unit->scratch, (*definition)->kids[0], &variables);
    size_t whole = first + locals.count;
    VEC_EACH (variable, &variables) {
      if (!binding_lives_in_frame(*variable)) continue;
      if ((*definition)->kids[0]->kind != NODE_NAME && whole == first + locals.count)
        VEC_PUSH(unit->scratch, &locals, (struct local){*definition, nullptr, 0});
      unit_place(unit, *variable, AREA_LOCALS, first + locals.count);
      VEC_PUSH(unit->scratch, &locals, (struct local){*definition, *variable, whole});
    }
  }
  if (!locals.count) return compile(unit, let->kids[1]);
  unit->routine->local_count += (uint32_t)locals.count;
  code_vec kids = {};
  VEC_EACH (local, &locals) VEC_PUSH(unit->scratch, &kids, compile_local(unit, *local));
  VEC_PUSH(unit->scratch, &kids, compile(unit, let->kids[1]));
  struct code *code = code_new(unit, CODE_LET, let->span, kids.count, kids.items);
  code->number = first;
  return code;
}

const struct code *compile_statements(struct unit *unit, const struct node *statements) {
  code_vec codes = {};
  for (uint32_t i = 0; statements && i < statements->count; i++) {
    const struct node *statement = statements->kids[i];
    bool generates = statement->kind == NODE_GENERATOR;
    const struct code *code = compile(unit, generates ? statement->kids[1] : statement);
    if (generates) {
      struct code *generator = CODE_OF(unit, CODE_GENERATOR, statement->kids[1]->span,
                                       compile_pattern(unit, statement->kids[0]), code);
      generator->number = has_type(statement->kids[1], TYPE_SEQUENCE);
      code = generator;
    }
    VEC_PUSH(unit->scratch, &codes, code);
  }
  return code_new(unit, CODE_LIST, (struct span){}, codes.count, codes.items);
}

static const struct code *compile_range(struct unit *unit, const struct node *range, bool is_set) {
  if (range->count < 2 || !range->kids[1])
    return compile_unary(unit, is_set ? endless_set : endless_sequence, range);
  const struct code *low = compile(unit, range->kids[0]);
  return code_binary(unit, is_set ? set_range : sequence_interval, range->span, low,
                     compile(unit, range->kids[1]));
}

/* It is a routine, so that it can stay a TERM_RESIDUAL, or be resumed if it is lazy. */
static const struct code *compile_comprehension(struct unit *outer, const struct node *node,
                                                variadic_operator *gather) {
  struct unit unit = unit_begin(outer, node, 0);
  const struct node *items = node->kids[0];
  code_vec kids = {};
  VEC_PUSH(unit.scratch, &kids, compile_statements(&unit, node->kids[1]));
  for (uint32_t i = 0; i < items->count; i++) {
    const struct node *item = items->kids[i];
    if (item->kind != NODE_RANGE) {
      VEC_PUSH(unit.scratch, &kids, compile(&unit, item));
    } else if (node->kind == NODE_SET) {
      VEC_PUSH(unit.scratch, &kids, compile_range(&unit, item, true));
      gather = set_union_all;
    } else {
      VEC_PUSH(unit.scratch, &kids,
               CODE_OF(&unit, CODE_RANGE, item->span, compile_range(&unit, item, false)));
    }
  }
  struct code *code = code_new(&unit, node->kind == NODE_SEQUENCE ? CODE_SEQUENCE : CODE_COLLECT,
                               node->span, kids.count, kids.items);
  code->variadic = gather;
  if (node->type) unit.routine->plainness = type_plainness(node->type);
  return unit_end(&unit, code, TERM_RESIDUAL, nullptr);
}

static const struct code *compile_collection(struct unit *unit, const struct node *node,
                                             variadic_operator *gather) {
  const struct node *items = node->kids[0];
  if (node->count > 1 && node->kids[1] && node->kids[1]->count)
    return compile_comprehension(unit, node, gather);
  if (items->count == 1 && items->kids[0]->kind == NODE_RANGE)
    return compile_range(unit, items->kids[0], node->kind != NODE_SEQUENCE);
  return code_variadic(unit, gather, node->span, compile_each(unit, items->kids, items->count));
}

static const struct code *compile_map(struct unit *unit, const struct node *map) {
  code_vec items = {};
  for (uint32_t i = 0; i < map->count; i++)
    for (uint32_t side = 0; side < 2; side++)
      VEC_PUSH(unit->scratch, &items, compile(unit, map->kids[i]->kids[side]));
  return code_variadic(unit, map_of, map->span, items);
}

/* A recursive right side waits until it is needed, so that a sequence may be endless. */
static const struct code *compile_concat(struct unit *unit, const struct node *node) {
  const struct code *left = compile(unit, node->kids[0]);
  if (!may_recur(node->kids[1]))
    return code_binary(unit, sequence_concat, node->span, left, compile(unit, node->kids[1]));
  struct unit rest = unit_begin(unit, node->kids[1], 0);
  const struct code *right =
      unit_end(&rest, compile(&rest, node->kids[1]), TERM_SUSPENDED, nullptr);
  return code_binary(unit, sequence_concat, node->span, left, right);
}

const struct code *compile(struct unit *unit, const struct node *node) {
  budget_descend(node->span);
  if (node_is_process_operator(node)) return compile_process(unit, node);
  switch (node->kind) {
  case NODE_NAME: return compile_name(unit, node);
  case NODE_INTEGER: return code_constant(unit, int_parse(node->text));
  case NODE_BOOLEAN: return code_constant(unit, term_bool(node->number != 0));
  case NODE_CHAR: return code_constant(unit, term_make(TERM_CHAR, node->number, 0, nullptr));
  case NODE_STRING: return code_constant(unit, sequence_from_string(node->text));
  case NODE_APPLY: return compile_apply(unit, node);
  case NODE_LAMBDA: return compile_lambda(unit, node);
  case NODE_LET: return compile_let(unit, node);
  case NODE_IF: return compile_conditional(unit, node);
  case NODE_AND: return compile_kids(unit, CODE_AND, node);
  case NODE_OR: return compile_kids(unit, CODE_OR, node);
  case NODE_TUPLE:
    return code_variadic(unit, term_tuple, node->span, compile_each(unit, node->kids, node->count));
  case NODE_MAP: return compile_map(unit, node);
  case NODE_SEQUENCE: return compile_collection(unit, node, sequence_of);
  case NODE_SET: return compile_collection(unit, node, set_of);
  case NODE_PRODUCTIONS: return compile_collection(unit, node, set_productions);
  case NODE_NEGATE: return compile_unary(unit, int_negate, node);
  case NODE_LENGTH: return compile_unary(unit, sequence_length, node);
  case NODE_NOT: return compile_unary(unit, logic_not, node);
  case NODE_CONCAT: return compile_concat(unit, node);
  default: return compile_binary(unit, node);
  }
}
