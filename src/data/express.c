/* Names, sharing and conditions. */
#include "base/budget.h"
#include "base/text.h"
#include "data/error.h"
#include "data/express_internal.h"
#include "data/sequence.h"
#include "data/set_internal.h"
#include "syntax/print.h"

#include <glib.h>
#include <inttypes.h>
#include <string.h>

enum {
  WORTH_A_NAME = 12, /* nodes of a subexpression that is used more than once */
  BRIEF_NODES = 60,
  BRIEF_CHARACTERS = 100,
};

struct usage {
  size_t uses;
  size_t weight; /* its nodes as a tree, up to WORTH_A_NAME */
  struct node *name;
};

/* The whole expression, or the condition of a TERM_EXISTS. */
struct let_scope {
  struct let_scope *outer;
  struct map usages;
  node_vec definitions;
  int64_t bound_number;
  struct node *bound_name;
};

struct node *make_node(struct expresser *expresser, enum node_kind kind, size_t count,
                       struct node *const *kids) {
  return node_new(expresser->arena, kind, (struct span){}, count, kids);
}

struct node *make_name(struct expresser *expresser, const char *name,
                       const struct binding *binding) {
  struct node *node = make_node(expresser, NODE_NAME, 0, nullptr);
  node->text = name_intern(name);
  node->binding = (struct binding *)binding;
  return node;
}

struct node *make_string(struct expresser *expresser, const char *text) {
  struct node *node = make_name(expresser, text, nullptr);
  node->kind = NODE_STRING;
  return node;
}

struct node *make_operation(struct expresser *expresser, enum node_kind kind, term left,
                            term right) {
  struct node *first = express(expresser, left);
  return MAKE_NODE(expresser, kind, first, express(expresser, right));
}

struct node *make_chain(struct expresser *expresser, enum node_kind kind, struct node *left,
                        struct node *right) {
  return left ? MAKE_NODE(expresser, kind, left, right) : right;
}

struct node *make_call(struct expresser *expresser, struct node *function,
                       const struct node *arguments) {
  node_vec kids = {};
  VEC_PUSH(expresser->arena, &kids, function);
  for (size_t i = 0; i < arguments->count; i++)
    VEC_PUSH(expresser->arena, &kids, arguments->kids[i]);
  return make_node(expresser, NODE_APPLY, kids.count, kids.items);
}

struct node *make_builtin_call(struct expresser *expresser, enum builtin builtin, size_t count,
                               const term *arguments) {
  struct node *call = make_name(expresser, builtin_name(builtin), nullptr);
  bool is_curried =
      builtin == BUILTIN_RELATIONAL_IMAGE || builtin == BUILTIN_RELATIONAL_INVERSE_IMAGE;
  size_t group = is_curried ? 1 : count;
  for (size_t i = 0; i < count; i += group)
    call = make_call(expresser, call, express_each(expresser, group, arguments + i));
  return call;
}

struct node *make_binder(struct expresser *expresser) {
  struct node *binder = make_name(expresser, "_", nullptr);
  binder->number = (int64_t)expresser->binders.count;
  VEC_PUSH(expresser->arena, &expresser->binders, binder);
  return binder;
}

struct node *make_mention(struct expresser *expresser, struct node *binder) {
  struct node *mention = make_name(expresser, "_", nullptr);
  mention->number = binder->number;
  VEC_PUSH(expresser->arena, &expresser->mentions, mention);
  return mention;
}

static void collect_names(const struct node *node, struct map *names) {
  if (!node) return;
  budget_descend(node->span);
  if (node->kind == NODE_NAME) map_put(names, node->text, node);
  for (size_t i = 0; i < node->count; i++) collect_names(node->kids[i], names);
}

/* The prime keeps them apart from the script's channels even where `is_taken` is missing. */
static void name_binders(struct expresser *expresser, const struct node *whole) {
  if (expresser->binders.count == 0) return;
  const struct naming *naming = &expresser->naming;
  struct map used = {.arena = expresser->arena};
  collect_names(whole, &used);
  size_t serial = 0;
  VEC_EACH (binder, &expresser->binders) {
    const char *name;
    do name = name_intern(arena_format(expresser->arena, "v%zu'", ++serial));
    while (map_get(&used, name) || (naming->is_taken && naming->is_taken(name, naming->data)));
    (*binder)->text = name;
    (*binder)->number = 0;
  }
  VEC_EACH (mention, &expresser->mentions) {
    (*mention)->text = expresser->binders.items[(*mention)->number]->text;
    (*mention)->number = 0;
  }
}

