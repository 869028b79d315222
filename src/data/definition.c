/* What each name of a script stands for, worked out on first use. */
#include "base/budget.h"
#include "data/builtin.h"
#include "data/code.h"
#include "data/collection.h"
#include "data/error.h"
#include "data/frame.h"
#include "data/hazard.h"
#include "data/references.h"
#include "data/set.h"
#include "data/supposition.h"
#include "types/type.h"

struct evaluator *evaluator_new(const struct program *program) {
  struct arena *arena = term_store_arena();
  struct evaluator *evaluator = ARENA_NEW(arena, struct evaluator);
  error_operator_place = nullptr; /* a failure may have left it in a former store */
  *evaluator = (struct evaluator){.arena = arena,
                                  .program = program,
                                  .definitions = {.arena = arena},
                                  .references = {.arena = arena},
                                  .resumed = {.arena = arena},
                                  .shapes = {.arena = arena}};
  return evaluator;
}

struct routine *routine_new(struct evaluator *evaluator, struct span span) {
  static uint32_t serial;
  struct routine *routine = ARENA_NEW(evaluator->arena, struct routine);
  routine->evaluator = evaluator;
  routine->body.serial = serial++;
  routine->body.span = span;
  return routine;
}

static void describe_datatype(struct definition *definition) {
  const struct binding *binding = definition->binding;
  const struct node *declaration = binding->declaration;
  size_t count = declaration->count - 1;
  const struct symbol **constructors =
      ARENA_ARRAY(definition->evaluator->arena, const struct symbol *, count);
  definition->datatype =
      (struct datatype){binding->name, binding, binding->is_recursive, count, constructors};
  for (size_t i = 0; i < count; i++) {
    const struct binding *constructor = declaration->kids[i + 1]->kids[0]->binding;
    constructors[i] = &definition_of(definition->evaluator, constructor)->symbol;
  }
}

struct definition *definition_of(struct evaluator *evaluator, const struct binding *binding) {
  struct definition *definition = map_get(&evaluator->definitions, binding);
  if (definition) return definition;
  definition = ARENA_NEW(evaluator->arena, struct definition);
  definition->evaluator = evaluator;
  definition->binding = binding;
  definition->symbol = (struct symbol){
      .name = binding->name, .binding = binding, .order = binding->number, .arity = binding->arity};
  map_put(&evaluator->definitions, binding, definition);
  if (binding->kind == BINDING_DATATYPE) describe_datatype(definition);
  if (binding->kind == BINDING_CONSTRUCTOR)
    definition->symbol.datatype = &definition_of(evaluator, binding->datatype)->datatype;
  return definition;
}

void evaluator_share(struct evaluator *evaluator, const struct binding *binding,
                     struct evaluator *other, const struct binding *theirs) {
  map_put(&evaluator->definitions, binding, definition_of(other, theirs));
}

enum plainness type_plainness(const struct type *type) {
  switch (type_kind(type)) {
  case TYPE_VARIABLE: return PLAIN_IF_OPERANDS_ARE;
  case TYPE_INT:
  case TYPE_BOOL:
  case TYPE_CHAR:
  case TYPE_DATATYPE: return ALWAYS_PLAIN;
  case TYPE_SET:
  case TYPE_SEQUENCE:
  case TYPE_TUPLE:
  case TYPE_MAP: break;
  default: return NEVER_PLAIN;
  }
  enum plainness least = ALWAYS_PLAIN;
  for (size_t i = 0; i < type_part_count(type); i++) {
    enum plainness part = type_plainness(type_part(type, i));
    if (part < least) least = part;
  }
  return least;
}

bool binding_lives_in_frame(const struct binding *binding) {
  if (binding->kind == BINDING_VARIABLE) return true;
  if (!binding->is_local || binding->kind != BINDING_VALUE || binding->is_recursive) return false;
  return binding->declaration->kids[0]->kind != NODE_NAME || type_kind(binding->type) != TYPE_PROC;
}

static bool is_variable(const struct node *pattern) {
  return pattern->kind == NODE_NAME && pattern->binding->kind == BINDING_VARIABLE;
}

/* Each argument takes its name from the first clause that has a variable there. */
static const struct type *name_arguments(struct arena *arena, const struct binding *function,
                                         string_vec *names) {
  const struct node *declaration = function->declaration;
  const struct type *type = function->type;
  for (uint32_t group = 0; group < declaration->kids[1]->kids[0]->count; group++) {
    for (uint32_t i = 0; i < declaration->kids[1]->kids[0]->kids[group]->count; i++) {
      const char *name = nullptr;
      for (uint32_t clause = 1; !name && clause < declaration->count; clause++) {
        const struct node *pattern = declaration->kids[clause]->kids[0]->kids[group]->kids[i];
        if (is_variable(pattern)) name = pattern->text;
      }
      VEC_PUSH(arena, names, name ? name : "x");
    }
    if (type_kind(type) == TYPE_FUNCTION) type = type_part(type, type_part_count(type) - 1);
  }
  return type;
}

