/* Modules. An instance is a copy of its module's declarations, with a definition for each
 * parameter. */
#include "base/budget.h"
#include "base/failure.h"
#include "types/checker.h"

enum { MOST_MODULES = 100000, MOST_MODULE_DEPTH = 100 };

/* Instances of modules that hold instances multiply, and each level lengthens all names within. */
static void limit_modules(const struct checker *checker, const struct scope *home,
                          struct span span) {
  if (checker->modules.count == MOST_MODULES)
    fail(FAILURE_INPUT, span, "the script has more modules and instances than the limit of %d",
         MOST_MODULES);
  size_t depth = 0;
  for (; home; home = home->creator) depth += home->module != nullptr;
  if (depth == MOST_MODULE_DEPTH)
    fail(FAILURE_INPUT, span, "modules are nested more deeply than the limit of %d",
         MOST_MODULE_DEPTH);
}

static size_t parameter_count(const struct node *module) {
  return module->kids[1] ? module->kids[1]->count : 0;
}

static struct scope *open_members(struct checker *checker, const struct symbol *symbol,
                                  const struct module *definition) {
  struct scope *members = scope_new(checker->arena, definition->home);
  members->creator = symbol->module->home;
  members->module = definition->node;
  members->prefix = arena_format(checker->arena, "%s::", symbol->binding.name);
  members->is_template = members->creator->is_template || definition->home->is_template;
  return members;
}

/* Without `arguments` the parameters are definitions with no value. */
static void declare_members(struct checker *checker, const struct symbol *symbol,
                            struct scope *members, const struct node *module,
                            struct node *const *arguments) {
  struct site site = {members, nullptr, symbol->binding.timing, false, &checker->units};
  for (size_t i = 0; i < parameter_count(module); i++) {
    struct node *kids[] = {module->kids[1]->kids[i], arguments ? arguments[i] : nullptr};
    struct node *definition = node_new(checker->arena, NODE_DEFINITION, kids[0]->span, 2, kids);
    unit_new(checker, &site, definition)->argument_scope = members->creator;
  }
  declare_all(checker, &site, module->kids[2]);
  site.is_exported = true;
  declare_all(checker, &site, module->kids[3]);
}

void declare_module(struct checker *checker, const struct site *site, struct node *node) {
  limit_modules(checker, site->scope, node->kids[0]->span);
  struct symbol *symbol = declare_name(checker, site, nullptr, BINDING_VALUE, node->kids[0]);
  struct module *module = ARENA_NEW(checker->arena, struct module);
  *module = (struct module){.node = node, .home = site->scope};
  symbol->module = module;
  VEC_PUSH(checker->arena, &checker->modules, symbol);
  if (node->kind == NODE_INSTANCE || parameter_count(node) > 0) return;
  module->members = open_members(checker, symbol, module);
  declare_members(checker, symbol, module->members, node, nullptr);
}

/* Copies of one module are told by their place in the text. */
static bool stands_in_copy_of(const struct scope *scope, const struct node *module) {
  for (; scope; scope = scope->creator)
    if (scope->module && scope->module->span.source == module->span.source &&
        scope->module->span.start == module->span.start)
      return true;
  return false;
}

static bool can_instantiate(struct checker *checker, const struct module *instance,
                            const struct symbol *target) {
  const struct node *name = instance->node->kids[1];
  const struct node *module = target->module->node;
  size_t given = instance->node->count - 2;
  if (module->kind == NODE_INSTANCE)
    complain(checker, name->span, "expected a module, found the instance '%s'", name->text);
  else if (given != parameter_count(module))
    complain(checker, name->span, "the module '%s' takes %zu argument%s, found %zu", name->text,
             parameter_count(module), plural(parameter_count(module)), given);
  else if (stands_in_copy_of(instance->home, module))
    complain(checker, name->span, "the module '%s' contains an instance of itself", name->text);
  else
    return true;
  return false;
}

void expand_instance(struct checker *checker, struct symbol *instance) {
  struct module *module = instance->module;
  if (module->is_expanded) return;
  module->is_expanded = true;
  budget_descend(module->node->span);
  struct scope *outer = checker->scope;
  checker->scope = module->home;
  struct symbol *target = find_module(checker, module->node->kids[1]);
  checker->scope = outer;
  if (!target || !can_instantiate(checker, module, target)) return;
  target->module->is_instantiated = true;
  module->members = open_members(checker, instance, target->module);
  declare_members(checker, target, module->members,
                  node_clone(checker->arena, target->module->node), module->node->kids + 2);
}

static void expand_template(struct checker *checker, struct symbol *symbol) {
  struct module *module = symbol->module;
  if (module->node->kind != NODE_MODULE || module->members || module->is_instantiated) return;
  struct scope *members = open_members(checker, symbol, module);
  members->is_template = true;
  declare_members(checker, symbol, members, node_clone(checker->arena, module->node), nullptr);
}

void expand_modules(struct checker *checker) {
  size_t instances_done = 0;
  for (size_t done = 0; done < checker->modules.count; done++) {
    while (instances_done < checker->modules.count) {
      struct symbol *symbol = checker->modules.items[instances_done++];
      if (symbol->module->node->kind == NODE_INSTANCE) expand_instance(checker, symbol);
    }
    expand_template(checker, checker->modules.items[done]);
  }
}