/* Counts a use of `t`, and returns its weight. */
static size_t count_use(struct let_scope *scope, term t) {
  if (term_count(t) == 0 || term_is_error(t)) return 1;
  struct usage *usage = map_get(&scope->usages, t);
  if (!usage) {
    budget_descend((struct span){});
    usage = ARENA_NEW(scope->usages.arena, struct usage);
    map_put(&scope->usages, t, usage);
    size_t weight = term_kind(t) == TERM_EXISTS ? WORTH_A_NAME : 1;
    size_t visible = term_kind(t) == TERM_EXISTS ? 1 : term_count(t);
    for (size_t i = 0; i < visible; i++) weight += count_use(scope, term_kid(t, i));
    bool is_range = term_kind(t) == TERM_SET && set_is_contiguous(t);
    usage->weight = is_range ? 3 : MIN(weight, WORTH_A_NAME);
  }
  usage->uses++;
  return usage->weight;
}

static struct usage *shared_usage(const struct let_scope *scope, term t) {
  struct usage *usage = map_get(&scope->usages, t);
  return usage && usage->uses > 1 && usage->weight == WORTH_A_NAME ? usage : nullptr;
}

static struct node *express_in_scope(struct expresser *expresser, struct let_scope *scope, term t) {
  scope->outer = expresser->scope;
  scope->usages.arena = expresser->arena;
  if (!expresser->naming.spell_out && expresser->nodes_left > BRIEF_NODES) count_use(scope, t);
  expresser->scope = scope;
  struct node *body = express(expresser, t);
  expresser->scope = scope->outer;
  if (scope->definitions.count == 0) return body;
  return MAKE_NODE(
      expresser, NODE_LET,
      make_node(expresser, NODE_LIST, scope->definitions.count, scope->definitions.items), body);
}

/* `{true | v <- set, condition} != {}` */
static struct node *express_exists(struct expresser *expresser, term t) {
  struct node *set = express(expresser, term_kid(t, 0));
  struct let_scope scope = {.bound_number = term_number(t), .bound_name = make_binder(expresser)};
  struct node *condition = express_in_scope(expresser, &scope, term_kid(t, 1));
  struct node *statements = MAKE_NODE(
      expresser, NODE_LIST, MAKE_NODE(expresser, NODE_GENERATOR, scope.bound_name, set), condition);
  struct node *witnesses =
      MAKE_NODE(expresser, NODE_SET, express_each(expresser, 1, (term[]){TERM_TRUE}), statements);
  struct node *none = MAKE_NODE(expresser, NODE_SET, express_each(expresser, 0, nullptr), nullptr);
  return MAKE_NODE(expresser, NODE_UNEQUAL, witnesses, none);
}

static struct node *express_variable(struct expresser *expresser, term t, const char *const *names,
                                     const char *stem) {
  const char *name = names ? names[term_number(t)] : nullptr;
  if (!name) name = arena_format(expresser->arena, "%s%" PRId64, stem, term_number(t));
  return make_name(expresser, name, nullptr);
}

static struct node *express_bound(struct expresser *expresser, term t) {
  for (const struct let_scope *scope = expresser->scope; scope; scope = scope->outer)
    if (scope->bound_name && scope->bound_number == term_number(t))
      return make_mention(expresser, scope->bound_name);
  return express_variable(expresser, t, nullptr, "z");
}

static struct node *express_literal(struct expresser *expresser, enum node_kind kind, term t) {
  struct node *node = make_node(expresser, kind, 0, nullptr);
  node->number = term_number(t);
  return node;
}

static struct node *express_negation(struct expresser *expresser, term operand) {
  struct node *node = express(expresser, operand);
  if (node->kind != NODE_EQUAL && node->kind != NODE_UNEQUAL)
    return MAKE_NODE(expresser, NODE_NOT, node);
  return make_node(expresser, node->kind == NODE_EQUAL ? NODE_UNEQUAL : NODE_EQUAL, 2, node->kids);
}

struct node *express_chain(struct expresser *expresser, enum node_kind kind, term t) {
  struct node *operands = express_each(expresser, term_count(t), term_kids(t)), *chain = nullptr;
  for (size_t i = 0; i < operands->count; i++)
    chain = make_chain(expresser, kind, chain, operands->kids[i]);
  return chain;
}

static struct node *express_kids(struct expresser *expresser, enum node_kind kind, term t) {
  struct node *kids[] = {express(expresser, term_kid(t, 0)), nullptr, nullptr};
  for (size_t i = 1; i < term_count(t); i++) kids[i] = express(expresser, term_kid(t, i));
  return make_node(expresser, kind, term_count(t), kids);
}

