/* Tuples, sequences, sets, maps and dotted values. */
#include "base/budget.h"
#include "base/text.h"
#include "data/arithmetic.h"
#include "data/express_internal.h"
#include "data/set_internal.h"

enum { SHORTEST_SET_RANGE = 3, SHORTEST_INTERVAL = 6 };

static struct node *enclose(struct expresser *expresser, enum node_kind kind, size_t count,
                            const term *items) {
  return MAKE_NODE(expresser, kind, express_each(expresser, count, items), nullptr);
}

/* `high` may be null. */
static struct node *express_range(struct expresser *expresser, enum node_kind kind, term low,
                                  term high) {
  struct node *first = express(expresser, low);
  struct node *range =
      MAKE_NODE(expresser, NODE_RANGE, first, high ? express(expresser, high) : nullptr);
  return MAKE_NODE(expresser, kind, MAKE_NODE(expresser, NODE_LIST, range), nullptr);
}

/* Null unless all are characters that a string can hold. */
static struct node *express_string(struct expresser *expresser, const term_vec *items) {
  struct text text = {.arena = expresser->arena};
  VEC_EACH (item, items) {
    if (term_kind(*item) != TERM_CHAR || term_number(*item) == 0) return nullptr;
    text_add_character(&text, (uint32_t)term_number(*item));
  }
  return make_string(expresser, text_string(&text));
}

static bool counts_upwards(const term_vec *items) {
  for (size_t i = 1; i < items->count; i++)
    if (term_kind(items->items[i - 1]) != TERM_INT ||
        items->items[i] != int_add(items->items[i - 1], term_small(1)))
      return false;
  return true;
}

static struct node *express_cells(struct expresser *expresser, const term_vec *items) {
  struct node *string = express_string(expresser, items);
  if (string) return string;
  if (!expresser->naming.spell_out && items->count >= SHORTEST_INTERVAL && counts_upwards(items))
    return express_range(expresser, NODE_SEQUENCE, items->items[0], items->items[items->count - 1]);
  return enclose(expresser, NODE_SEQUENCE, items->count, items->items);
}

static struct node *express_sequence(struct expresser *expresser, term sequence) {
  struct node *chain = nullptr;
  term rest = sequence;
  while (rest != TERM_EMPTY_SEQUENCE) {
    budget_poll();
    bool has_spine = term_kind(rest) == TERM_CONS || term_kind(rest) == TERM_APPEND;
    if (chain && (!has_spine || express_is_shared(expresser, rest) || expresser->nodes_left == 0))
      return MAKE_NODE(expresser, NODE_CONCAT, chain, express(expresser, rest));
    if (term_kind(rest) == TERM_APPEND) {
      chain = make_chain(expresser, NODE_CONCAT, chain, express(expresser, term_kid(rest, 0)));
      rest = term_kid(rest, 1);
      continue;
    }
    term_vec items = {};
    do {
      VEC_PUSH(expresser->arena, &items, term_kid(rest, 0));
      rest = term_kid(rest, 1);
    } while (term_kind(rest) == TERM_CONS && !express_is_shared(expresser, rest));
    chain = make_chain(expresser, NODE_CONCAT, chain, express_cells(expresser, &items));
  }
  return chain ? chain : enclose(expresser, NODE_SEQUENCE, 0, nullptr);
}

static struct node *express_datatype(struct expresser *expresser, const struct datatype *datatype) {
  return make_name(expresser, datatype->name, datatype->binding);
}

static struct node *express_listed(struct expresser *expresser, term set) {
  size_t count = term_count(set);
  if (!expresser->naming.spell_out && count > 1) {
    term first = term_kid(set, 0);
    if (count >= SHORTEST_SET_RANGE && set_is_contiguous(set))
      return express_range(expresser, NODE_SET, first, term_kid(set, count - 1));
    if (term_kind(first) == TERM_BOOL)
      return make_builtin_call(expresser, BUILTIN_BOOL, 0, nullptr);
    if (set_is_whole(set)) return express_datatype(expresser, term_symbol(first)->datatype);
  }
  return enclose(expresser, NODE_SET, count, term_kids(set));
}

/* `parts` is a NODE_LIST that is not empty. Dots inside its items are opened, as grouping is
 * irrelevant. */
static struct node *join_by_dots(struct expresser *expresser, const struct node *parts) {
  node_vec flat = {};
  for (size_t i = 0; i < parts->count; i++)
    node_dotted_parts(expresser->arena, parts->kids[i], &flat);
  struct node *joined = flat.items[--flat.count];
  for (size_t i = flat.count; i-- > 0;)
    joined = MAKE_NODE(expresser, NODE_DOT, flat.items[i], joined);
  return joined;
}

static struct node *apply_symbol(struct expresser *expresser, const struct symbol *symbol,
                                 const struct node *fields) {
  struct node *name = make_name(expresser, symbol->name, symbol->binding);
  return join_by_dots(expresser, make_call(expresser, name, fields));
}

