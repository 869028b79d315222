/* Making code, and closing routines over their variables. */
#include "data/compiler.h"

#include "base/budget.h"

#include <assert.h>
#include <string.h>

struct code *code_new(struct unit *unit, enum code_kind kind, struct span span, size_t count,
                      const struct code *const *kids) {
  size_t kid_bytes = count * sizeof(const struct code *);
  struct code *code = arena_alloc(unit->evaluator->arena, 1, sizeof *code + kid_bytes);
  code->kind = kind;
  code->count = (uint32_t)count;
  code->span = span;
  if (count) memcpy(code->kids, kids, kid_bytes);
  return code;
}

const struct code *code_constant(struct unit *unit, term constant) {
  struct code *code = code_new(unit, CODE_CONSTANT, (struct span){}, 0, nullptr);
  code->constant = constant;
  return code;
}

const struct code *code_binary(struct unit *unit, binary_operator *binary, struct span span,
                               const struct code *left, const struct code *right) {
  struct code *code = CODE_OF(unit, CODE_BINARY, span, left, right);
  code->binary = binary;
  return code;
}

const struct code *code_variadic(struct unit *unit, variadic_operator *variadic, struct span span,
                                 code_vec operands) {
  struct code *code = code_new(unit, CODE_VARIADIC, span, operands.count, operands.items);
  code->variadic = variadic;
  return code;
}

const struct code *code_slot(struct unit *unit, enum area area, size_t index) {
  struct code *code = code_new(unit, CODE_SLOT, (struct span){}, 0, nullptr);
  code->area = (uint8_t)area;
  code->number = (uint32_t)index;
  return code;
}

void unit_place(struct unit *unit, const struct binding *binding, enum area area, size_t index) {
  map_put2(unit->places, unit->routine, binding, code_slot(unit, area, index));
}

const struct code *unit_variable(struct unit *unit, const struct binding *binding) {
  if (!map_get2(unit->places, unit->routine, binding)) {
    assert(unit->outer);
    unit_place(unit, binding, AREA_CAPTURES, unit->captures.count);
    VEC_PUSH(unit->evaluator->arena, &unit->captures, binding);
  }
  return map_get2(unit->places, unit->routine, binding);
}

struct unit unit_begin(struct unit *outer, const struct node *expression, size_t argument_count) {
  budget_descend(expression->span);
  struct routine *routine = routine_new(outer->evaluator, expression->span);
  routine->body.expression = expression;
  routine->body.owner = outer->routine->body.owner;
  routine->body.argument_count = argument_count;
  return (struct unit){.evaluator = outer->evaluator,
                       .scratch = outer->scratch,
                       .outer = outer,
                       .routine = routine,
                       .places = outer->places,
                       .timing = outer->timing};
}

static void note_owner_arguments(struct unit *unit, const struct node *groups) {
  VEC(int) positions = {};
  for (uint32_t group = 0; group < groups->count; group++) {
    for (uint32_t i = 0; i < groups->kids[group]->count; i++) {
      const struct node *pattern = groups->kids[group]->kids[i];
      if (pattern->kind != NODE_NAME || names_symbol(pattern)) return;
      const struct code *slot = map_get2(unit->places, unit->routine, pattern->binding);
      VEC_PUSH(unit->evaluator->arena, &positions, slot ? (int)slot->number : -1);
    }
  }
  static const int none;
  unit->routine->body.owner_arguments = positions.count ? positions.items : &none;
  unit->routine->body.owner_arity = positions.count;
}

struct code *unit_end(struct unit *unit, const struct code *code, enum term_kind kind,
                      const char *const *argument_names) {
  struct body *body = &unit->routine->body;
  unit->routine->code = code;
  mark_sketches(unit->routine);
  body->captures = unit->captures.items;
  body->capture_count = unit->captures.count;
  body->names =
      ARENA_ARRAY(unit->evaluator->arena, const char *, body->capture_count + body->argument_count);
  code_vec captured = {};
  for (size_t i = 0; i < body->capture_count; i++) {
    body->names[i] = body->captures[i]->name;
    VEC_PUSH(unit->scratch, &captured, unit_variable(unit->outer, body->captures[i]));
  }
  for (size_t i = 0; i < body->argument_count; i++)
    body->names[body->capture_count + i] = argument_names ? argument_names[i] : "x";
  if (unit->clause) note_owner_arguments(unit, unit->clause);
  struct code *use = code_new(unit->outer, kind == TERM_RESIDUAL ? CODE_CALL : CODE_CLOSURE,
                              body->span, captured.count, captured.items);
  use->routine = unit->routine;
  use->number = kind;
  return use;
}
