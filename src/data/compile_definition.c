/* Whole routines to code: definitions, and expressions or patterns that stand alone. */
#include "data/compiler.h"

#include "base/budget.h"
#include "data/frame.h"
#include "data/set.h"
#include "types/type.h"

/* In a type, a tuple or a dotted list of sets stands for their product. */
static term type_values(term type) {
  enum term_kind kind = term_kind(type);
  if (kind != TERM_TUPLE && kind != TERM_DOT) return type;
  term *sets = ARENA_ARRAY(term_store_arena(), term, term_count(type));
  for (size_t i = 0; i < term_count(type); i++) sets[i] = type_values(term_kid(type, i));
  return (kind == TERM_TUPLE ? set_tuples : set_dots)(term_count(type), sets);
}

static const struct code *compile_type(struct unit *unit, const struct node *type) {
  if (type->kind != NODE_TUPLE && type->kind != NODE_DOT) {
    struct code *code = CODE_OF(unit, CODE_UNARY, type->span, compile(unit, type));
    code->unary = type_values;
    return code;
  }
  budget_descend(type->span);
  code_vec sets = {};
  for (uint32_t i = 0; i < type->count; i++)
    VEC_PUSH(unit->scratch, &sets, compile_type(unit, type->kids[i]));
  return code_variadic(unit, type->kind == NODE_TUPLE ? set_tuples : set_dots, type->span, sets);
}

static struct unit root_unit(struct routine *routine) {
  struct arena *scratch = arena_new(routine->evaluator->arena);
  struct map *places = ARENA_NEW(scratch, struct map);
  places->arena = scratch;
  routine->local_count = 0;
  return (struct unit){
      .evaluator = routine->evaluator, .scratch = scratch, .routine = routine, .places = places};
}

static void mark_tail_calls(const struct code *code) {
  budget_descend(code->span);
  if (code->kind == CODE_CALL) ((struct code *)code)->is_tail = code->routine->source != nullptr;
  if (code->kind == CODE_LET) mark_tail_calls(code->kids[code->count - 1]);
  if (code->kind == CODE_IF || code->kind == CODE_CLAUSES)
    for (uint32_t i = 1; i < code->count; i++) mark_tail_calls(code->kids[i]);
}

/* The one value that a clause's first pattern matches, or null. */
static term first_constant(const struct code *patterns) {
  if (!patterns->count || patterns->kids[0]->kind != PATTERN_EQUAL) return nullptr;
  const struct code *value = patterns->kids[0]->kids[0];
  if (value->kind == CODE_GLOBAL) return definition_value(value->definition);
  return value->kind == CODE_CONSTANT ? value->constant : nullptr;
}

/* A generated script may have a clause for each of thousands of states. */
static void index_clauses(struct arena *arena, struct code *clauses) {
  enum { MOST_SCANNED = 32 };
  if (clauses->count <= MOST_SCANNED) return;
  struct map *index = ARENA_COPY(arena, struct map, &(struct map){.arena = arena}, 1);
  for (; clauses->number < clauses->count; clauses->number += 2) {
    term key = first_constant(clauses->kids[clauses->number]);
    if (!key) break;
    if (!map_get(index, key)) map_put(index, key, term_small(clauses->number));
  }
  if (clauses->number) clauses->index = index;
}

static const struct code *compile_function(struct unit *unit, const struct node *function) {
  code_vec kids = {};
  for (uint32_t i = 1; i < function->count; i++) {
    const struct node *groups = function->kids[i]->kids[0];
    VEC_PUSH(unit->scratch, &kids, compile_patterns(unit, groups->kids, groups->count));
    unit->clause = groups;
    VEC_PUSH(unit->scratch, &kids, compile(unit, function->kids[i]->kids[1]));
  }
  struct code *code = code_new(unit, CODE_CLAUSES, function->kids[0]->span, kids.count, kids.items);
  index_clauses(unit->evaluator->arena, code);
  return code;
}

static const struct code *compile_value(struct unit *unit, const struct binding *binding) {
  static const struct node no_groups = {.kind = NODE_LIST};
  const struct node *pattern = binding->declaration->kids[0];
  if (pattern->kind == NODE_NAME) unit->clause = &no_groups;
  const struct code *value = compile(unit, binding->declaration->kids[1]);
  return pattern->kind == NODE_NAME ? value : compile_select(unit, pattern, binding, value);
}

void compile_definition(struct routine *routine) {
  const struct binding *binding = routine->source;
  struct unit unit = root_unit(routine);
  unit.timing = binding->timing;
  for (size_t i = 0; i < routine->body.capture_count; i++)
    unit_place(&unit, routine->body.captures[i], AREA_CAPTURES, i);
  const struct code *code = binding->kind == BINDING_FUNCTION
                                ? compile_function(&unit, binding->declaration)
                                : compile_value(&unit, binding);
  mark_tail_calls(code);
  routine->code = code;
  mark_sketches(routine);
  arena_free(unit.scratch);
}

struct routine *compile_root(struct evaluator *evaluator, const struct node *expression,
                             bool is_type, size_t count, const struct binding *const *variables) {
  struct routine *routine = routine_new(evaluator, expression->span);
  struct unit unit = root_unit(routine);
  unit.timing = program_timing(evaluator->program, expression);
  routine->body.expression = expression;
  routine->body.argument_count = count;
  for (size_t i = 0; i < count; i++) unit_place(&unit, variables[i], AREA_ARGUMENTS, i);
  routine->code = is_type ? compile_type(&unit, expression) : compile(&unit, expression);
  arena_free(unit.scratch);
  return routine;
}

struct routine *compile_root_pattern(struct evaluator *evaluator, const struct node *pattern,
                                     struct arena *arena, binding_vec *variables) {
  struct routine *routine = routine_new(evaluator, pattern->span);
  struct unit unit = root_unit(routine);
  routine->code = compile_pattern(&unit, pattern);
  capture_vec bound = {};
  pattern_variables(unit.scratch, pattern, &bound);
  VEC_EACH (variable, &bound) VEC_PUSH(arena, variables, (struct binding *)*variable);
  arena_free(unit.scratch);
  return routine;
}
