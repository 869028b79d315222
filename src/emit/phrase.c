/* Syntax in its final spelling: a copy in which no name captures another, and in which a name that
 * needs parameters or captured variables is applied to them. */
#include "base/budget.h"
#include "emit/vocabulary.h"

struct phrasing {
  struct vocabulary *vocabulary;
  struct arena *arena;
  const struct entry *owner; /* null for a term */
  struct namer locals;
  /* A captured variable's by its binding. Any other's by its name, so shadowing stays as it is. */
  struct map spellings;
  bool in_annotation;
};

void entry_add_parameters(struct arena *arena, const struct entry *entry, node_vec *out) {
  if (!entry) return;
  VEC_EACH (parameter, &entry->parameters)
    VEC_PUSH(arena, out, tree_name(arena, (*parameter)->spelling));
}

static struct node *phrase_local(struct phrasing *phrasing, const struct binding *binding) {
  const char *spelling = map_get(&phrasing->spellings, binding);
  if (!spelling) spelling = map_get(&phrasing->spellings, binding->name);
  if (!spelling) {
    spelling = namer_claim(&phrasing->locals, binding->name);
    map_put(&phrasing->spellings, binding->name, spelling);
  }
  return tree_name(phrasing->arena, spelling);
}

static node_vec captures_of(struct phrasing *phrasing, const struct entry *entry) {
  node_vec names = {};
  for (size_t i = 0; i < entry->capture_count; i++)
    VEC_PUSH(phrasing->arena, &names, phrase_local(phrasing, entry->captures[i]));
  return names;
}

/* A term brings the captured values itself. */
static struct node *phrase_name(struct phrasing *phrasing, const struct node *name) {
  struct arena *arena = phrasing->arena;
  if (phrasing->in_annotation && !name->binding) return tree_name(arena, name->text);
  const struct entry *entry = vocabulary_find(phrasing->vocabulary, phrasing->owner, name);
  if (!entry)
    return name->binding ? phrase_local(phrasing, name->binding) : tree_name(arena, name->text);
  if (phrasing->in_annotation || name->number == MENTION_AS_DECLARED ||
      binding_is_symbol(entry->binding) || entry->binding->kind == BINDING_PARAMETER)
    return tree_name(arena, entry->spelling);
  if (entry->values) entry = entry->values;
  node_vec parameters = {};
  entry_add_parameters(arena, entry, &parameters);
  struct node *call = tree_call_if_any(arena, tree_name(arena, entry->spelling), parameters);
  return phrasing->owner ? tree_call_if_any(arena, call, captures_of(phrasing, entry)) : call;
}

/* Its productions would be those of the wider type. */
static void refuse_widened(const struct phrasing *phrasing, const struct node *productions) {
  const struct node *items = productions->kids[0];
  for (size_t i = 0; i < items->count; i++) {
    const struct node *head = items->kids[i];
    while (head->kind == NODE_DOT) head = head->kids[0];
    const struct binding *symbol = head->binding;
    if (symbol && binding_is_symbol(symbol) && symbol->arity > 0 &&
        vocabulary_is_widened(phrasing->vocabulary, symbol))
      fail(FAILURE_INPUT, symbol->span,
           "the script would need {| %s |}, which depends on a parameter; give that a value",
           symbol->name);
  }
}

static struct node *phrase(struct phrasing *phrasing, const struct node *node) {
  if (!node) return nullptr;
  budget_descend(node->span);
  if (node->kind == NODE_NAME) return phrase_name(phrasing, node);
  if (node->kind == NODE_PRODUCTIONS) refuse_widened(phrasing, node);
  bool was_in_annotation = phrasing->in_annotation;
  phrasing->in_annotation |= node->kind == NODE_ANNOTATION;
  struct node *copy = ARENA_COPY(phrasing->arena, struct node, node, 1);
  copy->kids = ARENA_ARRAY(phrasing->arena, struct node *, node->count);
  for (size_t i = 0; i < node->count; i++) copy->kids[i] = phrase(phrasing, node->kids[i]);
  phrasing->in_annotation = was_in_annotation;
  return copy;
}

struct node *vocabulary_phrase(struct vocabulary *vocabulary, struct arena *arena, term t,
                               const char *const *variables, const char *const *chosen) {
  if (term_kind(t) == TERM_VARIABLE) return tree_name(arena, variables[term_number(t)]);
  struct node *node = vocabulary_express(vocabulary, arena, t, variables, chosen);
  if (vocabulary->purpose == FOR_DISPLAY) return node;
  return phrase(&(struct phrasing){.vocabulary = vocabulary, .arena = arena}, node);
}

