/* Closed sets that hold an open one, whatever its variables are. */
#include "base/budget.h"
#include "data/arithmetic.h"
#include "data/logic.h"
#include "data/set_internal.h"

/* Keeps the walk short, since it visits a shared subterm each time that it meets it. */
enum { LARGEST_BOUNDED_TERM = 1000 };

static term bound(term integer, bool upper);

static term sum_bound(term sum, bool upper) {
  term total = term_kid(sum, 0);
  for (size_t i = 1; i < term_count(sum); i += 2) {
    term coefficient = term_kid(sum, i);
    bool is_negative = int_less(coefficient, term_small(0)) == TERM_TRUE;
    term factor = bound(term_kid(sum, i + 1), upper != is_negative);
    if (!factor) return NULL;
    total = int_add(total, int_multiply(coefficient, factor));
  }
  return total;
}

static bool has_positive_divisor(term division) {
  return int_less(term_small(0), term_kid(division, 1)) == TERM_TRUE &&
         term_kind(term_kid(division, 1)) == TERM_INT;
}

/* A number that an integer never passes, or null. */
static term bound(term integer, bool upper) {
  if (term_size(integer) > LARGEST_BOUNDED_TERM) return NULL;
  switch (term_kind(integer)) {
  case TERM_INT: return integer;
  case TERM_SUM: return sum_bound(integer, upper);
  case TERM_REMAINDER:
    if (!has_positive_divisor(integer)) return NULL;
    return upper ? int_subtract(term_kid(integer, 1), term_small(1)) : term_small(0);
  case TERM_QUOTIENT: {
    term dividend = has_positive_divisor(integer) ? bound(term_kid(integer, 0), upper) : NULL;
    return dividend ? int_divide(dividend, term_kid(integer, 1)) : NULL;
  }
  case TERM_IF: {
    term then = bound(term_kid(integer, 1), upper), otherwise = bound(term_kid(integer, 2), upper);
    if (!then || !otherwise) return NULL;
    return (term_compare(then, otherwise) > 0) == upper ? then : otherwise;
  }
  default: {
    bool is_size =
        term_is_builtin(integer, BUILTIN_LENGTH) || term_is_builtin(integer, BUILTIN_CARD);
    return is_size && !upper ? term_small(0) : NULL;
  }
  }
}

static term range_envelope(term least, term most) {
  term low = bound(least, false), high = bound(most, true);
  return low && high ? set_range(low, high) : NULL;
}

static term make_from_kids(term t, size_t first, term (*envelope)(term),
                           term (*make)(size_t, const term *)) {
  struct buffer sets;
  buffer_start(&sets);
  for (size_t i = first; i < term_count(t); i++) {
    term set = envelope(term_kid(t, i));
    if (!set) return buffer_end(&sets, NULL);
    buffer_push(&sets, set);
  }
  return buffer_finish(&sets, make);
}

/* Of a value or a prefix. */
static term value_envelope(term value) {
  budget_descend((struct span){0});
  if (term_kind(value) == TERM_SYMBOL && (term_is_open(value) || !dot_is_complete(value)))
    return set_productions(1, (term[]){prefix_closed_part(value)});
  if (!term_is_open(value)) return set_of(1, &value);
  if (term_size(value) > LARGEST_BOUNDED_TERM) return NULL;
  switch (term_kind(value)) {
  case TERM_TUPLE: return make_from_kids(value, 0, value_envelope, set_tuples);
  case TERM_IF: return make_from_kids(value, 1, value_envelope, set_union_all);
  case TERM_PARAMETER: return term_parameter_domain(value);
  default: return range_envelope(value, value);
  }
}

static term builtin_envelope(term set) {
  if (term_number(set) == BUILTIN_UNION) return make_from_kids(set, 0, set_envelope, set_union_all);
  if (!set_is_combination(set) && term_number(set) != BUILTIN_SUBSETS) return NULL;
  term first = set_envelope(term_kid(set, 0));
  if (term_number(set) == BUILTIN_SUBSETS) return first ? set_subsets(first) : NULL;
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
    return term_count(set) == 2 ? range_envelope(term_kid(set, 0), term_kid(set, 1)) : NULL;
  case TERM_TUPLES: return make_from_kids(set, 0, set_envelope, set_tuples);
  case TERM_DOTS: return make_from_kids(set, 0, set_envelope, set_dots);
  case TERM_IF: return make_from_kids(set, 1, set_envelope, set_union_all);
  case TERM_BUILTIN: return builtin_envelope(set);
  default: return NULL;
  }
}

term set_envelope(term set) {
  budget_descend((struct span){0});
  if (term_is_open(set)) set = open_envelope(set);
  return set && count_is_finite(set_count(set)) ? set : NULL;
}
