/* The types of definitions. Those of a script or a module are polymorphic once their group is done;
 * those of a `let` only if they have an annotation. */
#include "types/checker.h"

static struct type *function_shape(struct checker *checker, const struct node *function) {
  const struct node *groups = function->kids[1]->kids[0];
  struct type *type = fresh_type(checker);
  for (size_t i = groups->count; i-- > 0;) {
    struct type *outer = fresh_shape(checker, TYPE_FUNCTION, groups->kids[i]->count + 1);
    outer->parts[outer->count - 1] = type;
    type = outer;
  }
  return type;
}

static void resolve_aliases(struct checker *checker, const struct unit *unit) {
  VEC_EACH (alias, &unit->aliases) {
    struct binding *set = &alias->set->binding;
    if (!set->type) continue;
    struct type *type = set->type;
    if (alias->set->is_polymorphic) type = type_instantiate(&checker->solver, type, set);
    expect_type(checker, unit->node->span, set_of(checker, alias->type), type);
  }
}

/* Gives each name the type that the others of its group will see. */
static void prepare(struct checker *checker, struct unit *unit) {
  resolve_aliases(checker, unit);
  if (declares_types(unit)) {
    prepare_types(checker, unit);
    return;
  }
  VEC_EACH (each, &unit->symbols) {
    struct symbol *symbol = *each;
    struct binding *binding = &symbol->binding;
    if (symbol->declared) {
      binding->type = symbol->declared;
      symbol->is_polymorphic = !type_resolve(binding->type)->is_ground;
    } else if (binding->kind == BINDING_FUNCTION) {
      binding->type = function_shape(checker, unit->node);
    } else {
      binding->type = fresh_type(checker);
    }
  }
}

struct type *type_of_definition(struct checker *checker, struct symbol *symbol) {
  checker->solver.span = symbol->binding.span;
  struct type *type = symbol->binding.type;
  return symbol->is_polymorphic ? type_instantiate(&checker->solver, type, nullptr) : type;
}

static bool have_one_shape(const struct node *groups, const struct node *others) {
  if (groups->count != others->count) return false;
  for (size_t i = 0; i < groups->count; i++)
    if (groups->kids[i]->count != others->kids[i]->count) return false;
  return true;
}

static void infer_function(struct checker *checker, struct node *function) {
  struct node *name = function->kids[0];
  name->type = type_of_definition(checker, symbol_of(name->binding));
  for (size_t i = 1; i < function->count; i++) {
    struct node *clause = function->kids[i];
    struct node *groups = clause->kids[0];
    struct type *type = name->type;
    if (!have_one_shape(groups, function->kids[1]->kids[0])) {
      complain(checker, clause->span, "the clauses of '%s' take different numbers of arguments",
               name->text);
      remark(checker, function->kids[1]->span, "the first is here");
      type = fresh_type(checker);
    }
    for (size_t group = 0; group < groups->count; group++)
      type = check_parameters(checker, clause->span, groups->kids[group], type);
    check_expression(checker, clause->kids[1], type);
  }
}

static void infer_definition(struct checker *checker, struct node *definition) {
  struct node *pattern = definition->kids[0];
  check_pattern(checker, pattern, fresh_type(checker));
  if (definition->kids[1]) check_expression(checker, definition->kids[1], pattern->type);
}

static void infer_timed(struct checker *checker, struct node *delay) {
  if (!delay) return;
  check_expression(
      checker, delay,
      type_of_two(checker->arena, TYPE_FUNCTION, type_atom(TYPE_EVENT), type_atom(TYPE_INT)));
}

static void infer_unit(struct checker *checker, struct unit *unit) {
  if (unit->is_checked) return;
  unit->is_checked = true;
  struct node *node = unit->node;
  if (unit->original) infer_override(checker, unit);
  switch (node->kind) {
  case NODE_FUNCTION: infer_function(checker, node); break;
  case NODE_DEFINITION: infer_definition(checker, node); break;
  case NODE_TIMED: infer_timed(checker, node->kids[0]); break;
  case NODE_PRINT: infer_expression(checker, node->kids[0]); break;
  case NODE_ASSERT: infer_assertion(checker, node); break;
  default: infer_types(checker, unit);
  }
}

struct type *type_of_use(struct checker *checker, struct node *name) {
  struct binding *binding = name->binding;
  if (!binding || !binding->type) return fresh_type(checker);
  struct symbol *symbol = symbol_of(binding);
  if (binding->is_local && symbol->unit) infer_unit(checker, symbol->unit);
  if (!symbol->is_polymorphic) return binding->type;
  checker->solver.span = name->span;
  return type_instantiate(&checker->solver, binding->type, binding);
}

void infer_let(struct checker *checker, const struct node *let) {
  const unit_vec *units = map_get(&checker->let_units, let);
  VEC_EACH (unit, units) prepare(checker, *unit);
  VEC_EACH (unit, units) infer_unit(checker, *unit);
}

/* A name whose definition is wrong takes any type, so that its uses add no complaints. */
static void publish(struct checker *checker, const struct unit *unit, bool is_faulty) {
  VEC_EACH (each, &unit->symbols) {
    struct symbol *symbol = *each;
    struct binding *binding = &symbol->binding;
    if (is_faulty && !symbol->declared && binding->kind != BINDING_DATATYPE)
      binding->type = fresh_type(checker);
    symbol->is_polymorphic = type_generalise(&checker->solver, binding->type);
  }
}

void infer_group(struct checker *checker, struct unit **members, size_t member_count) {
  size_t problems = checker->problems.count;
  bool is_faulty = false;
  size_t count = 0;
  for (size_t i = 0; i < member_count; i++)
    if (!members[i]->is_local) members[count++] = members[i];
  for (size_t i = 0; i < count; i++) prepare(checker, members[i]);
  for (size_t i = 0; i < count; i++)
    if (declares_types(members[i])) infer_unit(checker, members[i]);
  for (size_t i = 0; i < count; i++) {
    infer_unit(checker, members[i]);
    is_faulty = is_faulty || members[i]->is_faulty;
  }
  discharge_obligations(checker, checker->problems.count > problems);
  for (size_t i = 0; i < count; i++)
    if (declares_types(members[i])) finish_types(checker, members[i]);
  is_faulty = is_faulty || checker->problems.count > problems;
  for (size_t i = 0; i < count; i++) publish(checker, members[i], is_faulty);
}
