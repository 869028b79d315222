/* Closed sets that hold an open one, whatever its variables are. */
#include "base/budget.h"
#include "data/arithmetic.h"
#include "data/set_internal.h"

/* Keeps the walk short, since it visits a shared subterm each time that it meets it. */
enum { LARGEST_BOUNDED_TERM = 1000 };

static term range_envelope(term least, term most) {
  int64_t low = int_bounds(least).low, high = int_bounds(most).high;
  if (low == NO_LOW_BOUND || high == NO_HIGH_BOUND) return nullptr;
  return set_range(int_from(low), int_from(high));
}

static term make_from_kids(term t, size_t first, term (*envelope)(term),
                           term (*make)(size_t, const term *)) {
  struct term_list sets;
  list_start(&sets);
  for (size_t i = first; i < term_count(t); i++) {
    term set = envelope(term_kid(t, i));
    if (!set) return list_finish(&sets, nullptr);
    list_push(&sets, set);
  }
  return list_build(&sets, make);
}

/* Of a value or a prefix. */
static term value_envelope(term value) {
  budget_descend((struct span){});
  if (term_kind(value) == TERM_SYMBOL && (term_is_open(value) || !dot_is_complete(value)))
    return set_productions(1, (term[]){prefix_closed_part(value)});
  if (!term_is_open(value)) return set_of(1, &value);
  if (term_size(value) > LARGEST_BOUNDED_TERM) return nullptr;
  switch (term_kind(value)) {
  case TERM_TUPLE: return make_from_kids(value, 0, value_envelope, set_tuples);
  case TERM_IF: return make_from_kids(value, 1, value_envelope, set_union_all);
  case TERM_PARAMETER: return term_parameter_domain(value);
  default:
    return term_evident_sort(value) == SORT_BOOLEAN ? set_booleans() : range_envelope(value, value);
  }
}

static term builtin_envelope(term set) {
  if (term_number(set) == BUILTIN_UNION) return make_from_kids(set, 0, set_envelope, set_union_all);
  if (!set_is_combination(set) && term_number(set) != BUILTIN_SUBSETS) return nullptr;
  term first = set_envelope(term_kid(set, 0));
  if (term_number(set) == BUILTIN_SUBSETS) return first ? set_subsets(first) : nullptr;
  if (term_number(set) == BUILTIN_DIFF) return first;
  term second = set_envelope(term_kid(set, 1));
  if (first && second) return set_inter(first, second);
  return first ? first : second;
}

static term open_envelope(term set) {
  switch (term_kind(set)) {
  case TERM_ITEMS:
  case TERM_PRODUCTIONS: return make_from_kids(set, 0, value_envelope, set_union_all);
  case TERM_RANGE:
    return term_count(set) == 2 ? range_envelope(term_kid(set, 0), term_kid(set, 1)) : nullptr;
  case TERM_TUPLES: return make_from_kids(set, 0, set_envelope, set_tuples);
  case TERM_DOTS: return make_from_kids(set, 0, set_envelope, set_dots);
  case TERM_IF: return make_from_kids(set, 1, set_envelope, set_union_all);
  case TERM_BUILTIN: return builtin_envelope(set);
  default: return nullptr;
  }
}

term set_envelope(term set) {
  budget_descend((struct span){});
  if (term_is_open(set)) set = open_envelope(set);
  return set && count_is_finite(set_count(set)) ? set : nullptr;
}