struct routine *definition_routine(struct definition *definition) {
  if (definition->routine) return definition->routine;
  const struct binding *binding = definition->binding;
  struct arena *arena = definition->evaluator->arena;
  struct routine *routine = routine_new(definition->evaluator, binding->span);
  struct body *body = &routine->body;
  routine->source = body->function = body->owner = binding;
  string_vec names = {};
  if (binding->is_local) {
    capture_vec captures = local_definition_captures(definition->evaluator, binding);
    body->captures = captures.items;
    body->capture_count = captures.count;
    VEC_EACH (capture, &captures) VEC_PUSH(arena, &names, (*capture)->name);
  }
  const struct type *result =
      binding->kind == BINDING_FUNCTION ? name_arguments(arena, binding, &names) : binding->type;
  body->names = names.items;
  body->argument_count = names.count - body->capture_count;
  routine->gives_process = type_kind(result) == TYPE_PROC;
  routine->plainness = type_plainness(result);
  return definition->routine = routine;
}

void evaluator_fix(struct evaluator *evaluator, const struct binding *parameter, term value) {
  definition_of(evaluator, parameter)->value = evaluator_adopt(evaluator, value);
}

term evaluator_adopt(struct evaluator *evaluator, term value) {
  bool is_symbol = term_kind(value) == TERM_SYMBOL && term_symbol(value)->binding;
  if (!is_symbol && !term_count(value)) return value;
  budget_descend((struct span){});
  struct term_list kids;
  list_start(&kids);
  for (size_t i = 0; i < term_count(value); i++)
    list_push(&kids, evaluator_adopt(evaluator, term_kid(value, i)));
  if (!is_symbol) return list_finish(&kids, term_remake(value, kids.items));
  const struct symbol *symbol = &definition_of(evaluator, term_symbol(value)->binding)->symbol;
  return list_finish(&kids, term_make_at(TERM_SYMBOL, symbol, kids.count, kids.items));
}

static term run_closed(struct evaluator *evaluator, const struct node *expression, bool is_type) {
  const struct supposition *suppositions = suppositions_set_aside();
  term value =
      routine_run(compile_root(evaluator, expression, is_type, 0, nullptr), nullptr, 0, false);
  suppositions_take_up(suppositions);
  return value;
}

void evaluate_fields(struct evaluator *evaluator, struct arena *arena,
                     const struct node *declaration, term_vec *out) {
  for (uint32_t i = 1; i < declaration->count; i++) {
    const struct node *field = declaration->kids[i];
    term set = run_closed(evaluator, field, true);
    VEC_PUSH(arena, out, located(set, field->span));
  }
}

void eval_declared_fields(struct arena *arena, const struct symbol *symbol, term_vec *out) {
  const struct definition *definition = (const struct definition *)symbol;
  evaluate_fields(definition->evaluator, arena, symbol->binding->declaration, out);
}

static term alternative_values(struct evaluator *evaluator, const struct node *alternative) {
  const struct symbol *symbol = &definition_of(evaluator, alternative->kids[0]->binding)->symbol;
  term_vec sets = {};
  evaluate_fields(evaluator, evaluator->arena, alternative, &sets);
  return set_alternative(symbol, sets.count, sets.items);
}

static term subtype_values(struct evaluator *evaluator, const struct node *declaration) {
  term_vec sets = {};
  for (uint32_t i = 1; i < declaration->count; i++)
    VEC_PUSH(evaluator->arena, &sets, alternative_values(evaluator, declaration->kids[i]));
  return set_union_all(sets.count, sets.items);
}

term all_events(struct evaluator *evaluator) {
  const binding_vec *globals = &evaluator->program->globals;
  /* The prompt can declare more channels. */
  if (evaluator->events && evaluator->events_as_of == globals->count) return evaluator->events;
  term_vec channels = {};
  VEC_EACH (global, globals)
    if ((*global)->kind == BINDING_CHANNEL)
      VEC_PUSH(evaluator->arena, &channels, evaluate_binding(evaluator, *global));
  evaluator->events = set_productions(channels.count, channels.items);
  evaluator->events_as_of = globals->count;
  return evaluator->events;
}

