/* Assertions, and processes whose undefined names are parameters. */
#include "syntax/assertion.h"
#include "types/checker.h"

struct symbol *add_parameter(struct checker *checker, const char *word, struct span span) {
  VEC_EACH (known, checker->parameters)
    if ((*known)->name == word) return symbol_of(*known);
  struct symbol *symbol = symbol_new(checker, BINDING_PARAMETER, word, span);
  symbol->binding.type = fresh_type(checker);
  VEC_PUSH(checker->arena, checker->parameters, &symbol->binding);
  return symbol;
}

/* What the clauses call that argument, or a name made from its position. */
static const char *argument_word(struct checker *checker, const struct node *function, size_t group,
                                 size_t index, size_t position) {
  for (size_t i = 1; i < function->count; i++) {
    const struct node *groups = function->kids[i]->kids[0];
    if (group >= groups->count || index >= groups->kids[group]->count) continue;
    const struct node *pattern = groups->kids[group]->kids[index];
    if (pattern->binding && pattern->binding->kind == BINDING_VARIABLE) return pattern->text;
  }
  return name_intern(arena_format(checker->arena, "arg%zu", position));
}

/* Clauses may use one name for different arguments. */
static const char *distinct_word(struct checker *checker, struct map *taken, const char *word) {
  while (map_get(taken, word)) word = name_intern(arena_format(checker->arena, "%s'", word));
  map_put(taken, word, word);
  return word;
}

static struct node *apply_to_parameters(struct checker *checker, struct node *name) {
  const struct node *function = name->binding->declaration;
  const struct node *groups = function->kids[1]->kids[0];
  struct map taken = {.arena = checker->arena};
  struct node *call = name;
  for (size_t group = 0; group < groups->count; group++) {
    node_vec kids = {};
    VEC_PUSH(checker->arena, &kids, call);
    for (size_t i = 0; i < groups->kids[group]->count; i++) {
      struct node *argument = node_new(checker->arena, NODE_NAME, name->span, 0, nullptr);
      const char *word = argument_word(checker, function, group, i, taken.count + 1);
      argument->text = distinct_word(checker, &taken, word);
      struct symbol *parameter = add_parameter(checker, argument->text, name->span);
      parameter->is_implied = true;
      argument->binding = &parameter->binding;
      VEC_PUSH(checker->arena, &kids, argument);
    }
    call = node_new(checker->arena, NODE_APPLY, name->span, kids.count, kids.items);
  }
  return call;
}

struct node *apply_bare_function(struct checker *checker, struct node *process) {
  bool is_bare = process->binding && process->binding->kind == BINDING_FUNCTION;
  return is_bare && checker->parameters ? apply_to_parameters(checker, process) : process;
}

static bool is_data(struct solver *solver, struct type *type) {
  enum type_kind kind = type_kind(type);
  return kind != TYPE_EVENT && kind != TYPE_EXTENDABLE && kind != TYPE_DOTABLE &&
         constrain(solver, type, CONSTRAINT_EQ);
}

void close_parameters(struct checker *checker, const binding_vec *parameters, size_t first) {
  for (size_t i = first; i < parameters->count; i++) {
    struct binding *parameter = parameters->items[i];
    checker->solver.span = parameter->span;
    type_close(&checker->solver, parameter->type);
    if (is_data(&checker->solver, parameter->type)) continue;
    if (symbol_of(parameter)->is_implied)
      complain(checker, parameter->span,
               "the argument '%s' needs a value: only data can be a parameter, and its type is %s",
               parameter->name, show_type(checker, parameter->type));
    else
      complain_undefined(checker, parameter->span, parameter->name, nullptr);
  }
}

static void resolve_call_pattern(struct checker *checker, struct node *call,
                                 const struct node *invariant) {
  if (call->kind == NODE_APPLY) {
    resolve_call_pattern(checker, call->kids[0], invariant);
    for (size_t i = 1; i < call->count; i++) resolve_pattern(checker, call->kids[i], invariant);
    return;
  }
  if (call->kind == NODE_NAME) resolve_expression(checker, call);
  const struct binding *binding = call->binding;
  bool is_definition =
      binding && (binding->kind == BINDING_FUNCTION || binding->kind == BINDING_VALUE);
  if (!is_definition && (binding || call->kind != NODE_NAME))
    complain(checker, call->span, "expected the name of a process that the script defines");
}

