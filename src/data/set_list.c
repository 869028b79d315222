/* Listing the items of a description. */
#include "base/budget.h"
#include "data/arithmetic.h"
#include "data/error.h"
#include "data/express.h"
#include "data/logic.h"
#include "data/sequence.h"
#include "data/set_internal.h"
#include "data/substitute.h"

/* The values that `make` gives for each choice of one item from every set. */
struct product {
  size_t count;
  const term *sets;
  term (*make)(const struct product *product, const term *choice);
  term subject;
  struct term_list *out;
};

static void choose_from(const struct product *product, size_t position, term *choice) {
  budget_descend((struct span){});
  if (position == product->count) {
    list_push(product->out, product->make(product, choice));
    return;
  }
  term set = product->sets[position];
  for (size_t i = 0; i < term_count(set); i++) {
    choice[position] = term_kid(set, i);
    choose_from(product, position + 1, choice);
  }
}

/* Appends the values, or else the error that prevents that. */
static void enumerate_product(struct product product) {
  for (size_t i = 0; i < product.count; i++)
    if (set_count(product.sets[i]) == term_small(0)) return;
  struct term_list listed;
  list_start(&listed);
  term error = nullptr;
  for (size_t i = 0; i < product.count && !error; i++) {
    list_push(&listed, set_listed(product.sets[i]));
    if (term_is_error(listed.items[i])) error = listed.items[i];
  }
  if (error) {
    list_push(product.out, error);
  } else {
    list_reserve(&listed, 2 * product.count);
    product.sets = listed.items;
    choose_from(&product, 0, listed.items + product.count);
  }
  list_finish(&listed, nullptr);
}

static term make_tuple(const struct product *product, const term *choice) {
  return term_tuple(product->count, choice);
}

static term make_dotted(const struct product *product, const term *choice) {
  term value = choice[0];
  for (size_t i = 1; i < product->count; i++) value = dot(value, choice[i]);
  return value;
}

/* The subject is a prefix, and the choice has its remaining fields. */
static term make_completion(const struct product *product, const term *choice) {
  const struct symbol *symbol = term_symbol(product->subject);
  struct term_list fields;
  list_start(&fields);
  list_append(&fields, symbol->arity - product->count, term_kids(product->subject));
  list_append(&fields, product->count, choice);
  return list_finish(&fields, term_make_at(TERM_SYMBOL, symbol, fields.count, fields.items));
}

static void enumerate_prefixes(term set, struct term_list *out) {
  size_t count;
  const term *prefixes = prefixes_of(set, &count);
  for (size_t i = 0; i < count; i++) {
    struct term_list fields;
    list_start(&fields);
    prefix_remaining_sets(prefixes[i], &fields);
    enumerate_product(
        (struct product){fields.count, fields.items, make_completion, prefixes[i], out});
    list_finish(&fields, nullptr);
  }
}

static void enumerate_range(term range, struct term_list *out) {
  int64_t count = term_small_value(set_count(range));
  list_reserve(out, (size_t)count);
  for (int64_t i = 0; i < count; i++) {
    budget_poll();
    list_push(out, int_add(term_kid(range, 0), term_small(i)));
  }
}

/* Lists, in order, `chosen` and all ways to go on with keys from `first`. With `values` each key
 * has one of those, which makes a map; without, it makes a set. */
static void enumerate_selections(term keys, term values, size_t first, struct term_list *chosen,
                                 struct term_list *out) {
  budget_poll();
  list_push(out, term_make(values ? TERM_MAP : TERM_SET, 0, chosen->count, chosen->items));
  size_t before = chosen->count;
  for (size_t key = first; key < term_count(keys); key++) {
    for (size_t value = 0; value < (values ? term_count(values) : 1); value++) {
      list_push(chosen, term_kid(keys, key));
      if (values) list_push(chosen, term_kid(values, value));
      enumerate_selections(keys, values, key + 1, chosen, out);
      chosen->count = before;
    }
  }
}

static void enumerate_subsets_or_maps(term set, struct term_list *out) {
  bool only_empty = set_count(set) == term_small(1), is_map = term_count(set) == 2;
  term keys = only_empty ? set_empty() : set_listed(term_kid(set, 0));
  term values = !is_map ? nullptr : only_empty ? keys : set_listed(term_kid(set, 1));
  if (term_is_error(keys) || (values && term_is_error(values))) {
    list_push(out, term_is_error(keys) ? keys : values);
    return;
  }
  struct term_list chosen;
  list_start(&chosen);
  enumerate_selections(keys, values, 0, &chosen, out);
  list_finish(&chosen, nullptr);
}

