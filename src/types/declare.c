/* The first pass: every declaration becomes a unit, and its names enter their scope. */
#include "base/budget.h"
#include "types/checker.h"

struct unit *unit_new(struct checker *checker, const struct site *site, struct node *node) {
  struct unit *unit = ARENA_NEW(checker->arena, struct unit);
  *unit = (struct unit){.node = node,
                        .scope = site->scope,
                        .timing = site->timing,
                        .number = ++checker->unit_count,
                        .is_local = site->let != nullptr,
                        .is_exported = site->is_exported};
  VEC_PUSH(checker->arena, site->units, unit);
  return unit;
}

struct symbol *declare_name(struct checker *checker, const struct site *site, struct unit *unit,
                            enum binding_kind kind, struct node *name) {
  struct symbol *symbol = symbol_new(checker, kind, name->text, name->span);
  struct binding *binding = &symbol->binding;
  if (is_qualified(name->text))
    complain(checker, name->span, "a qualified name such as '%s' cannot be declared", name->text);
  if (!site->let && *site->scope->prefix)
    binding->name =
        name_intern(arena_format(checker->arena, "%s%s", site->scope->prefix, name->text));
  binding->is_local = site->let != nullptr;
  binding->timing = site->timing;
  symbol->binder = site->let;
  symbol->is_exported = site->is_exported;
  symbol->unit = unit;
  if (unit) {
    binding->declaration = unit->node;
    VEC_PUSH(checker->arena, &unit->symbols, symbol);
  }
  name->binding = binding;
  enter_symbol(checker, site, name->text, name->span, symbol);
  return symbol;
}

static struct symbol *declare_one(struct checker *checker, const struct site *site,
                                  struct node *node, enum binding_kind kind) {
  return declare_name(checker, site, unit_new(checker, site, node), kind, node->kids[0]);
}

static void declare_channels(struct checker *checker, const struct site *site, struct node *node) {
  struct unit *unit = unit_new(checker, site, node);
  for (size_t i = 0; i < node->kids[0]->count; i++)
    declare_name(checker, site, unit, BINDING_CHANNEL, node->kids[0]->kids[i]);
}

static void declare_datatype(struct checker *checker, const struct site *site, struct node *node) {
  struct symbol *datatype = declare_one(checker, site, node, BINDING_DATATYPE);
  struct type *type = type_new(checker->arena, TYPE_DATATYPE, 0, nullptr);
  type->owner = &datatype->binding;
  type->is_ground = true;
  datatype->binding.type = set_of(checker, type);
  for (size_t i = 1; i < node->count; i++) {
    struct symbol *constructor =
        declare_name(checker, site, datatype->unit, BINDING_CONSTRUCTOR, node->kids[i]->kids[0]);
    constructor->binding.declaration = node->kids[i];
    constructor->binding.datatype = &datatype->binding;
  }
}

static void declare_builtins(struct checker *checker, const struct site *site, struct node *node) {
  for (size_t i = 0; i < node->count; i++) {
    struct node *name = node->kids[i];
    enum builtin builtin = builtin_named(name->text);
    if (builtin == BUILTIN_TOTAL || builtin_availability(builtin) > AVAILABLE_DECLARED) {
      complain(checker, name->span, "there is no %s function '%s'",
               node->kind == NODE_EXTERN ? "external" : "transparent", name->text);
      struct symbol *unknown = declare_name(checker, site, nullptr, BINDING_VARIABLE, name);
      unknown->binding.type = fresh_type(checker);
      unknown->is_polymorphic = type_generalise(&checker->solver, unknown->binding.type);
      continue;
    }
    struct symbol *symbol = builtin_symbol(checker, builtin);
    name->binding = &symbol->binding;
    enter_symbol(checker, site, name->text, name->span, symbol);
  }
}

static void declare_timed(struct checker *checker, const struct site *site, struct node *node) {
  struct unit *unit = unit_new(checker, site, node);
  unit->section = ARENA_NEW(checker->arena, struct timing);
  unit->section->delay = node->kids[0];
  struct site inside = *site;
  inside.timing = unit->section;
  declare_all(checker, &inside, node->kids[1]);
}

static void declare(struct checker *checker, const struct site *site, struct node *node) {
  budget_descend(node->span);

  switch (node->kind) {
  case NODE_CHANNEL: declare_channels(checker, site, node); break;
  case NODE_DATATYPE: declare_datatype(checker, site, node); break;
  case NODE_SUBTYPE: declare_one(checker, site, node, BINDING_SUBTYPE); break;
  case NODE_NAMETYPE: declare_one(checker, site, node, BINDING_NAMETYPE); break;
  case NODE_FUNCTION: declare_one(checker, site, node, BINDING_FUNCTION); break;
  case NODE_TRANSPARENT:
  case NODE_EXTERN: declare_builtins(checker, site, node); break;
  case NODE_TIMED: declare_timed(checker, site, node); break;
  case NODE_INCLUDE: declare_all(checker, site, node); break;
  case NODE_MODULE:
  case NODE_INSTANCE: declare_module(checker, site, node); break;
  case NODE_ANNOTATION:
    VEC_PUSH(checker->arena, &checker->annotations, (struct annotation_site){node, *site});
    break;
  default: unit_new(checker, site, node);
  }
}

void declare_all(struct checker *checker, const struct site *site, const struct node *list) {
  for (size_t i = 0; i < list->count; i++) declare(checker, site, list->kids[i]);
}

static void attach_annotation(struct checker *checker, const struct annotation_site *annotation) {
  const struct node *names = annotation->node->kids[0];
  for (size_t i = 0; i < names->count; i++) {
    struct node *name = names->kids[i];
    struct symbol *symbol = find_at_site(checker, &annotation->site, name->text);
    if (!symbol || !symbol->unit) {
      complain(checker, name->span, "'%s' has a type annotation but no definition beside it",
               name->text);
    } else {
      symbol->annotation = annotation->node;
      name->binding = &symbol->binding;
    }
  }
}

void finish_declaring(struct checker *checker, const unit_vec *units, const struct node *let,
                      size_t first_annotation) {
  struct unit *outer_unit = checker->unit;
  struct scope *outer_scope = checker->scope;
  VEC_EACH (each, units) {
    struct unit *unit = *each;
    if (unit->node->kind != NODE_DEFINITION) continue;
    checker->unit = unit;
    checker->scope = unit->scope;
    struct site site = {unit->scope, let, unit->timing, unit->is_exported, nullptr};
    declare_pattern(checker, &site, unit);
  }
  checker->unit = outer_unit;
  checker->scope = outer_scope;
  for (size_t i = first_annotation; i < checker->annotations.count; i++)
    attach_annotation(checker, &checker->annotations.items[i]);
  checker->annotations.count = first_annotation;
}
