#include "data/collection.h"

#include "base/budget.h"
#include "data/error.h"
#include "data/express.h"
#include "data/sequence.h"

#include <string.h>

void collection_refuse(term collection) {
  error_past_limit("%s is too large to list: the limit is %d items", term_brief(collection),
                   LISTING_LIMIT);
}

void list_reserve(struct term_list *list, size_t wanted) {
  while (list->capacity < wanted) list_grow(list);
}

void list_append(struct term_list *list, size_t count, const term *items) {
  if (count == 0) return;
  list_reserve(list, list->count + count);
  memcpy(list->items + list->count, items, count * sizeof(term));
  list->count += count;
}

void list_sort_unique(struct term_list *list) {
  term *items = list->items;
  size_t sorted = 1;
  while (sorted < list->count && compare_quickly(items[sorted - 1], items[sorted]) < 0) sorted++;
  if (sorted >= list->count) return;
  term_sort(items, list->count);
  size_t kept = 1;
  for (size_t i = 1; i < list->count; i++)
    if (items[i] != items[kept - 1]) items[kept++] = items[i];
  list->count = kept;
}

bool term_holds_code(term t) {
  for (; term_has(t, TERM_IS_STRUCTURAL); t = term_last_kid(t)) {
    budget_descend((struct span){});
    enum term_kind kind = term_kind(t);
    if (kind == TERM_FUNCTION || kind == TERM_PRIMITIVE || kind == TERM_CALL ||
        kind == TERM_PROCESS || kind == TERM_MACHINE)
      return true;
    if (term_count(t) == 0) break;
    for (size_t i = 0; i + 1 < term_count(t); i++)
      if (term_holds_code(term_kid(t, i))) return true;
  }
  return false;
}

size_t sorted_rank(size_t count, const term *items, size_t stride, term key) {
  size_t low = 0, high = count;
  while (low < high) {
    size_t middle = low + (high - low) / 2;
    term item = items[middle * stride];
    if (item == key) return middle;
    if (compare_quickly(item, key) < 0)
      low = middle + 1;
    else
      high = middle;
  }
  return low;
}

term strict_error(term operand) {
  return term_has(operand, TERM_HAS_ERROR) ? error_inside(operand) : nullptr;
}

term strict_value(term operand) {
  if (term_is_vague(operand)) operand = term_spell_out(operand);
  term error = strict_error(operand);
  return error ? error : operand;
}

term builtin_stay(enum builtin builtin, const term *arguments) {
  size_t count = builtin_arity(builtin);
  size_t strict = builtin == BUILTIN_MAP_UPDATE ? count - 1 : count; /* a map's values are lazy */
  term error = error_among(strict, arguments);
  if (!error) error = error_first_needing(count, arguments);
  return error ? error : term_make(TERM_BUILTIN, builtin, count, arguments);
}

term builtin_stay_opaque(enum builtin builtin, const term *arguments) {
  term forced[3] = {};
  term unknown = nullptr;
  bool is_structural = false;
  for (size_t i = 0; i < builtin_arity(builtin); i++) {
    forced[i] = term_has(arguments[i], TERM_IS_LAZY) ? term_force(arguments[i]) : arguments[i];
    is_structural |= term_has(forced[i], TERM_IS_STRUCTURAL);
    if (term_is_open(forced[i])) unknown = forced[i];
  }
  term call = builtin_stay(builtin, forced);
  if (term_is_error(call) || !is_structural || !unknown) return call;
  return error_needs_value(unknown, "which event, function or process a collection gives");
}
