/* Entering names and finding them. Local names share one table, with a log to undo them by. */
#include "types/checker.h"

#include <string.h>

struct scope *scope_new(struct arena *arena, struct scope *parent) {
  struct scope *scope = ARENA_NEW(arena, struct scope);
  *scope = (struct scope){.parent = parent, .prefix = "", .names.arena = arena};
  if (parent) {
    scope->registry = parent->registry;
  } else {
    scope->registry = ARENA_NEW(arena, struct registry);
    scope->registry->assertion_parameters.arena = arena;
  }
  return scope;
}

struct symbol *symbol_new(struct checker *checker, enum binding_kind kind, const char *word,
                          struct span span) {
  struct symbol *symbol = ARENA_NEW(checker->arena, struct symbol);
  symbol->word = word;
  symbol->binding = (struct binding){
      .kind = kind, .name = word, .span = span, .number = checker->registry->next_number++};
  return symbol;
}

struct symbol *find_at_site(struct checker *checker, const struct site *site, const char *word) {
  if (!site->let) return map_get(&site->scope->names, word);
  struct symbol *symbol = map_get(&checker->locals, word);
  return symbol && symbol->binder == site->let ? symbol : nullptr;
}

static void complain_twice(struct checker *checker, struct span span, const struct symbol *earlier,
                           const struct symbol *later) {
  bool are_clauses =
      earlier->binding.kind == BINDING_FUNCTION && later->binding.kind == BINDING_FUNCTION;
  complain(checker, span, "'%s' is %s twice%s", later->word,
           later->binding.kind == BINDING_VARIABLE ? "bound" : "defined",
           are_clauses ? "; the clauses of a function must stand together" : "");
  if (earlier->binding.span.source) remark(checker, earlier->binding.span, "the other is here");
}

void enter_symbol(struct checker *checker, const struct site *site, const char *word,
                  struct span span, struct symbol *symbol) {
  struct symbol *earlier = find_at_site(checker, site, word);
  if (earlier) {
    if (earlier != symbol) complain_twice(checker, span, earlier, symbol);
  } else if (site->let) {
    VEC_PUSH(checker->arena, &checker->shadows,
             (struct shadow){word, map_get(&checker->locals, word)});
    map_put(&checker->locals, word, symbol);
  } else {
    map_put(&site->scope->names, word, symbol);
    VEC_PUSH(checker->arena, &site->scope->symbols, symbol);
  }
}

void leave_locals(struct checker *checker, size_t mark) {
  while (checker->shadows.count > mark) {
    struct shadow shadow = checker->shadows.items[--checker->shadows.count];
    map_put(&checker->locals, shadow.word, shadow.hidden);
  }
}

struct symbol *find_word(struct checker *checker, const char *word) {
  struct symbol *symbol = map_get(&checker->locals, word);
  if (!symbol && checker->parameters)
    VEC_EACH (parameter, checker->parameters)
      if ((*parameter)->name == word) return symbol_of(*parameter);
  for (const struct scope *scope = checker->scope; scope && !symbol; scope = scope->parent)
    symbol = map_get(&scope->names, word);
  return symbol;
}

bool is_qualified(const char *name) { return strchr(name, ':') != nullptr; }

static struct symbol *find_outer_module(struct checker *checker, const char *word,
                                        struct span span) {
  for (const struct scope *scope = checker->scope; scope; scope = scope->parent) {
    struct symbol *symbol = map_get(&scope->names, word);
    if (symbol && symbol->module) return symbol;
  }
  if (find_word(checker, word))
    complain(checker, span, "'%s' is not a module", word);
  else
    complain_undefined(checker, span, word, nullptr);
  return nullptr;
}

static bool stands_within(const struct checker *checker, const struct scope *members) {
  const struct scope *scope = checker->scope;
  while (scope && scope != members) scope = scope->parent;
  return scope != nullptr;
}

static struct scope *members_of(struct checker *checker, struct symbol *symbol, struct span span) {
  const struct module *module = symbol->module;
  if (!module) {
    complain(checker, span, "'%s' is not a module", symbol->binding.name);
    return nullptr;
  }
  if (module->node->kind == NODE_INSTANCE) {
    expand_instance(checker, symbol);
    /* Otherwise the instance has been complained of. */
    if (!module->members && checker->problems.count == 0)
      complain(checker, span, "the instance '%s' is defined by itself", symbol->binding.name);
    return module->members;
  }
  if (module->members) return module->members;
  for (struct scope *scope = checker->scope; scope; scope = scope->parent)
    if (scope->module == module->node) return scope;
  complain(checker, span, "the module '%s' has parameters, so it is used through an instance",
           symbol->binding.name);
  return nullptr;
}

