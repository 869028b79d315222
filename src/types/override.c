/* Constants replaced from outside. The script's own definition is still checked, under a name that
 * nothing can reach, since it says what type the new value must have. */
#include "types/checker.h"

static struct symbol *find_overridden(struct checker *checker, const struct override *override) {
  const struct node *name = override->name;
  if (name->kind != NODE_NAME) {
    complain(checker, name->span, "expected the name of a constant");
    return nullptr;
  }
  checker->sees_private = true;
  struct symbol *symbol = find_name(checker, name);
  checker->sees_private = false;
  if (!symbol) return nullptr;
  enum binding_kind kind = symbol->binding.kind;
  if (kind == BINDING_VALUE || kind == BINDING_PARAMETER) return symbol;
  if (kind == BINDING_NAMETYPE && override->value) return symbol;
  complain(checker, name->span, "'%s' is not a constant%s of the script", name->text,
           override->value ? " or a nametype" : "");
  return nullptr;
}

void apply_override(struct checker *checker, const struct override *override) {
  struct symbol *original = find_overridden(checker, override);
  if (!original) return;
  struct arena *arena = checker->arena;
  bool is_nametype = original->binding.kind == BINDING_NAMETYPE;
  struct node *name = node_new(arena, NODE_NAME, override->name->span, 0, nullptr);
  name->text = original->word;
  struct node *kids[] = {name, override->value};
  struct node *node =
      node_new(arena, is_nametype ? NODE_NAMETYPE : NODE_DEFINITION, name->span, 2, kids);
  struct site site = {original->unit->scope, nullptr, original->unit->timing, original->is_exported,
                      &checker->units};
  struct unit *unit = unit_new(checker, &site, node);
  unit->original = original;
  original->is_overridden = true;
  map_put(&site.scope->names, original->word, nullptr);
  enum binding_kind kind = is_nametype ? BINDING_NAMETYPE : BINDING_VALUE;
  struct symbol *symbol =
      declare_name(checker, &site, unit, override->value ? kind : BINDING_PARAMETER, name);
  if (!override->value) symbol->binding.declaration = nullptr;
}

void infer_override(struct checker *checker, struct unit *unit) {
  struct binding *binding = &unit->symbols.items[0]->binding;
  struct solver *solver = &checker->solver;
  solver->span = binding->span;
  struct type *type = unit->original->binding.type;
  if (unit->original->is_polymorphic) type = type_instantiate(solver, type, binding);
  expect_type(checker, binding->span, type, binding->type);
  if (binding->kind != BINDING_PARAMETER) return;
  type_close(solver, type);
  if (!constrain(solver, type, CONSTRAINT_EQ | CONSTRAINT_COMPLETE))
    complain(checker, binding->span, "only data can be a parameter, and '%s' has the type %s",
             binding->name, show_type(checker, type));
}
