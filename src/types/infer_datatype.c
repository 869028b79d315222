/* Channels, datatypes, subtypes and nametypes: the declarations that are made of sets. */
#include "base/budget.h"
#include "types/checker.h"

bool declares_types(const struct unit *unit) {
  enum node_kind kind = unit->node->kind;
  return kind == NODE_CHANNEL || kind == NODE_DATATYPE || kind == NODE_SUBTYPE ||
         kind == NODE_NAMETYPE;
}

static struct type *item_type(const struct binding *set) {
  return type_resolve(set->type)->parts[0];
}

void prepare_types(struct checker *checker, struct unit *unit) {
  VEC_EACH (symbol, &unit->symbols) {
    struct binding *binding = &(*symbol)->binding;
    if (binding->kind == BINDING_DATATYPE) continue;
    if (!binding_is_symbol(binding)) {
      binding->type = fresh_shape(checker, TYPE_SET, 1);
      continue;
    }
    binding->type = binding->datatype ? item_type(binding->datatype) : type_atom(TYPE_EVENT);
    for (size_t i = 1; i < binding->declaration->count; i++)
      binding->type = type_of_two(checker->arena, TYPE_DOTABLE, fresh_type(checker), binding->type);
  }
}

/* A tuple or a dotted list of sets stands for their product. */
static struct type *members_of(struct checker *checker, struct span span, struct type *type) {
  budget_descend(span);
  type = type_resolve(type);
  if (type->kind == TYPE_TUPLE || type->kind == TYPE_DOT) {
    struct type *product = type_new(checker->arena, type->kind, type->count, nullptr);
    for (size_t i = 0; i < type->count; i++)
      product->parts[i] = members_of(checker, span, type->parts[i]);
    return product;
  }
  struct type *set = fresh_shape(checker, TYPE_SET, 1);
  if (!expect_type(checker, span, set, type)) return fresh_type(checker);
  bool is_whole = expect_constraint(checker, span, set->parts[0], CONSTRAINT_COMPLETE);
  return is_whole ? set->parts[0] : fresh_type(checker);
}

static struct type *infer_members(struct checker *checker, struct node *node) {
  return members_of(checker, node->span, infer_expression(checker, node));
}

/* The channels of one declaration share its fields, which are inferred for the first. */
static void infer_fields(struct checker *checker, const struct binding *binding) {
  const struct node *declaration = binding->declaration;
  struct type *type = binding->type;
  for (size_t i = 1; i < declaration->count; i++, type = type->parts[1]) {
    struct node *field = declaration->kids[i];
    if (!field->type) infer_expression(checker, field);
    expect_type(checker, field->span, type->parts[0],
                members_of(checker, field->span, field->type));
  }
}

static void infer_subtype_case(struct checker *checker, struct node *alternative,
                               struct type *member) {
  struct node *name = alternative->kids[0];
  if (name->binding && name->binding->kind != BINDING_CONSTRUCTOR) {
    complain(checker, name->span, "expected a constructor, found '%s'", name->text);
    return;
  }
  struct type *type = infer_expression(checker, name);
  if (type_is_flexible(type) || !expect_type(checker, name->span, member, dotable_yield(type)))
    return;
  for (size_t i = 1; i < alternative->count; i++) {
    struct node *field = alternative->kids[i];
    struct type *members = infer_members(checker, field);
    type = type_of_two(checker->arena, TYPE_DOT, type, members);
    type = dots_reduce(&checker->solver, type, GUESS_SHORTEST);
    if (type && type->kind != TYPE_DOT) continue;
    complain(checker, field->span, "a set of %s does not fit here: '%s' has the type %s",
             show_type(checker, members), name->text, show_type(checker, name->type));
    return;
  }
}

void infer_types(struct checker *checker, struct unit *unit) {
  struct node *node = unit->node;
  const struct binding *first = &unit->symbols.items[0]->binding;
  if (node->kind == NODE_NAMETYPE)
    expect_type(checker, node->kids[1]->span, item_type(first),
                infer_members(checker, node->kids[1]));
  if (node->kind == NODE_SUBTYPE)
    for (size_t i = 1; i < node->count; i++)
      infer_subtype_case(checker, node->kids[i], item_type(first));
  VEC_EACH (symbol, &unit->symbols)
    if (binding_is_symbol(&(*symbol)->binding)) infer_fields(checker, &(*symbol)->binding);
}

/* The same type with one field to each arrow. */
static struct type *flatten(struct checker *checker, struct type *type) {
  budget_descend(checker->solver.span);
  struct type *split =
      type_kind(type) == TYPE_DOTABLE ? dotable_split(&checker->solver, type) : nullptr;
  if (!split) return type;
  return type_of_two(checker->arena, TYPE_DOTABLE, split->parts[0],
                     flatten(checker, split->parts[1]));
}

static void finish_fields(struct checker *checker, const struct unit *unit,
                          struct binding *binding) {
  const struct node *declaration = binding->declaration;
  struct type *type = binding->type;
  for (size_t i = 1; i < declaration->count; i++, type = type->parts[1]) {
    struct span span = declaration->kids[i]->span;
    if (binding->kind == BINDING_CHANNEL)
      expect_constraint(checker, span, type->parts[0], CONSTRAINT_EQ);
    /* An earlier mistake is enough to leave a type unknown. */
    if (type_generalise(&checker->solver, type->parts[0]) && !unit->scope->is_template &&
        checker->problems.count == 0)
      complain(checker, span, "the type of this field of '%s' is not determined: it is %s",
               binding->name, show_type(checker, type->parts[0]));
  }
  binding->type = flatten(checker, binding->type);
  binding->arity = (uint32_t)dotable_field_count(binding->type);
}

void finish_types(struct checker *checker, struct unit *unit) {
  VEC_EACH (each, &unit->symbols) {
    struct symbol *symbol = *each;
    if (symbol->declared)
      expect_type(checker, symbol->binding.span, symbol->declared, symbol->binding.type);
    if (binding_is_symbol(&symbol->binding)) finish_fields(checker, unit, &symbol->binding);
  }
}

/* The list grows as the fields of one datatype bring in others. */
void check_comparisons(struct checker *checker) {
  struct solver *solver = &checker->solver;
  struct map seen = {.arena = checker->arena};
  for (size_t i = 0; i < solver->comparisons.count; i++) {
    struct comparison comparison = solver->comparisons.items[i];
    if (!map_add(&seen, comparison.datatype)) continue;
    solver->span = comparison.span;
    const struct node *declaration = comparison.datatype->declaration;
    for (size_t j = 1; j < declaration->count; j++) {
      const struct binding *constructor = declaration->kids[j]->kids[0]->binding;
      struct type *type = type_resolve(constructor->type);
      while (type->kind == TYPE_DOTABLE && constrain(solver, type->parts[0], CONSTRAINT_EQ))
        type = type_resolve(type->parts[1]);
      if (type->kind != TYPE_DOTABLE) continue;
      complain(checker, comparison.span, "values of type %s cannot be compared for equality",
               comparison.datatype->name);
      remark(checker, constructor->span, "'%s' has a field of type %s", constructor->name,
             show_type(checker, type->parts[0]));
    }
  }
}