static struct node *express_by_kind(struct expresser *expresser, term t) {
  switch (term_kind(t)) {
  case TERM_BOOL: return express_literal(expresser, NODE_BOOLEAN, t);
  case TERM_CHAR: return express_literal(expresser, NODE_CHAR, t);
  case TERM_PARAMETER: return make_name(expresser, term_parameter_name(t), nullptr);
  case TERM_VARIABLE: return express_variable(expresser, t, expresser->naming.variables, "x");
  case TERM_CHOSEN: return express_variable(expresser, t, expresser->naming.chosen, "y");
  case TERM_BOUND: return express_bound(expresser, t);
  case TERM_EQUAL: {
    bool flip = !term_is_open(term_kid(t, 0));
    return make_operation(expresser, NODE_EQUAL, term_kid(t, flip), term_kid(t, !flip));
  }
  case TERM_ORDERED: return express_kids(expresser, term_number(t) ? NODE_LESS : NODE_AT_MOST, t);
  case TERM_NOT: return express_negation(expresser, term_kid(t, 0));
  case TERM_AND: return express_chain(expresser, NODE_AND, t);
  case TERM_OR: return express_chain(expresser, NODE_OR, t);
  case TERM_IF: return express_kids(expresser, NODE_IF, t);
  case TERM_EXISTS: return express_exists(expresser, t);
  case TERM_NAME: return make_name(expresser, term_pointer(t), nullptr);
  case TERM_ERROR:
    return MAKE_NODE(expresser, NODE_APPLY, make_builtin_call(expresser, BUILTIN_ERROR, 0, nullptr),
                     make_string(expresser, error_message(t)));
  default: break;
  }
  struct node *node = express_arithmetic(expresser, t);
  if (!node) node = express_collection(expresser, t);
  return node ? node : express_closure_or_process(expresser, t);
}

static struct node *express_unshared(struct expresser *expresser, term t) {
  const struct naming *naming = &expresser->naming;
  struct node *node = naming->special ? naming->special(expresser->arena, t, naming) : nullptr;
  return node ? node : express_by_kind(expresser, t);
}

struct node *express(struct expresser *expresser, term t) {
  if (expresser->nodes_left == 0) return make_name(expresser, "...", nullptr);
  expresser->nodes_left--;
  budget_descend((struct span){});
  struct let_scope *scope = expresser->scope;
  struct usage *usage = shared_usage(scope, t);
  if (!usage) return express_unshared(expresser, t);
  if (!usage->name) {
    struct node *value = express_unshared(expresser, t);
    if (value->count == 0) return value;
    usage->name = make_binder(expresser);
    VEC_PUSH(expresser->arena, &scope->definitions,
             MAKE_NODE(expresser, NODE_DEFINITION, usage->name, value));
  }
  return make_mention(expresser, usage->name);
}

bool express_is_shared(const struct expresser *expresser, term t) {
  return shared_usage(expresser->scope, t) != nullptr;
}

struct node *express_each(struct expresser *expresser, size_t count, const term *terms) {
  node_vec nodes = {};
  for (size_t i = 0; i < count; i++) {
    bool is_last = expresser->nodes_left == 0;
    VEC_PUSH(expresser->arena, &nodes, express(expresser, terms[i]));
    if (is_last) break;
  }
  return make_node(expresser, NODE_LIST, nodes.count, nodes.items);
}

static struct node *express_whole(struct arena *arena, term t, const struct naming *naming,
                                  size_t most_nodes) {
  struct expresser expresser = {.arena = arena, .nodes_left = most_nodes};
  if (naming) expresser.naming = *naming;
  expresser.naming.expresser = &expresser;
  if (expresser.naming.spell_out) t = term_spell_out(t);
  struct node *whole = express_in_scope(&expresser, &(struct let_scope){}, t);
  name_binders(&expresser, whole);
  return whole;
}

struct node *term_express(struct arena *arena, term t, const struct naming *naming) {
  if (naming && naming->expresser) return express(naming->expresser, t);
  return express_whole(arena, t, naming, SIZE_MAX);
}

static const char *node_text(struct arena *arena, const struct node *node) {
  struct text text = {.arena = arena};
  print_node(&text, node, nullptr);
  return text_string(&text);
}

const char *term_text(struct arena *arena, term t, const struct naming *naming) {
  return node_text(arena, express_whole(arena, t, naming, SIZE_MAX));
}

const char *term_brief(term t) {
  static thread_local char recent[8][sizeof(gunichar) * BRIEF_CHARACTERS + sizeof "..."];
  static thread_local size_t turn;
  struct arena *arena = arena_new(term_store_arena());
  const char *text = node_text(arena, express_whole(arena, t, nullptr, BRIEF_NODES));
  char *brief = recent[turn++ % COUNT_OF(recent)];
  g_utf8_strncpy(brief, text, BRIEF_CHARACTERS);
  if (strlen(brief) < strlen(text)) g_strlcat(brief, "...", sizeof recent[0]);
  arena_free(arena);
  return brief;
}
