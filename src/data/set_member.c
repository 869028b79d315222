/* Membership, as a truth value or as a short condition. */
#include "base/budget.h"
#include "data/arithmetic.h"
#include "data/error.h"
#include "data/logic.h"
#include "data/sequence.h"
#include "data/set_internal.h"

static bool lists_item(term set, term item) {
  size_t rank = sorted_rank(term_count(set), term_kids(set), 1, item);
  return rank < term_count(set) && term_kid(set, rank) == item;
}

static term equals_any(term item, size_t count, const term *items) {
  struct term_list ways;
  list_start(&ways);
  for (size_t i = 0; i < count; i++) {
    term way = term_holds_code(items[i]) ? term_bool(item == items[i]) : term_equal(item, items[i]);
    if (way != TERM_FALSE) list_push(&ways, way);
  }
  return list_build(&ways, logic_any);
}

static term lies_between(term item, term low, term high) {
  if (low == high) return int_equal(item, low);
  term above = int_at_most(low, item);
  return high ? logic_and(above, int_at_most(item, high)) : above;
}

/* Bounds for each run of consecutive integers. Null if there are many runs. */
static term in_listed_integers(term item, term set) {
  const term *items = term_kids(set);
  size_t count = term_count(set), runs = 0;
  if (set_is_contiguous(set)) return lies_between(item, items[0], items[count - 1]);
  term ways[SHORT_CONDITION];
  for (size_t first = 0, last = 0; first < count; first = ++last) {
    if (runs == SHORT_CONDITION) return nullptr;
    while (last + 1 < count && items[last + 1] == int_add(items[last], term_small(1))) last++;
    ways[runs++] = lies_between(item, items[first], items[last]);
  }
  return logic_any(runs, ways);
}

/* Sorted closed prefixes of one symbol, which agree on the fields that have been passed. */
struct rows {
  const term *items;
  size_t count;
};

static term field_among(term value, term declared, struct term_list *keys) {
  term set = list_build(keys, set_productions);
  bool is_full =
      term_is_open(value) && !term_is_open(declared) && set_subset(declared, set) == TERM_TRUE;
  return is_full ? TERM_TRUE : set_member(value, set);
}

static term match_rows(term item, struct rows rows, size_t field);

/* Appends each value that the rows have in this field, and the condition on the fields after it. */
static void split_rows(term item, struct rows rows, size_t field, struct term_list *pairs) {
  term value = term_kid(item, field);
  for (size_t first = 0, end = 1; first < rows.count; first = end++) {
    term key = term_kid(rows.items[first], field);
    while (end < rows.count && term_kid(rows.items[end], field) == key) end++;
    if (!term_is_open(value) && !term_is_vague(value) && !prefix_begins(key, value)) continue;
    term rest = match_rows(item, (struct rows){rows.items + first, end - first}, field + 1);
    if (rest != TERM_FALSE) list_append(pairs, 2, (term[]){key, rest});
  }
}

/* Values of a field that leave the same condition on the later fields are tested together, and not
 * at all if they are all that the field can have. */
static term match_rows(term item, struct rows rows, size_t field) {
  if (term_count(rows.items[0]) <= field) return TERM_TRUE;
  budget_descend((struct span){});
  struct term_list pairs, ways;
  list_start(&pairs);
  list_start(&ways);
  split_rows(item, rows, field, &pairs);
  term declared = symbol_field(term_symbol(item), field);
  while (pairs.count > 0) {
    budget_poll();
    term rest = pairs.items[1];
    struct term_list keys;
    list_start(&keys);
    size_t left = 0;
    for (size_t i = 0; i < pairs.count; i += 2) {
      if (pairs.items[i + 1] == rest) {
        list_push(&keys, pairs.items[i]);
        continue;
      }
      pairs.items[left++] = pairs.items[i];
      pairs.items[left++] = pairs.items[i + 1];
    }
    pairs.count = left;
    list_push(&ways, logic_and(field_among(term_kid(item, field), declared, &keys), rest));
  }
  list_finish(&pairs, nullptr);
  return list_build(&ways, logic_any);
}

/* `set` is a TERM_SET or a closed TERM_PRODUCTIONS. */
static term symbol_in_prefixes(term item, term set) {
  term known = prefix_closed_part(item);
  if (prefixes_cover(set, known)) return TERM_TRUE;
  size_t first = sorted_rank(term_count(set), term_kids(set), 1, known), end = first;
  while (end < term_count(set) && prefix_begins(known, term_kid(set, end))) end++;
  if (end == first) return TERM_FALSE;
  return match_rows(item, (struct rows){term_kids(set) + first, end - first}, term_count(known));
}

static term begins_with_any(term item, term productions) {
  struct arena *arena = arena_new(term_store_arena());
  term_vec ways = {}, rest = {};
  for (size_t i = 0; i < term_count(productions); i++) {
    rest.count = 0;
    VEC_PUSH(arena, &ways, dot_match_prefix(arena, item, term_kid(productions, i), &rest));
  }
  term condition = logic_any(ways.count, ways.items);
  arena_free(arena);
  return condition;
}

static term in_productions(term item, term set) {
  if (term_is_open(set) || term_kind(item) != TERM_SYMBOL || !dot_is_complete(item))
    return begins_with_any(item, set);
  return term_is_open(item) ? symbol_in_prefixes(item, set) : term_bool(prefixes_cover(set, item));
}

