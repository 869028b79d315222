#include "data/finite_map.h"

#include "base/budget.h"
#include "data/collection.h"
#include "data/error.h"
#include "data/express.h"
#include "data/logic.h"
#include "data/sequence.h"
#include "data/set.h"

static size_t pair_count_of(term map) { return term_count(map) / 2; }

/* The key with its one term, or the error in it or in the map. */
static term settle_key(term map, term key) { return term_is_error(map) ? map : strict_value(key); }

static bool is_decided(term map, term key) {
  return term_kind(map) == TERM_MAP && !term_is_open(key);
}

/* Whether the map has the closed key. `index` is where that is, or would go, among the kids. */
static bool find_key(term map, term key, size_t *index) {
  for (*index = 0; term_is_vague(key) && *index < term_count(map); *index += 2)
    if (!term_holds_code(key) && term_equal(key, term_kid(map, *index)) == TERM_TRUE) return true;
  *index = 2 * sorted_rank(pair_count_of(map), term_kids(map), 2, key);
  return *index < term_count(map) && term_kid(map, *index) == key;
}

static term map_of_sorted(size_t count, const term *items) {
  term needed = error_first_needing(count, items);
  return needed ? needed : term_make(TERM_MAP, 0, count, items);
}

/* Without the key, or with this value for it. */
static term replace_pair(term map, term key, term value) {
  size_t index;
  bool found = find_key(map, key, &index);
  size_t after = found ? index + 2 : index;
  struct term_list items;
  list_start(&items);
  list_append(&items, index, term_kids(map));
  if (value) list_append(&items, 2, (term[]){found ? term_kid(map, index) : key, value});
  list_append(&items, term_count(map) - after, term_kids(map) + after);
  return list_build(&items, map_of_sorted);
}

static term keys_of(term map) {
  struct term_list keys;
  list_start(&keys);
  for (size_t i = 0; i < term_count(map); i += 2) list_push(&keys, term_kid(map, i));
  return list_build(&keys, set_of);
}

term finite_map_member(term map, term key) {
  key = settle_key(map, key);
  if (term_is_error(key)) return key;
  size_t index;
  if (is_decided(map, key)) return term_bool(find_key(map, key, &index));
  if (term_kind(map) == TERM_MAP) return set_member(key, keys_of(map));
  bool is_update = term_is_builtin(map, BUILTIN_MAP_UPDATE);
  if (!is_update && !term_is_builtin(map, BUILTIN_MAP_DELETE))
    return STAY(BUILTIN_MAP_MEMBER, map, key);
  budget_descend((struct span){});
  term same = term_equal(key, term_kid(map, 1)), before = finite_map_member(term_kid(map, 0), key);
  return is_update ? logic_or(same, before) : logic_and(logic_not(same), before);
}

term finite_map_lookup(term map, term key) {
  key = settle_key(map, key);
  if (term_is_error(key)) return key;
  while (term_is_builtin(map, BUILTIN_MAP_UPDATE)) {
    term same = term_equal(key, term_kid(map, 1));
    if (same == TERM_TRUE) return term_kid(map, 2);
    if (same != TERM_FALSE) break;
    map = term_kid(map, 0);
  }
  if (!is_decided(map, key)) return STAY_OPAQUE(BUILTIN_MAP_LOOKUP, map, key);
  size_t index;
  if (find_key(map, key, &index)) return term_kid(map, index + 1);
  return error_new("the map %s has no key %s", term_brief(map), term_brief(key));
}

term finite_map_update(term map, term key, term value) {
  key = settle_key(map, key);
  if (term_is_error(key)) return key;
  if (is_decided(map, key)) return replace_pair(map, key, value);
  if (term_is_builtin(map, BUILTIN_MAP_UPDATE) && term_kid(map, 1) == key) map = term_kid(map, 0);
  return STAY_OPAQUE(BUILTIN_MAP_UPDATE, map, key, value);
}

term finite_map_delete(term map, term key) {
  key = settle_key(map, key);
  if (term_is_error(key)) return key;
  if (is_decided(map, key)) return replace_pair(map, key, nullptr);
  if (term_kind(map) == TERM_MAP && term_count(map) == 0) return map;
  return STAY_OPAQUE(BUILTIN_MAP_DELETE, map, key);
}

