/* Terms that CSPm has no word for: selectors, and closures over local variables. Each becomes a
 * call of a definition that is made up here. */
#include "base/budget.h"
#include "data/error.h"
#include "emit/vocabulary.h"

#include <glib.h>

static struct binding *new_binding(struct arena *arena, enum binding_kind kind, const char *name) {
  struct binding *binding = ARENA_NEW(arena, struct binding);
  *binding = (struct binding){.kind = kind, .name = name_intern(name)};
  return binding;
}

struct entry *vocabulary_define(struct vocabulary *vocabulary, const char *name,
                                struct node *value) {
  struct arena *arena = vocabulary->arena;
  struct binding *binding = new_binding(arena, BINDING_VALUE, name);
  binding->declaration = TREE(arena, NODE_DEFINITION, tree_mention(arena, binding), value);
  return vocabulary_entry(vocabulary, binding);
}

static struct node *clause(struct arena *arena, struct node *pattern, struct node *body) {
  return TREE(arena, NODE_CLAUSE, TREE(arena, NODE_LIST, TREE(arena, NODE_LIST, pattern)), body);
}

static struct node *boolean(struct arena *arena, bool value) {
  struct node *node = tree_of(arena, NODE_BOOLEAN, 0, nullptr);
  node->number = value;
  return node;
}

/* What a selector takes apart, and the part that it gives. A test gives none. */
struct selection {
  const struct symbol *constructor; /* null for a tuple */
  size_t width, index;
};

static struct selection selection_of(term t) {
  if (term_kind(t) == TERM_PART)
    return (struct selection){nullptr, (size_t)term_small_value(term_kid(t, 2)),
                              (size_t)term_small_value(term_kid(t, 1))};
  const struct symbol *constructor = term_symbol(t);
  size_t index =
      term_kind(t) == TERM_IS ? constructor->arity : (size_t)term_small_value(term_kid(t, 1));
  return (struct selection){constructor, constructor->arity, index};
}

static const char *selector_name(struct arena *arena, struct selection selection) {
  if (!selection.constructor && selection.width == 2) return selection.index ? "second" : "first";
  if (!selection.constructor)
    return arena_format(arena, "part%zuof%zu", selection.index + 1, selection.width);
  const char *name = name_flatten(arena, selection.constructor->name);
  if (selection.index == selection.width) return arena_format(arena, "is_%s", name);
  if (selection.width == 1) return arena_format(arena, "from_%s", name);
  return arena_format(arena, "field%zu_%s", selection.index + 1, name);
}

static struct binding *make_selector(struct arena *arena, struct selection selection) {
  struct binding *binding = new_binding(arena, BINDING_FUNCTION, selector_name(arena, selection));
  struct node *name = tree_mention(arena, binding);
  struct node *variable = tree_variable(arena, "v");
  struct node *wildcard = tree_of(arena, NODE_WILDCARD, 0, nullptr);
  node_vec parts = {};
  if (selection.constructor)
    VEC_PUSH(arena, &parts, tree_mention(arena, selection.constructor->binding));
  for (size_t i = 0; i < selection.width; i++)
    VEC_PUSH(arena, &parts, i == selection.index ? variable : wildcard);
  struct node *pattern = selection.constructor
                             ? tree_dots(arena, parts)
                             : tree_of(arena, NODE_TUPLE, parts.count, parts.items);
  binding->declaration =
      selection.index < selection.width
          ? TREE(arena, NODE_FUNCTION, name, clause(arena, pattern, variable))
          : TREE(arena, NODE_FUNCTION, name, clause(arena, pattern, boolean(arena, true)),
                 clause(arena, wildcard, boolean(arena, false)));
  return binding;
}

static struct node *express_selection(struct arena *arena, term t, const struct naming *naming) {
  struct vocabulary *vocabulary = naming->data;
  struct selection selection = selection_of(t);
  const void *whole = selection.constructor ? (const void *)selection.constructor
                                            : term_small((int64_t)selection.width);
  const void *part = term_small((int64_t)selection.index);
  const struct binding *selector = map_get2(&vocabulary->helpers, whole, part);
  if (!selector) {
    selector = make_selector(vocabulary->arena, selection);
    map_put2(&vocabulary->helpers, whole, part, selector);
  }
  return TREE(arena, NODE_APPLY, tree_mention(arena, selector),
              term_express(arena, term_kid(t, 0), naming));
}

static node_vec express_all(struct arena *arena, size_t count, const term *terms,
                            const struct naming *naming) {
  node_vec nodes = {};
  for (size_t i = 0; i < count; i++) VEC_PUSH(arena, &nodes, term_express(arena, terms[i], naming));
  return nodes;
}

static const struct binding *lift_expression(struct vocabulary *vocabulary,
                                             const struct body *body) {
  const struct binding *known = map_get(&vocabulary->helpers, body);
  if (known) return known;
  enum node_kind kind = body->expression->kind;
  const char *what = kind == NODE_LAMBDA                            ? "function"
                     : kind == NODE_SET || kind == NODE_PRODUCTIONS ? "set"
                                                                    : "items";
  const char *name = body->owner ? arena_format(vocabulary->arena, "%s_%s", body->owner->name, what)
                                 : arena_format(vocabulary->arena, "the_%s", what);
  struct entry *entry = vocabulary_define(vocabulary, name, (struct node *)body->expression);
  entry->captures = body->captures;
  entry->capture_count = body->capture_count;
  map_put(&vocabulary->helpers, body, entry->binding);
  return entry->binding;
}

