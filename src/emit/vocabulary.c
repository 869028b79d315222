/* Finding what is needed, and spelling it. */
#include "emit/vocabulary.h"

#include "base/budget.h"
#include "data/references.h"

#include <string.h>

static bool is_type(const struct binding *binding) {
  return binding_is_symbol(binding) || binding->kind == BINDING_DATATYPE;
}

/* A module's functions may be private, so they are copied even beside their source. */
static bool is_given(const struct vocabulary *vocabulary, const struct binding *binding) {
  if (vocabulary->purpose != FOR_BESIDE) return vocabulary->purpose == FOR_DISPLAY;
  if (binding->is_local || !binding->span.source || binding->kind == BINDING_PARAMETER)
    return false;
  return is_type(binding) || !strchr(binding->name, ':');
}

static struct entry *add_entry(struct vocabulary *vocabulary, const void *key,
                               const struct binding *binding) {
  struct entry *entry = ARENA_NEW(vocabulary->arena, struct entry);
  entry->binding = binding;
  map_put(&vocabulary->entries, key, entry);
  if (binding) VEC_PUSH(vocabulary->arena, &vocabulary->named, entry);
  return entry;
}

/* The script's `Events` must not take in the channel for internal steps, and must keep those that
 * nothing else mentions. */
static struct entry *define_events(struct vocabulary *vocabulary) {
  struct arena *arena = vocabulary->arena;
  node_vec channels = {};
  VEC_EACH (global, &vocabulary->subject->program->globals)
    if ((*global)->kind == BINDING_CHANNEL)
      VEC_PUSH(arena, &channels, tree_mention(arena, *global));
  enum node_kind kind = channels.count > 0 ? NODE_PRODUCTIONS : NODE_SET;
  return vocabulary_define(vocabulary, "AllEvents",
                           TREE(arena, kind, tree_list(arena, channels), nullptr));
}

struct entry *vocabulary_builtin(struct vocabulary *vocabulary, enum builtin builtin) {
  const char *name = name_intern(builtin_name(builtin));
  struct entry *entry = map_get(&vocabulary->entries, name);
  if (entry) return entry;
  if (builtin == BUILTIN_EVENTS && vocabulary->purpose != FOR_DISPLAY) {
    entry = define_events(vocabulary);
    map_put(&vocabulary->entries, name, entry);
    return entry;
  }
  struct binding *binding = ARENA_NEW(vocabulary->arena, struct binding);
  *binding = (struct binding){.kind = BINDING_BUILTIN, .name = name, .builtin = builtin};
  return add_entry(vocabulary, name, binding);
}

struct entry *vocabulary_entry(struct vocabulary *vocabulary, const struct binding *binding) {
  if (binding->kind == BINDING_BUILTIN) return vocabulary_builtin(vocabulary, binding->builtin);
  struct entry *entry = map_get(&vocabulary->entries, binding);
  if (entry) return entry;
  entry = add_entry(vocabulary, binding, binding);
  if (is_given(vocabulary, binding)) return entry;
  if (binding->kind == BINDING_CONSTRUCTOR)
    vocabulary_note_use(vocabulary, entry, vocabulary_entry(vocabulary, binding->datatype));
  else
    entry->declaration = binding->declaration;
  if (binding->is_local) {
    capture_vec captures = local_definition_captures(vocabulary->subject->evaluator, binding);
    entry->captures = captures.items;
    entry->capture_count = captures.count;
  }
  return entry;
}

struct vocabulary *vocabulary_new(struct arena *arena, const struct subject *subject,
                                  enum purpose purpose) {
  struct vocabulary *vocabulary = ARENA_NEW(arena, struct vocabulary);
  *vocabulary = (struct vocabulary){.arena = arena,
                                    .subject = subject,
                                    .purpose = purpose,
                                    .idiom = idiom_of_program(arena, subject->program),
                                    .entries.arena = arena,
                                    .helpers.arena = arena,
                                    .inner.arena = arena,
                                    .globals = namer_new(arena, nullptr)};
  VEC_EACH (parameter, &subject->parameters) {
    VEC_PUSH(arena, &vocabulary->parameters, vocabulary_entry(vocabulary, *parameter));
    map_put(&vocabulary->helpers, evaluate_binding(subject->evaluator, *parameter), *parameter);
  }
  return vocabulary;
}

