/* The passes, put together for a script, an addition to it, an expression and an assertion. */
#include "types/checker.h"

static struct checker start(struct arena *arena, struct scope *scope) {
  return (struct checker){.arena = arena,
                          .registry = scope->registry,
                          .solver = {.arena = arena, .clock = &scope->registry->clock},
                          .let_units.arena = arena,
                          .scope = scope,
                          .locals.arena = arena};
}

static bool finish(struct checker *checker, struct diag *diag) {
  check_comparisons(checker);
  return report_problems(checker, diag);
}

static void note_timing(struct program *program, const struct unit *unit) {
  struct map *timings = &unit->scope->registry->timings;
  timings->arena = program->arena;
  for (uint32_t i = 0; i < unit->node->count; i++)
    if (unit->node->kids[i]) map_put(timings, unit->node->kids[i], unit->timing);
}

static void publish_assertion(struct program *program, const struct unit *unit) {
  struct map *scopes = &unit->scope->registry->assertion_scopes;
  scopes->arena = program->arena;
  map_put(scopes, unit->node, unit->scope);
  VEC_PUSH(program->arena, &program->assertions, unit->node);
}

static void publish_unit(struct program *program, const struct unit *unit) {
  struct arena *arena = program->arena;
  if (unit->scope->is_template) return;
  if (unit->timing) note_timing(program, unit);
  if (unit->node->kind == NODE_ASSERT) publish_assertion(program, unit);
  if (unit->node->kind == NODE_PRINT) VEC_PUSH(arena, &program->prints, unit->node);
  VEC_EACH (symbol, &unit->symbols) {
    struct binding *binding = &(*symbol)->binding;
    if ((*symbol)->is_overridden) continue;
    VEC_PUSH(arena, &program->globals, binding);
    if (binding->kind == BINDING_PARAMETER) VEC_PUSH(arena, &program->parameters, binding);
  }
}

static bool add_declarations(struct program *program, struct node *declarations,
                             const struct override *overrides, size_t override_count,
                             struct diag *diag) {
  struct scope *scope = scope_new(program->arena, program->scope);
  struct checker checker = start(program->arena, scope);
  declare_all(&checker, &(struct site){.scope = scope, .units = &checker.units}, declarations);
  expand_modules(&checker);
  finish_declaring(&checker, &checker.units, nullptr, 0);
  for (size_t i = 0; i < override_count; i++) apply_override(&checker, &overrides[i]);
  /* An assertion reads the names of the arguments of functions, so those go first. */
  VEC_EACH (unit, &checker.units)
    if ((*unit)->node->kind != NODE_ASSERT) resolve_unit(&checker, *unit);
  VEC_EACH (unit, &checker.units)
    if ((*unit)->node->kind == NODE_ASSERT) resolve_unit(&checker, *unit);
  mark_recursion(&checker);
  for_each_group(&checker, infer_group);
  if (!finish(&checker, diag)) return false;
  VEC_EACH (unit, &checker.units) publish_unit(program, *unit);
  program->scope = scope;
  return true;
}

struct program *program_check(struct arena *arena, struct node *script,
                              const struct override *overrides, size_t override_count,
                              struct diag *diag) {
  struct program *program = ARENA_NEW(arena, struct program);
  program->arena = arena;
  return add_declarations(program, script, overrides, override_count, diag) ? program : nullptr;
}

bool program_extend(struct program *program, struct node *declarations, struct diag *diag) {
  return add_declarations(program, declarations, nullptr, 0, diag);
}

/* Gives an expression from outside a unit to hold its local definitions. */
static void open_unit(struct checker *checker, struct node *node) {
  struct site site = {.scope = checker->scope, .units = &checker->units};
  checker->unit = unit_new(checker, &site, node);
}

static void check_expected(struct checker *checker, struct node *node, enum expectation expected) {
  switch (expected) {
  case EXPECT_ANY: infer_expression(checker, node); break;
  case EXPECT_PROCESS: check_process(checker, node); break;
  case EXPECT_BOOL: check_expression(checker, node, type_atom(TYPE_BOOL)); break;
  case EXPECT_EVENT_PREFIX: check_extendable(checker, node, type_atom(TYPE_EVENT)); break;
  case EXPECT_EVENT_SET: check_event_set(checker, node); break;
  }
}

struct node *program_check_expression(struct program *program, struct node *expression,
                                      enum expectation expected, binding_vec *parameters,
                                      struct diag *diag) {
  struct checker checker = start(program->arena, program->scope);
  /* The caller's list may belong to another arena, and stays as it is after errors. */
  binding_vec all = {};
  if (parameters) {
    VEC_APPEND(checker.arena, &all, parameters);
    checker.parameters = &all;
    checker.adds_parameters = true;
  }
  size_t known_count = all.count;
  open_unit(&checker, expression);
  resolve_expression(&checker, expression);
  if (expected == EXPECT_PROCESS) expression = apply_bare_function(&checker, expression);
  mark_recursion(&checker);
  check_expected(&checker, expression, expected);
  discharge_obligations(&checker, checker.problems.count > 0);
  close_parameters(&checker, &all, known_count);
  if (!finish(&checker, diag)) return nullptr;
  if (parameters && all.count > known_count) *parameters = all;
  return expression;
}

bool program_check_assertion(struct program *program, struct node *assertion, struct diag *diag) {
  struct checker checker = start(program->arena, program->scope);
  open_unit(&checker, assertion);
  resolve_assertion(&checker, assertion, true);
  mark_recursion(&checker);
  infer_assertion(&checker, assertion);
  return finish(&checker, diag);
}

binding_vec assertion_parameters(const struct program *program, const struct node *assertion) {
  const binding_vec *parameters =
      map_get(&program->scope->registry->assertion_parameters, assertion);
  return parameters ? *parameters : (binding_vec){};
}

struct program assertion_program(const struct program *program, const struct node *assertion) {
  struct program within = *program;
  struct scope *scope = map_get(&program->scope->registry->assertion_scopes, assertion);
  if (scope) within.scope = scope;
  return within;
}

const struct timing *program_timing(const struct program *program, const struct node *operand) {
  return map_get(&program->scope->registry->timings, operand);
}

struct binding *program_find(const struct program *program, const char *name) {
  struct checker checker = start(program->arena, program->scope);
  checker.sees_private = true;
  struct symbol *symbol = find_name(&checker, &(struct node){.text = name_intern(name)});
  return symbol ? &symbol->binding : nullptr;
}