/* `{(a, b) | a <- A, b <- B}`, since a product of sets can be written only in a declaration. */
static struct node *express_product(struct expresser *expresser, term product) {
  struct node *generators = express_each(expresser, term_count(product), term_kids(product));
  struct node *parts = make_node(expresser, NODE_TUPLE, generators->count, generators->kids);
  size_t first = term_kind(product) == TERM_DOTS && dots_constructor(product) ? 1 : 0;
  if (first == 1) parts->kids[0] = express(expresser, term_kid(term_kid(product, 0), 0));
  for (size_t i = first; i < generators->count; i++) {
    struct node *binder = make_binder(expresser);
    parts->kids[i] = make_mention(expresser, binder);
    generators->kids[i] = MAKE_NODE(expresser, NODE_GENERATOR, binder, generators->kids[i]);
  }
  if (term_kind(product) == TERM_DOTS) parts = join_by_dots(expresser, parts);
  return MAKE_NODE(
      expresser, NODE_SET, MAKE_NODE(expresser, NODE_LIST, parts),
      make_node(expresser, NODE_LIST, generators->count - first, generators->kids + first));
}

static struct node *express_map(struct expresser *expresser, term map) {
  node_vec pairs = {};
  bool is_last = false;
  for (size_t i = 0; i < term_count(map) && !is_last; i += 2) {
    is_last = expresser->nodes_left == 0;
    VEC_PUSH(expresser->arena, &pairs,
             make_operation(expresser, NODE_PAIR, term_kid(map, i), term_kid(map, i + 1)));
  }
  return make_node(expresser, NODE_MAP, pairs.count, pairs.items);
}

/* `(\ (_, v) @ v)(tuple)`, or `(\ C._.v @ v)(value)`. */
static struct node *express_selection(struct expresser *expresser, term t) {
  const struct symbol *constructor = term_kind(t) == TERM_FIELD ? term_symbol(t) : nullptr;
  int64_t width = constructor ? constructor->arity : term_small_value(term_kid(t, 2));
  struct node *binder = make_binder(expresser);
  node_vec parts = {};
  for (int64_t i = 0; i < width; i++)
    VEC_PUSH(expresser->arena, &parts,
             term_small(i) == term_kid(t, 1) ? binder
                                             : make_node(expresser, NODE_WILDCARD, 0, nullptr));
  struct node *pattern = make_node(expresser, NODE_TUPLE, parts.count, parts.items);
  if (constructor) pattern = apply_symbol(expresser, constructor, pattern);
  struct node *lambda = MAKE_NODE(expresser, NODE_LAMBDA, MAKE_NODE(expresser, NODE_LIST, pattern),
                                  make_mention(expresser, binder));
  return MAKE_NODE(expresser, NODE_APPLY, lambda, express(expresser, term_kid(t, 0)));
}

static struct node *express_is(struct expresser *expresser, term t) {
  term made = term_make(TERM_PRODUCTIONS, 0, 1, (term[]){symbol_term(term_symbol(t))});
  return make_builtin_call(expresser, BUILTIN_MEMBER, 2, (term[]){term_kid(t, 0), made});
}

struct node *express_collection(struct expresser *expresser, term t) {
  size_t count = term_count(t);
  const term *kids = term_kids(t);
  switch (term_kind(t)) {
  case TERM_TUPLE: {
    struct node *items = express_each(expresser, count, kids);
    items->kind = NODE_TUPLE;
    return items;
  }
  case TERM_NIL:
  case TERM_CONS:
  case TERM_APPEND: return express_sequence(expresser, t);
  case TERM_INTERVAL:
  case TERM_RANGE:
    return express_range(expresser, term_kind(t) == TERM_RANGE ? NODE_SET : NODE_SEQUENCE, kids[0],
                         count == 2 ? kids[1] : nullptr);
  case TERM_SET: return express_listed(expresser, t);
  case TERM_ITEMS: return enclose(expresser, NODE_SET, count, kids);
  case TERM_DATATYPE: return express_datatype(expresser, term_pointer(t));
  case TERM_PRODUCTIONS: return enclose(expresser, NODE_PRODUCTIONS, count, kids);
  case TERM_TUPLES:
  case TERM_DOTS: return express_product(expresser, t);
  case TERM_MAP: return express_map(expresser, t);
  case TERM_SYMBOL:
    return apply_symbol(expresser, term_symbol(t), express_each(expresser, count, kids));
  case TERM_DOT: return join_by_dots(expresser, express_each(expresser, count, kids));
  case TERM_IS: return express_is(expresser, t);
  case TERM_FIELD:
  case TERM_PART: return express_selection(expresser, t);
  case TERM_BUILTIN:
    if (term_number(t) == BUILTIN_LENGTH)
      return MAKE_NODE(expresser, NODE_LENGTH, express(expresser, kids[0]));
    return make_builtin_call(expresser, (enum builtin)term_number(t), count, kids);
  default: return nullptr;
  }
}