static bool is_local_to(const struct vocabulary *vocabulary, const struct entry *owner,
                        const struct binding *binding) {
  if (!binding->is_local) return false;
  if (binding->kind == BINDING_VARIABLE) return true;
  if (!owner) return false;
  for (size_t i = 0; i < owner->capture_count; i++)
    if (owner->captures[i] == binding) return true;
  return map_get2(&vocabulary->inner, owner, binding->declaration) != nullptr;
}

struct entry *vocabulary_find(struct vocabulary *vocabulary, const struct entry *owner,
                              const struct node *name) {
  if (!name->binding) return map_get(&vocabulary->entries, name->text);
  if (is_local_to(vocabulary, owner, name->binding)) return nullptr;
  return vocabulary_entry(vocabulary, name->binding);
}

void vocabulary_note_use(struct vocabulary *vocabulary, struct entry *user, struct entry *used) {
  if (user && vocabulary->parameters.count > 0) VEC_PUSH(vocabulary->arena, &used->users, user);
}

/* In a term, a name with no binding is a variable or a built-in. */
static void survey_name(struct vocabulary *vocabulary, struct entry *user,
                        const struct node *name) {
  for (enum builtin builtin = 0; !name->binding && builtin < BUILTIN_TOTAL; builtin++)
    if (strcmp(builtin_name(builtin), name->text) == 0) vocabulary_builtin(vocabulary, builtin);
  struct entry *used = vocabulary_find(vocabulary, user, name);
  if (used && used != user) vocabulary_note_use(vocabulary, user, used);
}

static void note_inner(struct vocabulary *vocabulary, struct entry *user, const struct node *let) {
  node_vec definitions = {};
  let_definitions(vocabulary->arena, let->kids[0], &definitions);
  VEC_EACH (definition, &definitions) map_put2(&vocabulary->inner, user, *definition, let);
}

static void survey_annotation(struct vocabulary *vocabulary, const struct node *node) {
  budget_descend(node->span);
  if (node->binding && !node->binding->is_local) vocabulary_entry(vocabulary, node->binding);
  for (size_t i = 0; i < node->count; i++) survey_annotation(vocabulary, node->kids[i]);
}

void vocabulary_survey(struct vocabulary *vocabulary, struct entry *user, const struct node *node) {
  if (!node) return;
  budget_descend(node->span);
  if (node->kind == NODE_ANNOTATION) {
    survey_annotation(vocabulary, node);
    return;
  }
  if (node->kind == NODE_NAME) survey_name(vocabulary, user, node);
  if (node->kind == NODE_LET && user && user->binding) note_inner(vocabulary, user, node);
  for (size_t i = 0; i < node->count; i++) vocabulary_survey(vocabulary, user, node->kids[i]);
}

void vocabulary_survey_term(struct vocabulary *vocabulary, struct entry *user, term t) {
  enum term_kind kind = term_kind(t);
  if (kind == TERM_INT || kind == TERM_BOOL || kind == TERM_VARIABLE || kind == TERM_CHOSEN) return;
  struct entry *entry = map_get(&vocabulary->entries, t);
  if (!entry) {
    struct arena *scratch = arena_new(vocabulary->arena);
    entry = add_entry(vocabulary, t, nullptr);
    vocabulary_survey(vocabulary, entry,
                      vocabulary_express(vocabulary, scratch, t, nullptr, nullptr));
    arena_free(scratch);
  }
  vocabulary_note_use(vocabulary, user, entry);
}

/* The other names of a pattern definition are not needed, but its constructors are. */
static void survey_pattern(struct vocabulary *vocabulary, const struct node *pattern) {
  if (!pattern) return;
  budget_descend(pattern->span);
  if (pattern->binding && binding_is_symbol(pattern->binding))
    vocabulary_entry(vocabulary, pattern->binding);
  for (size_t i = 0; i < pattern->count; i++) survey_pattern(vocabulary, pattern->kids[i]);
}

static void survey_declarations(struct vocabulary *vocabulary) {
  while (vocabulary->surveyed < vocabulary->named.count) {
    struct entry *entry = vocabulary->named.items[vocabulary->surveyed++];
    const struct node *declaration = entry->declaration;
    if (!declaration) continue;
    if (declaration->kind == NODE_DEFINITION) survey_pattern(vocabulary, declaration->kids[0]);
    for (size_t i = 1; i < declaration->count; i++)
      vocabulary_survey(vocabulary, entry, declaration->kids[i]);
  }
}