static struct symbol *find_member(struct checker *checker, struct symbol *module, const char *word,
                                  struct span span) {
  const struct scope *members = members_of(checker, module, span);
  if (!members) return nullptr;
  struct symbol *symbol = map_get(&members->names, word);
  if (!symbol) {
    complain_undefined(checker, span, word, members);
  } else if (!symbol->is_exported && symbol->binding.kind != BINDING_BUILTIN &&
             !stands_within(checker, members) && !checker->sees_private) {
    complain(checker, span, "the module '%s' does not export '%s'", module->binding.name, word);
    remark(checker, symbol->binding.span, "it is declared here, before 'exports'");
  }
  if (symbol && module->module->node->kind == NODE_INSTANCE)
    add_dependency(checker, symbol->unit, DEPENDS_THROUGH_INSTANCE, span);
  return symbol;
}

/* Every word but the last names a module, and so does a lone one. */
static struct symbol *follow_path(struct checker *checker, const struct node *name) {
  struct symbol *symbol = nullptr;
  for (const char *rest = name->text;; rest += strlen("::")) {
    size_t length = strcspn(rest, ":");
    const char *word = name_intern_bytes(rest, length);
    symbol = symbol ? find_member(checker, symbol, word, name->span)
                    : find_outer_module(checker, word, name->span);
    rest += length;
    if (!symbol || !*rest) return symbol;
  }
}

struct symbol *find_module(struct checker *checker, const struct node *name) {
  struct symbol *symbol = follow_path(checker, name);
  if (!symbol || symbol->module) return symbol;
  complain(checker, name->span, "'%s' is not a module", name->text);
  return nullptr;
}

/* `timed_priority` needs only `tock`, so a process that is named outside the script may use it. */
static const struct timing *timing_for(struct checker *checker, enum builtin builtin) {
  if (checker->timing || builtin != BUILTIN_TIMED_PRIORITY || !checker->parameters)
    return checker->timing;
  struct binding *tock = find_clock(checker);
  return tock ? ARENA_COPY(checker->arena, struct timing, &(struct timing){.tock = tock}, 1)
              : nullptr;
}

struct binding *find_clock(struct checker *checker) {
  struct symbol *tock = find_word(checker, name_intern("tock"));
  bool fits =
      tock && tock->binding.kind == BINDING_CHANNEL && tock->binding.declaration->count == 1;
  return fits ? &tock->binding : nullptr;
}

static struct symbol *find_builtin(struct checker *checker, const char *word) {
  enum builtin builtin = builtin_named(word);
  if (builtin == BUILTIN_TOTAL) return nullptr;
  enum availability availability = builtin_availability(builtin);
  if (availability == AVAILABLE_ALWAYS) return builtin_symbol(checker, builtin);
  const struct timing *timing = timing_for(checker, builtin);
  if (availability != AVAILABLE_TIMED || !timing) return nullptr;
  struct symbol *timed =
      ARENA_COPY(checker->arena, struct symbol, builtin_symbol(checker, builtin), 1);
  timed->binding.number = checker->registry->next_number++;
  timed->binding.timing = timing;
  return timed;
}

struct symbol *find_name(struct checker *checker, const struct node *name) {
  struct symbol *symbol = find_word(checker, name->text);
  if (!symbol && is_qualified(name->text)) {
    symbol = follow_path(checker, name);
    if (!symbol) return nullptr;
  }
  if (!symbol) symbol = find_builtin(checker, name->text);
  if (!symbol && checker->adds_parameters) symbol = add_parameter(checker, name->text, name->span);
  if (!symbol) complain_undefined(checker, name->span, name->text, nullptr);
  if (!symbol || !symbol->module) return symbol;
  complain(checker, name->span, "expected a value, found the module '%s'", name->text);
  return nullptr;
}

void add_dependency(struct checker *checker, struct unit *target, enum dependency_kind kind,
                    struct span span) {
  struct unit *source = checker->unit;
  if (!source || !target || target->is_checked) return;
  const struct dependency *last = source->dependencies.count
                                      ? &source->dependencies.items[source->dependencies.count - 1]
                                      : nullptr;
  if (last && last->target == target && last->kind >= kind) return;
  VEC_PUSH(checker->arena, &source->dependencies, (struct dependency){target, kind, span});
}

void use_symbol(struct checker *checker, struct node *name, struct symbol *symbol) {
  if (!symbol) {
    if (checker->unit) checker->unit->is_faulty = true;
    return;
  }
  name->binding = &symbol->binding;
  add_dependency(checker, symbol->unit, DEPENDS_ON_VALUE, name->span);
}