static void resolve_invariant(struct checker *checker, struct node *invariant) {
  size_t mark = checker->shadows.count;
  const struct node *calls = invariant->kids[0];
  for (size_t i = 0; i < calls->count; i++)
    resolve_call_pattern(checker, calls->kids[i], invariant);
  checker->in_invariant = true;
  resolve_expression(checker, invariant->kids[1]);
  checker->in_invariant = false;
  leave_locals(checker, mark);
}

void resolve_assertion(struct checker *checker, struct node *assertion, bool has_parameters) {
  enum claim_kind claim = assertion_form(assertion).claim;
  struct node **kids = assertion->kids;
  if (has_parameters) {
    checker->parameters = ARENA_NEW(checker->arena, binding_vec);
    map_put(&checker->registry->assertion_parameters, assertion, checker->parameters);
  }
  checker->adds_parameters = has_parameters;
  if (claim == CLAIM_REFINES) resolve_expression(checker, kids[1]);
  resolve_expression(checker, kids[0]);
  checker->adds_parameters = false;
  if (claim == CLAIM_REFINES) kids[1] = apply_bare_function(checker, kids[1]);
  kids[0] = apply_bare_function(checker, kids[0]);
  if (claim == CLAIM_INVARIANT)
    resolve_invariant(checker, kids[1]);
  else if (claim != CLAIM_REFINES)
    resolve_expression(checker, kids[1]);
  for (size_t i = 2; i < assertion->count; i++) resolve_expression(checker, kids[i]);
  checker->parameters = nullptr;
}

static struct type *infer_call_pattern(struct checker *checker, struct node *call) {
  if (call->kind == NODE_NAME) return infer_expression(checker, call);
  if (call->kind != NODE_APPLY) return fresh_type(checker);
  struct node arguments = {.kind = NODE_LIST, .count = call->count - 1, .kids = call->kids + 1};
  call->type =
      check_parameters(checker, call->span, &arguments, infer_call_pattern(checker, call->kids[0]));
  return call->type;
}

static void check_claim(struct checker *checker, enum claim_kind claim, struct node *operand) {
  switch (claim) {
  case CLAIM_REFINES: check_process(checker, operand); break;
  case CLAIM_HAS_TRACE:
    check_expression(checker, operand,
                     type_of_one(checker->arena, TYPE_SEQUENCE, type_atom(TYPE_EVENT)));
    break;
  case CLAIM_NEVER_STUCK: check_event_set(checker, operand); break;
  case CLAIM_INVARIANT:
    for (size_t i = 0; i < operand->kids[0]->count; i++) {
      struct node *call = operand->kids[0]->kids[i];
      expect_type(checker, call->span, type_atom(TYPE_PROC), infer_call_pattern(checker, call));
    }
    check_expression(checker, operand->kids[1], type_atom(TYPE_BOOL));
    break;
  default: infer_expression(checker, operand);
  }
}

static void check_option(struct checker *checker, const struct node *option) {
  struct node *operand = option->kids[0];
  if (!operand) return;
  if (option->number == OPTION_WHERE)
    check_expression(checker, operand, type_atom(TYPE_BOOL));
  else if (option->number == OPTION_SPEED)
    infer_expression(checker, operand);
  else
    check_event_set(checker, operand);
}

void infer_assertion(struct checker *checker, struct node *assertion) {
  size_t problems = checker->problems.count;
  check_process(checker, assertion->kids[0]);
  if (assertion->kids[1]) check_claim(checker, assertion_form(assertion).claim, assertion->kids[1]);
  for (size_t i = 2; i < assertion->count; i++) check_option(checker, assertion->kids[i]);
  discharge_obligations(checker, checker->problems.count > problems);
  const binding_vec *parameters = map_get(&checker->registry->assertion_parameters, assertion);
  if (parameters) close_parameters(checker, parameters, 0);
}