/* A type that the script leaves open is taken to be Int. */
static term values_of_type(struct evaluator *evaluator, const struct type *type) {
  term *parts = ARENA_ARRAY(evaluator->arena, term, type_part_count(type));
  for (size_t i = 0; i < type_part_count(type); i++)
    parts[i] = values_of_type(evaluator, type_part(type, i));
  switch (type_kind(type)) {
  case TYPE_VARIABLE:
  case TYPE_INT: return set_integers();
  case TYPE_CHAR: return builtin_apply(BUILTIN_CHAR, parts);
  case TYPE_SET: return builtin_apply(BUILTIN_SUBSETS, parts);
  case TYPE_SEQUENCE: return builtin_apply(BUILTIN_SEQUENCES, parts);
  case TYPE_MAP: return builtin_apply(BUILTIN_MAPS, parts);
  case TYPE_TUPLE: return set_tuples(type_part_count(type), parts);
  case TYPE_BOOL: return set_booleans();
  case TYPE_DATATYPE: return evaluate_binding(evaluator, type_datatype(type));
  default: return nullptr;
  }
}

static term compute(void *data) {
  struct definition *definition = data;
  const struct binding *binding = definition->binding;
  struct evaluator *evaluator = definition->evaluator;
  switch (binding->kind) {
  case BINDING_CHANNEL:
  case BINDING_CONSTRUCTOR: return symbol_term(&definition->symbol);
  case BINDING_DATATYPE: return set_datatype(&definition->datatype);
  case BINDING_SUBTYPE: return subtype_values(evaluator, binding->declaration);
  case BINDING_NAMETYPE: return run_closed(evaluator, binding->declaration->kids[1], true);
  case BINDING_FUNCTION:
    return term_make_at(TERM_FUNCTION, definition_routine(definition), 0, nullptr);
  case BINDING_BUILTIN:
    if (binding->builtin == BUILTIN_EVENTS) return all_events(evaluator);
    return primitive_apply(binding->builtin, 0, nullptr);
  case BINDING_PARAMETER:
    if (type_plainness(binding->type) == NEVER_PLAIN)
      return error_new("'%s' needs a value: a parameter cannot be an event or a dotted value",
                       binding->name);
    return term_parameter(binding->name, values_of_type(evaluator, binding->type));
  default: return routine_call(definition_routine(definition), nullptr, binding->span);
  }
}

term kept_compute(struct evaluator *evaluator, const void *key, bool is_open,
                  term (*work)(void *data), void *data) {
  const struct supposition *suppositions = suppositions_set_aside();
  bool may_have_hazard = is_open || evaluator->program->parameters.count > 0;
  term outer = may_have_hazard ? hazard_watch() : nullptr;
  term value = work(data);
  if (may_have_hazard) map_put2(&evaluator->resumed, key, evaluator, hazard_finish(outer));
  suppositions_take_up(suppositions);
  return value;
}

void kept_use(struct evaluator *evaluator, const void *key) {
  term hazard = hazard_so_far ? map_get2(&evaluator->resumed, key, evaluator) : nullptr;
  if (hazard) hazard_add(hazard);
}

static term compute_once(struct definition *definition) {
  const struct binding *binding = definition->binding;
  if (activity_level(definition->activity))
    return error_at(error_new("'%s' is defined in terms of itself", binding->name), binding->span);
  definition->activity = activity_at(1);
  term value = kept_compute(definition->evaluator, definition, false, compute, definition);
  definition->activity.level = 0;
  return definition->value = located(value, binding->span);
}

term definition_value(struct definition *definition) {
  term value = definition->value ? definition->value : compute_once(definition);
  kept_use(definition->evaluator, definition);
  return value;
}

term evaluate_binding(struct evaluator *evaluator, const struct binding *binding) {
  return definition_value(definition_of(evaluator, binding));
}

static term run_root(void *routine) { return routine_run(routine, nullptr, 0, false); }

term evaluate(struct evaluator *evaluator, const struct node *expression) {
  struct routine *routine = compile_root(evaluator, expression, false, 0, nullptr);
  bool is_process = expression->type && type_kind(expression->type) == TYPE_PROC;
  return is_process ? process_by_cases(run_root, routine) : run_root(routine);
}

term evaluate_with(struct evaluator *evaluator, const struct node *expression, size_t count,
                   const struct binding *const *variables, const term *values) {
  struct routine *routine = compile_root(evaluator, expression, false, count, variables);
  return routine_run_on(routine, values, count, false);
}

term evaluate_pattern(struct evaluator *evaluator, const struct node *pattern, term value,
                      struct arena *arena, binding_vec *variables, term_vec *values) {
  struct routine *routine = compile_root_pattern(evaluator, pattern, arena, variables);
  return pattern_run(routine, value, arena, values);
}