/* For people only: it takes no care that a value's names are not captured. */
static struct node *with_values(struct arena *arena, const struct node *node,
                                const struct body *body, node_vec values) {
  if (!node) return nullptr;
  budget_descend(node->span);
  for (size_t i = 0; node->binding && i < values.count; i++)
    if (body->captures[i] == node->binding) return values.items[i];
  struct node *copy = ARENA_COPY(arena, struct node, node, 1);
  copy->kids = ARENA_ARRAY(arena, struct node *, node->count);
  for (size_t i = 0; i < node->count; i++)
    copy->kids[i] = with_values(arena, node->kids[i], body, values);
  return copy;
}

/* In the curried groups that the definition has. */
static struct node *apply_groups(struct arena *arena, struct node *call, const struct node *groups,
                                 node_vec arguments, bool is_applied) {
  for (size_t i = 0, used = 0; i < groups->count; i++) {
    size_t width = groups->kids[i]->count;
    if (used + width > arguments.count || (used == arguments.count && !is_applied)) break;
    node_vec group = {.items = width ? arguments.items + used : nullptr, .count = width};
    call = tree_call(arena, call, group);
    used += width;
  }
  return call;
}

static struct node *express_closure(struct arena *arena, term t, const struct naming *naming) {
  struct vocabulary *vocabulary = naming->data;
  const struct body *body = term_body(t);
  if (body->function && body->capture_count == 0) return nullptr;
  bool is_script = vocabulary->purpose != FOR_DISPLAY;
  size_t given = term_count(t) - body->capture_count;
  if (given > body->argument_count && is_script)
    fail(FAILURE_INPUT, body->span, "the rest of this endless sequence cannot be put in a script");
  node_vec captured = express_all(arena, body->capture_count, term_kids(t), naming);
  node_vec arguments = express_all(arena, given, term_kids(t) + body->capture_count, naming);
  if (!body->function && !is_script)
    return tree_call_if_any(arena, with_values(arena, body->expression, body, captured), arguments);
  const struct binding *head = body->function ? body->function : lift_expression(vocabulary, body);
  struct node *call = tree_call_if_any(arena, tree_mention(arena, head), captured);
  if (head->kind != BINDING_FUNCTION) return tree_call_if_any(arena, call, arguments);
  return apply_groups(arena, call, head->declaration->kids[1]->kids[0], arguments,
                      term_kind(t) != TERM_FUNCTION);
}

/* The one constructor of a new datatype, whose name is the message. */
static const struct binding *fault_of(struct vocabulary *vocabulary, const char *message) {
  enum { LONGEST_NAME = 60 };
  struct arena *arena = vocabulary->arena;
  struct text words = {.arena = arena};
  for (const char *at = message; *at && words.length < LONGEST_NAME; at++) {
    if (!g_ascii_isalnum(*at)) continue;
    text_format(&words, "%s%c", at == message || !g_ascii_isalnum(at[-1]) ? "_" : "", *at);
  }
  const char *name = name_intern(arena_format(arena, "Error%s", text_string(&words)));
  struct binding *fault = map_get(&vocabulary->helpers, name);
  if (fault) return fault;
  fault = new_binding(arena, BINDING_CONSTRUCTOR, name);
  fault->declaration = TREE(arena, NODE_ALTERNATIVE, tree_mention(arena, fault));
  fault->datatype = new_binding(arena, BINDING_DATATYPE, "Fault");
  fault->datatype->declaration =
      TREE(arena, NODE_DATATYPE, tree_mention(arena, fault->datatype), fault->declaration);
  map_put(&vocabulary->helpers, name, fault);
  return fault;
}

static struct node *call_of_builtin(struct arena *arena, enum builtin builtin, struct node *value) {
  return TREE(arena, NODE_APPLY, tree_name(arena, name_intern(builtin_name(builtin))), value);
}

/* Some tools know no strings. If they can read the source, they can read its script too. */
static struct node *express_error(struct arena *arena, struct vocabulary *vocabulary, term error) {
  const struct binding *show =
      program_find(vocabulary->subject->program, builtin_name(BUILTIN_SHOW));
  if (vocabulary->purpose == FOR_DISPLAY || vocabulary->idiom->has_strings ||
      show->kind != BINDING_BUILTIN)
    return nullptr;
  struct node *fault = tree_mention(arena, fault_of(vocabulary, error_message(error)));
  return call_of_builtin(arena, BUILTIN_ERROR, call_of_builtin(arena, BUILTIN_SHOW, fault));
}

static struct node *express_special(struct arena *arena, term t, const struct naming *naming) {
  struct vocabulary *vocabulary = naming->data;
  switch (term_kind(t)) {
  case TERM_PARAMETER: return tree_mention(arena, map_get(&vocabulary->helpers, t));
  case TERM_IS:
  case TERM_FIELD:
  case TERM_PART: return express_selection(arena, t, naming);
  case TERM_FUNCTION:
  case TERM_RESIDUAL:
  case TERM_SUSPENDED:
  case TERM_CALL: return express_closure(arena, t, naming);
  case TERM_ERROR: return express_error(arena, vocabulary, t);
  default: return nullptr;
  }
}

static bool is_global(const char *name, void *data) {
  const struct vocabulary *vocabulary = data;
  return namer_has(&vocabulary->globals, name);
}

struct node *vocabulary_express(struct vocabulary *vocabulary, struct arena *arena, term t,
                                const char *const *variables, const char *const *chosen) {
  struct naming naming = {.variables = variables,
                          .chosen = chosen,
                          .special = express_special,
                          .is_taken = is_global,
                          .data = vocabulary};
  struct node *node = term_express(arena, t, &naming);
  idiom_apply(vocabulary->idiom, arena, node);
  return node;
}