static term in_listed(term item, term set) {
  if (!term_is_open(item)) {
    item = term_spell_out(item);
    if (lists_item(set, item)) return TERM_TRUE;
    return term_is_vague(item) ? equals_any(item, term_count(set), term_kids(set)) : TERM_FALSE;
  }
  if (term_count(set) == 0) return TERM_FALSE;
  if (set_is_whole(set)) return TERM_TRUE;
  if (term_kind(item) == TERM_SYMBOL && set_is_plain(set) && dot_is_complete(item))
    return symbol_in_prefixes(item, set);
  if (term_kind(term_kid(set, 0)) == TERM_INT) return in_listed_integers(item, set);
  bool is_short = term_count(set) <= SHORT_CONDITION || term_has(item, TERM_IS_STRUCTURAL);
  return is_short ? equals_any(item, term_count(set), term_kids(set)) : nullptr;
}

static term in_items(term item, term set) {
  if (!term_is_open(set)) return set_member(item, set_listed(set));
  struct term_list closed, open;
  list_start(&closed);
  list_start(&open);
  for (size_t i = 0; i < term_count(set); i++)
    list_push(term_is_open(term_kid(set, i)) ? &open : &closed, term_kid(set, i));
  term among_closed = set_member(item, list_build(&closed, set_of));
  return list_finish(&open, logic_or(among_closed, equals_any(item, open.count, open.items)));
}

static term in_product(term item, term set) {
  size_t count = term_count(set);
  const struct symbol *constructor = term_kind(set) == TERM_DOTS ? dots_constructor(set) : nullptr;
  if (term_kind(set) == TERM_DOTS && !constructor &&
      (term_kind(item) != TERM_DOT || term_count(item) != count))
    return term_is_open(item) ? nullptr : TERM_FALSE;
  term condition = constructor ? dot_is(item, constructor) : TERM_TRUE;
  for (size_t i = constructor ? 1 : 0; i < count && condition != TERM_FALSE; i++) {
    term part = constructor                   ? dot_field(item, constructor, i - 1)
                : term_kind(set) == TERM_DOTS ? term_kid(item, i)
                                              : term_tuple_part(item, i, count);
    condition = logic_and(condition, set_member(part, term_kid(set, i)));
  }
  return condition;
}

static term in_sequences(term item, term set) {
  budget_descend((struct span){});
  struct term_list conditions;
  list_start(&conditions);
  term rest = sequence_gather(item, &conditions);
  for (size_t i = 0; i < conditions.count; i++)
    conditions.items[i] = set_member(conditions.items[i], term_kid(set, 0));
  if (term_kind(rest) == TERM_APPEND) {
    list_push(&conditions, STAY(BUILTIN_MEMBER, term_kid(rest, 0), set));
    list_push(&conditions, in_sequences(term_kid(rest, 1), set));
  } else if (rest != TERM_EMPTY_SEQUENCE) {
    list_push(&conditions, STAY(BUILTIN_MEMBER, rest, set));
  }
  return list_build(&conditions, logic_all);
}

static term in_maps(term item, term set) {
  if (term_kind(item) != TERM_MAP) return nullptr;
  struct term_list conditions;
  list_start(&conditions);
  for (size_t i = 0; i < term_count(item); i++)
    list_push(&conditions, set_member(term_kid(item, i), term_kid(set, i % 2)));
  return list_build(&conditions, logic_all);
}

static term in_combination(term item, term set) {
  term in_left = set_member(item, term_kid(set, 0));
  bool is_union = term_number(set) == BUILTIN_UNION;
  if (in_left == term_bool(is_union)) return in_left;
  term in_right = set_member(item, term_kid(set, 1));
  if (is_union) return logic_or(in_left, in_right);
  return logic_and(in_left, term_number(set) == BUILTIN_DIFF ? logic_not(in_right) : in_right);
}

static term in_builtin(term item, term set) {
  if (set_is_combination(set)) return in_combination(item, set);
  if (set_is_whole(set)) return TERM_TRUE;
  switch (term_number(set)) {
  case BUILTIN_SEQUENCES: return in_sequences(item, set);
  case BUILTIN_SUBSETS: return set_subset(item, term_kid(set, 0));
  case BUILTIN_MAPS: return in_maps(item, set);
  case BUILTIN_TO_SET: return sequence_contains(term_kid(set, 0), item);
  default: return nullptr;
  }
}

/* Null if there is no shorter way to say it. */
static term membership(term item, term set) {
  switch (term_kind(set)) {
  case TERM_SET: return in_listed(item, set);
  case TERM_ITEMS: return in_items(item, set);
  case TERM_RANGE:
    return lies_between(item, term_kid(set, 0), term_count(set) == 2 ? term_kid(set, 1) : nullptr);
  case TERM_DATATYPE: return TERM_TRUE;
  case TERM_PRODUCTIONS: return in_productions(item, set);
  case TERM_TUPLES:
  case TERM_DOTS: return in_product(item, set);
  case TERM_BUILTIN: return in_builtin(item, set);
  case TERM_IF:
    return term_if(term_kid(set, 0), set_member(item, term_kid(set, 1)),
                   set_member(item, term_kid(set, 2)));
  default: return nullptr;
  }
}

term set_member(term item, term set) {
  if (term_kind(set) == TERM_SET && term_is_canonical(item))
    return term_bool(lists_item(set, item));
  if (term_has(item, TERM_IS_LAZY)) item = term_force(item);
  term condition = strict_error(item);
  if (condition) return condition;
  budget_descend((struct span){});
  condition = membership(item, set);
  return condition ? condition : STAY(BUILTIN_MEMBER, item, set);
}