/* The keys are closed and have one term each. */
static term map_of_plain(size_t pair_count, const term *items) {
  struct term_list keys, sorted;
  list_start(&keys);
  list_start(&sorted);
  for (size_t i = 0; i < pair_count; i++) list_push(&keys, items[2 * i]);
  list_sort_unique(&keys);
  list_reserve(&sorted, 2 * keys.count);
  sorted.count = 2 * keys.count;
  for (size_t i = 0; i < pair_count; i++) {
    size_t rank = sorted_rank(keys.count, keys.items, 1, items[2 * i]);
    sorted.items[2 * rank] = items[2 * i];
    sorted.items[2 * rank + 1] = items[2 * i + 1];
  }
  list_finish(&keys, nullptr);
  return list_build(&sorted, map_of_sorted);
}

term finite_map_of(size_t pair_count, const term *items) {
  size_t plain = 0;
  while (plain < pair_count && term_is_canonical(items[2 * plain])) plain++;
  term map = map_of_plain(plain, items);
  for (size_t i = plain; i < pair_count; i++) {
    budget_poll();
    map = finite_map_update(map, items[2 * i], items[2 * i + 1]);
  }
  return map;
}

/* Applies a sequence of pairs to a map, forwards or backwards. Null if its length needs a value. */
static term update_from(term map, term pairs, bool backwards) {
  struct term_list list, items;
  list_start(&list);
  term rest = sequence_gather(pairs, &list);
  if (rest != TERM_EMPTY_SEQUENCE) return list_finish(&list, term_is_error(rest) ? rest : nullptr);
  list_start(&items);
  bool is_listed = term_kind(map) == TERM_MAP;
  if (is_listed) list_append(&items, term_count(map), term_kids(map));
  for (size_t i = 0; i < list.count; i++) {
    term pair = list.items[backwards ? list.count - 1 - i : i];
    list_append(&items, 2, (term[]){term_tuple_part(pair, 0, 2), term_tuple_part(pair, 1, 2)});
  }
  if (is_listed) map = finite_map_of(items.count / 2, items.items);
  for (size_t i = 0; !is_listed && i < items.count; i += 2)
    map = finite_map_update(map, items.items[i], items.items[i + 1]);
  list_finish(&list, nullptr);
  return list_finish(&items, map);
}

term finite_map_from_list(term pairs) {
  term map = update_from(finite_map_of(0, nullptr), pairs, false);
  return map ? map : STAY_OPAQUE(BUILTIN_MAP_FROM_LIST, pairs);
}

term finite_map_update_all(term map, term pairs) {
  term updated = update_from(map, pairs, true);
  return updated ? updated : STAY_OPAQUE(BUILTIN_MAP_UPDATE_MULTIPLE, map, pairs);
}

term finite_map_to_list(term map) {
  if (term_kind(map) != TERM_MAP) return STAY_OPAQUE(BUILTIN_MAP_TO_LIST, map);
  struct term_list pairs;
  list_start(&pairs);
  for (size_t i = 0; i < term_count(map); i += 2)
    list_push(&pairs, term_tuple(2, term_kids(map) + i));
  return list_build(&pairs, sequence_of);
}

term finite_map_ordered(term left, term right, bool strict) {
  if (term_is_error(left)) return left;
  if (term_is_error(right)) return right;
  if (term_kind(left) != TERM_MAP || term_kind(right) != TERM_MAP)
    return term_make(TERM_ORDERED, strict, 2, (term[]){left, right});
  term condition = TERM_TRUE;
  for (size_t i = 0, index; i < term_count(left) && condition != TERM_FALSE; i += 2) {
    if (!find_key(right, term_kid(left, i), &index)) return TERM_FALSE;
    term at_most = term_ordered(term_kid(left, i + 1), term_kid(right, index + 1), false);
    condition = logic_and(condition, at_most);
  }
  return strict ? logic_and(condition, logic_not(term_equal(left, right))) : condition;
}