/* The pattern with `variable` for the owner's name, and a wildcard for each of its other names. */
static struct node *single_out(struct phrasing *phrasing, const struct node *pattern,
                               struct node *variable) {
  if (!pattern) return nullptr;
  budget_descend(pattern->span);
  if (pattern->binding == phrasing->owner->binding) return variable;
  if (pattern->binding && pattern->binding->kind == BINDING_VALUE)
    return tree_of(phrasing->arena, NODE_WILDCARD, 0, nullptr);
  if (pattern->count == 0) return phrase(phrasing, pattern);
  struct node *copy = tree_of(phrasing->arena, pattern->kind, pattern->count, pattern->kids);
  for (size_t i = 0; i < copy->count; i++)
    copy->kids[i] = single_out(phrasing, copy->kids[i], variable);
  return copy;
}

static struct node *phrase_value(struct phrasing *phrasing, const struct node *definition) {
  struct arena *arena = phrasing->arena;
  struct node *value = phrase(phrasing, definition->kids[1]);
  if (definition->kids[0]->kind == NODE_NAME) return value;
  struct node *variable = tree_name(arena, namer_claim(&phrasing->locals, name_intern("v")));
  struct node *pattern = single_out(phrasing, definition->kids[0], variable);
  return TREE(arena, NODE_LET, TREE(arena, NODE_LIST, TREE(arena, NODE_DEFINITION, pattern, value)),
              variable);
}

static node_vec leading_groups(struct phrasing *phrasing) {
  struct arena *arena = phrasing->arena;
  node_vec groups = {};
  node_vec parameters = {};
  entry_add_parameters(arena, phrasing->owner, &parameters);
  node_vec captures = captures_of(phrasing, phrasing->owner);
  if (parameters.count > 0) VEC_PUSH(arena, &groups, tree_list(arena, parameters));
  if (captures.count > 0) VEC_PUSH(arena, &groups, tree_list(arena, captures));
  return groups;
}

static struct node *phrase_clause(struct phrasing *phrasing, const struct node *clause) {
  node_vec groups = leading_groups(phrasing);
  for (size_t i = 0; i < clause->kids[0]->count; i++)
    VEC_PUSH(phrasing->arena, &groups, phrase(phrasing, clause->kids[0]->kids[i]));
  return TREE(phrasing->arena, NODE_CLAUSE, tree_list(phrasing->arena, groups),
              phrase(phrasing, clause->kids[1]));
}

static struct node *phrase_definition(struct phrasing *phrasing, struct node *name) {
  struct arena *arena = phrasing->arena;
  node_vec groups = leading_groups(phrasing);
  struct node *value = phrase_value(phrasing, phrasing->owner->declaration);
  if (groups.count == 0) return TREE(arena, NODE_DEFINITION, name, value);
  return TREE(arena, NODE_FUNCTION, name,
              TREE(arena, NODE_CLAUSE, tree_list(arena, groups), value));
}

struct node *vocabulary_phrase_declaration(struct vocabulary *vocabulary, struct arena *arena,
                                           const struct entry *entry) {
  struct phrasing phrasing = {.vocabulary = vocabulary,
                              .arena = arena,
                              .owner = entry,
                              .locals = namer_new(arena, &vocabulary->globals),
                              .spellings.arena = arena};
  VEC_EACH (parameter, &entry->parameters) namer_take(&phrasing.locals, (*parameter)->spelling);
  for (size_t i = 0; i < entry->capture_count; i++)
    map_put(&phrasing.spellings, entry->captures[i],
            namer_claim(&phrasing.locals, entry->captures[i]->name));
  const struct node *declaration = entry->declaration;
  struct node *name = tree_name(arena, entry->spelling);
  if (declaration->kind == NODE_DEFINITION) return phrase_definition(&phrasing, name);
  struct node *copy = tree_of(arena, declaration->kind, declaration->count, declaration->kids);
  copy->kids[0] = declaration->kind == NODE_CHANNEL ? TREE(arena, NODE_LIST, name) : name;
  for (size_t i = 1; i < copy->count; i++)
    copy->kids[i] =
        (copy->kind == NODE_FUNCTION ? phrase_clause : phrase)(&phrasing, copy->kids[i]);
  return copy;
}