/* A channel or a constructor is widened instead, so its users need nothing. */
static void spread(struct arena *arena, struct entry *parameter) {
  entry_vec pending = {};
  VEC_PUSH(arena, &pending, parameter);
  while (pending.count > 0) {
    budget_poll();
    struct entry *entry = pending.items[--pending.count];
    entry_vec *known = &entry->parameters;
    if (known->count > 0 && known->items[known->count - 1] == parameter) continue;
    VEC_PUSH(arena, known, parameter);
    if (entry->binding && binding_is_symbol(entry->binding)) continue;
    VEC_APPEND(arena, &pending, &entry->users);
  }
}

/* Who gets a name first. Events keep theirs, since they are what is observed. */
enum rank { RANK_FIXED, RANK_BUILTIN, RANK_DECLARED, RANK_MADE_UP, RANK_PARAMETER };

static enum rank rank_of(const struct vocabulary *vocabulary, const struct binding *binding) {
  if (binding->kind == BINDING_PARAMETER) return RANK_PARAMETER;
  if (is_given(vocabulary, binding)) return RANK_FIXED;
  if (binding->kind == BINDING_BUILTIN) return RANK_BUILTIN;
  if (binding->is_local || !binding->span.source || strchr(binding->name, ':')) return RANK_MADE_UP;
  return binding_is_symbol(binding) ? RANK_FIXED : RANK_DECLARED;
}

static void spell(struct vocabulary *vocabulary, struct namer *namer, enum rank rank) {
  VEC_EACH (each, &vocabulary->named) {
    struct entry *entry = *each;
    const struct binding *binding = entry->binding;
    if (rank_of(vocabulary, binding) != rank) continue;
    entry->spelling = binding->name;
    if (is_given(vocabulary, binding))
      namer_take(namer, binding->name);
    else
      entry->spelling = namer_claim(namer, name_flatten(vocabulary->arena, binding->name));
  }
}

const char *vocabulary_settle(struct vocabulary *vocabulary, const char *wanted) {
  survey_declarations(vocabulary);
  VEC_EACH (parameter, &vocabulary->parameters) spread(vocabulary->arena, *parameter);
  for (size_t i = 0, count = vocabulary->named.count; i < count; i++)
    vocabulary_widen(vocabulary, vocabulary->named.items[i]);
  survey_declarations(vocabulary);
  struct namer *globals = &vocabulary->globals;
  spell(vocabulary, globals, RANK_FIXED);
  if (vocabulary->purpose == FOR_BESIDE)
    VEC_EACH (global, &vocabulary->subject->program->globals) namer_take(globals, (*global)->name);
  const char *name = wanted ? namer_claim(globals, name_intern(wanted)) : nullptr;
  for (enum rank rank = RANK_BUILTIN; rank < RANK_PARAMETER; rank++)
    spell(vocabulary, globals, rank);
  struct namer parameters = namer_new(vocabulary->arena, globals);
  spell(vocabulary, &parameters, RANK_PARAMETER);
  return name;
}

static void take_local_names(struct namer *names, struct map *seen, const struct node *node) {
  if (!node || !map_add(seen, node)) return;
  budget_descend(node->span);
  if (node->binding && node->binding->is_local) namer_take(names, node->binding->name);
  for (size_t i = 0; i < node->count; i++) take_local_names(names, seen, node->kids[i]);
}

/* A new channel would turn a variable of the same name, in a pattern of the source, into itself. */
static void take_names_of_source(struct namer *names, const struct vocabulary *vocabulary) {
  const struct program *program = vocabulary->subject->program;
  struct map seen = {.arena = arena_new(vocabulary->arena)};
  VEC_EACH (global, &program->globals) take_local_names(names, &seen, (*global)->declaration);
  VEC_EACH (assertion, &program->assertions) take_local_names(names, &seen, *assertion);
  VEC_EACH (print, &program->prints) take_local_names(names, &seen, *print);
  arena_free(seen.arena);
}

const char *vocabulary_claim(struct vocabulary *vocabulary, const char *wanted) {
  struct namer names = namer_new(vocabulary->arena, &vocabulary->globals);
  VEC_EACH (parameter, &vocabulary->parameters) namer_take(&names, (*parameter)->spelling);
  if (vocabulary->purpose == FOR_BESIDE) take_names_of_source(&names, vocabulary);
  const char *name = namer_claim(&names, name_intern(wanted));
  namer_take(&vocabulary->globals, name);
  return name;
}
