/* Emptiness, inclusion and equality of sets. */
#include "base/budget.h"
#include "data/arithmetic.h"
#include "data/error.h"
#include "data/logic.h"
#include "data/sequence.h"
#include "data/set_internal.h"

/* That every item of an explicit set is in `other`, or that none is. Null if that is too long. */
static term all_items(term set, term other, bool inside) {
  struct term_list conditions;
  list_start(&conditions);
  for (size_t i = 0; i < term_count(set); i++) {
    budget_poll();
    term member = set_member(term_kid(set, i), other);
    term condition = inside ? member : logic_not(member);
    if (condition != TERM_TRUE) list_push(&conditions, condition);
    if (condition == TERM_FALSE) break;
    if (conditions.count > SHORT_CONDITION && term_is_open(other) && term_kind(set) == TERM_SET)
      return list_finish(&conditions, nullptr);
  }
  return list_build(&conditions, logic_all);
}

static term any_is_empty(size_t count, const term *sets) {
  term condition = TERM_FALSE;
  for (size_t i = 0; i < count; i++) condition = logic_or(condition, set_is_empty(sets[i]));
  return condition;
}

static term prefixes_are_empty(term set) {
  term condition = TERM_TRUE;
  for (size_t i = 0; i < term_count(set) && condition != TERM_FALSE; i++) {
    struct term_list fields;
    list_start(&fields);
    prefix_remaining_sets(term_kid(set, i), &fields);
    condition = logic_and(condition, list_build(&fields, any_is_empty));
  }
  return condition;
}

static term builtin_is_empty(term set) {
  term left = term_count(set) > 0 ? term_kid(set, 0) : nullptr;
  switch (term_number(set)) {
  case BUILTIN_SUBSETS:
  case BUILTIN_SEQUENCES:
  case BUILTIN_MAPS: return TERM_FALSE;
  case BUILTIN_TO_SET: return sequence_is_empty(left);
  case BUILTIN_UNION: return logic_and(set_is_empty(left), set_is_empty(term_kid(set, 1)));
  case BUILTIN_DIFF:
    return set_is_explicit(left) ? all_items(left, term_kid(set, 1), true) : nullptr;
  case BUILTIN_INTER:
    if (set_is_explicit(left)) return all_items(left, term_kid(set, 1), false);
    return set_is_explicit(term_kid(set, 1)) ? all_items(term_kid(set, 1), left, false) : nullptr;
  default: return nullptr;
  }
}

/* Null if its form does not say. */
static term emptiness(term set) {
  switch (term_kind(set)) {
  case TERM_SET:
  case TERM_ITEMS: return term_bool(term_count(set) == 0);
  case TERM_RANGE:
    return term_count(set) == 1 ? TERM_FALSE : int_less(term_kid(set, 1), term_kid(set, 0));
  case TERM_PRODUCTIONS: return prefixes_are_empty(set);
  case TERM_TUPLES:
  case TERM_DOTS: return any_is_empty(term_count(set), term_kids(set));
  case TERM_BUILTIN: return builtin_is_empty(set);
  case TERM_IF:
    return term_if(term_kid(set, 0), set_is_empty(term_kid(set, 1)),
                   set_is_empty(term_kid(set, 2)));
  default: return nullptr;
  }
}

term set_is_empty(term set) {
  budget_descend((struct span){});
  term count = term_kind(set) == TERM_ITEMS ? COUNT_UNKNOWN : set_count(set);
  if (count != COUNT_UNKNOWN) return term_bool(count == term_small(0));
  term condition = emptiness(set);
  if (condition) return condition;
  if (term_is_open(set)) return STAY(BUILTIN_EMPTY, set);
  term listed = set_listed(set);
  return term_is_error(listed) ? listed : term_bool(term_count(listed) == 0);
}

static term range_within(term range, term other) {
  bool is_convex =
      term_kind(other) == TERM_RANGE || (term_kind(other) == TERM_SET && set_is_contiguous(other));
  if (!is_convex || term_count(range) == 1) return nullptr;
  return logic_or(set_is_empty(range), logic_and(set_member(term_kid(range, 0), other),
                                                 set_member(term_kid(range, 1), other)));
}

static bool have_one_form(term left, term right) {
  if (term_kind(left) != term_kind(right) || term_count(left) != term_count(right)) return false;
  if (term_kind(left) == TERM_TUPLES || term_kind(left) == TERM_DOTS) return true;
  return (term_is_builtin(left, BUILTIN_SUBSETS) || term_is_builtin(left, BUILTIN_SEQUENCES)) &&
         term_number(left) == term_number(right);
}

/* Null if their forms do not say. */
static term inclusion(term left, term right) {
  if (set_is_explicit(left)) return all_items(left, right, true);
  if (set_is_nothing(right)) return set_is_empty(left);
  if (term_kind(left) == TERM_RANGE) return range_within(left, right);
  if (term_is_builtin(left, BUILTIN_UNION))
    return logic_and(set_subset(term_kid(left, 0), right), set_subset(term_kid(left, 1), right));
  if (!have_one_form(left, right)) return nullptr;
  term condition = TERM_TRUE;
  for (size_t i = 0; i < term_count(left); i++)
    condition = logic_and(condition, set_subset(term_kid(left, i), term_kid(right, i)));
  return logic_or(set_is_empty(left), condition);
}

term set_subset(term left, term right) {
  if (term_is_error(left)) return left;
  if (term_is_error(right)) return right;
  if (left == right || set_is_whole(right)) return TERM_TRUE;
  budget_descend((struct span){});
  term condition = inclusion(left, right);
  if (condition && term_kind(condition) != TERM_ORDERED) return condition;
  if (term_is_open(left) || term_is_open(right))
    return term_make(TERM_ORDERED, 0, 2, (term[]){left, right});
  return set_is_empty(set_diff(left, right));
}

term set_equal(term left, term right) {
  if (term_is_error(left)) return left;
  if (term_is_error(right)) return right;
  if (left == right) return TERM_TRUE;
  if (set_is_plain(left) && set_is_plain(right)) return TERM_FALSE;
  if (set_is_nothing(left)) return set_is_empty(right);
  if (set_is_nothing(right)) return set_is_empty(left);
  bool is_open = term_is_open(left) || term_is_open(right);
  if (is_open && !(set_is_explicit(left) && set_is_explicit(right))) {
    bool in_order = term_compare(left, right) < 0;
    return term_make(TERM_EQUAL, 0, 2, (term[]){in_order ? left : right, in_order ? right : left});
  }
  term counts[] = {set_count(left), set_count(right)};
  if (counts[0] != counts[1] && counts[0] != COUNT_UNKNOWN && counts[1] != COUNT_UNKNOWN &&
      counts[0] != COUNT_VAST && counts[1] != COUNT_VAST)
    return TERM_FALSE;
  term within = set_subset(left, right);
  return within == TERM_FALSE ? within : logic_and(within, set_subset(right, left));
}