/* A type whose fields depend on a parameter looks closed, but may be equal to any small set. */
static bool awaits_parameter(term t, void *need) {
  if (!set_is_description(t) || set_count(t) != COUNT_UNKNOWN) return false;
  term listed = set_listed(t);
  if (error_needed(listed)) *(term *)need = listed;
  return error_needed(listed) != nullptr;
}

/* The items are spelled out, but an infinite one may still equal another. */
static term set_of_spelled(size_t count, const term *items) {
  term set = set_of(count, items);
  if (term_kind(set) != TERM_ITEMS) return set;
  struct term_list kept, vague;
  list_start(&kept);
  list_start(&vague);
  term error = nullptr;
  for (size_t i = 0; i < term_count(set) && !error; i++) {
    term item = term_kid(set, i), same = TERM_FALSE;
    bool compares = term_is_vague(item) && !term_holds_code(item);
    if (compares && term_search(item, TERM_IS_DESCRIBED, awaits_parameter, (void *)&error)) break;
    for (size_t j = 0; compares && j < vague.count && same == TERM_FALSE; j++)
      same = term_equal(item, vague.items[j]);
    if (term_is_error(same)) error = same;
    if (same == TERM_TRUE) continue;
    list_push(&kept, item);
    if (compares) list_push(&vague, item);
  }
  list_finish(&vague, nullptr);
  return error ? list_finish(&kept, error) : list_build(&kept, set_of_sorted);
}

static term unlistable(term set) {
  return error_new("cannot list the items of %s, which may be infinite", term_brief(set));
}

static term enumerate_filtered(term set, term source, term other, bool wanted) {
  term listed = set_listed(source);
  if (term_is_error(listed)) return listed;
  term kept = set_filter(listed, other, wanted);
  return kept ? kept : unlistable(set);
}

static term enumerate_combination(term set) {
  term left = term_kid(set, 0), right = term_kid(set, 1);
  if (term_number(set) == BUILTIN_UNION) {
    term first = set_listed(left);
    return set_listed(set_union(first, set_listed(right)));
  }
  if (term_number(set) == BUILTIN_INTER) {
    if (set_size(right) < set_size(left)) return enumerate_filtered(set, right, left, true);
    return enumerate_filtered(set, left, right, true);
  }
  if (set_count(set) == term_small(0)) return set_empty();
  term obstacle, filled = is_prefix_set(set) ? prefixes_without_holes(set, &obstacle) : nullptr;
  if (filled) return set_listed(filled);
  if (set_count(left) == COUNT_INFINITE) return unlistable(set);
  return enumerate_filtered(set, left, right, false);
}

static void enumerate_builtin(term set, struct term_list *out) {
  if (term_number(set) == BUILTIN_SUBSETS || term_number(set) == BUILTIN_MAPS) {
    enumerate_subsets_or_maps(set, out);
  } else if (term_number(set) == BUILTIN_CHAR) {
    for (int64_t code = 0; code < term_small_value(set_count(set)); code++)
      list_push(out, term_make(TERM_CHAR, code, 0, nullptr));
  } else {
    bool only_empty = term_number(set) == BUILTIN_SEQUENCES && set_count(set) == term_small(1);
    list_push(out, only_empty ? TERM_EMPTY_SEQUENCE : unlistable(set));
  }
}

static term enumerate_description(term set, const void *) {
  if (term_kind(set) != TERM_ITEMS) {
    term count = set_count(set);
    if (count == COUNT_INFINITE)
      return error_new("cannot list the items of the infinite set %s", term_brief(set));
    if (count != COUNT_UNKNOWN && !count_is_within(count, LISTING_LIMIT)) collection_refuse(set);
  }
  if (set_is_combination(set)) return enumerate_combination(set);
  struct term_list items;
  list_start(&items);
  switch (term_kind(set)) {
  case TERM_ITEMS:
    for (size_t i = 0; i < term_count(set); i++)
      list_push(&items, term_spell_out(term_kid(set, i)));
    break;
  case TERM_RANGE: enumerate_range(set, &items); break;
  case TERM_DATATYPE:
  case TERM_PRODUCTIONS: enumerate_prefixes(set, &items); break;
  case TERM_TUPLES:
    enumerate_product((struct product){term_count(set), term_kids(set), make_tuple, set, &items});
    break;
  case TERM_DOTS:
    enumerate_product((struct product){term_count(set), term_kids(set), make_dotted, set, &items});
    break;
  case TERM_BUILTIN: enumerate_builtin(set, &items); break;
  default: list_push(&items, unlistable(set));
  }
  return list_build(&items, set_of_spelled);
}

term set_listed(term set) {
  if (term_kind(set) == TERM_SET || term_is_error(set)) return set;
  if (term_is_open(set)) return error_needs_value(set, "the items of a set");
  return answer_once(CACHE_LISTED, set, enumerate_description, nullptr);
}
