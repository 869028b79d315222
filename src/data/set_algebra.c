/* Union, intersection and difference. */
#include "base/budget.h"
#include "data/logic.h"
#include "data/sequence.h"
#include "data/set_internal.h"

static term combine(enum builtin operation, term left, term right);

static term merge(enum builtin operation, term left, term right) {
  const term *a = term_kids(left), *a_end = a + term_count(left);
  const term *b = term_kids(right), *b_end = b + term_count(right);
  bool left_only = operation_keeps(operation, true, false);
  bool right_only = operation_keeps(operation, false, true);
  bool both = operation_keeps(operation, true, true);
  struct term_list items;
  list_start(&items);
  while (a < a_end && b < b_end) {
    int order = *a == *b ? 0 : compare_quickly(*a, *b);
    if (order < 0 ? left_only : order > 0 ? right_only : both)
      list_push(&items, order > 0 ? *b : *a);
    a += order <= 0;
    b += order >= 0;
  }
  if (left_only) list_append(&items, (size_t)(a_end - a), a);
  if (right_only) list_append(&items, (size_t)(b_end - b), b);
  return list_build(&items, set_of_sorted);
}

term set_filter(term listed, term other, bool wanted) {
  struct term_list kept;
  list_start(&kept);
  for (size_t i = 0; i < term_count(listed); i++) {
    budget_poll();
    term inside = set_member(term_kid(listed, i), other);
    if (term_kind(inside) != TERM_BOOL)
      return list_finish(&kept, term_is_error(inside) ? inside : nullptr);
    if (inside == term_bool(wanted)) list_push(&kept, term_kid(listed, i));
  }
  return list_build(&kept, term_kind(listed) == TERM_SET ? set_of_sorted : set_of);
}

/* Null unless the result is one of the operands, or empty, whatever the other is. */
static term combine_trivially(enum builtin operation, term left, term right) {
  if (left == right) return operation == BUILTIN_DIFF ? set_empty() : left;
  if (set_is_nothing(left)) return operation == BUILTIN_UNION ? right : left;
  if (set_is_nothing(right)) return operation == BUILTIN_INTER ? right : left;
  if (set_is_whole(right)) {
    if (operation == BUILTIN_DIFF) return set_empty();
    return operation == BUILTIN_UNION ? right : left;
  }
  if (operation != BUILTIN_DIFF && set_is_whole(left))
    return operation == BUILTIN_UNION ? left : right;
  return nullptr;
}

/* Whether its kids are values or prefixes that `set_productions` can take as they are. */
static bool lists_prefixes(term set) {
  if (term_kind(set) == TERM_PRODUCTIONS) return true;
  if (!set_is_explicit(set)) return false;
  for (size_t i = 0; i < term_count(set); i++)
    if (term_kind(term_kid(set, i)) != TERM_SYMBOL) return false;
  return true;
}

static term join_kids(term left, term right, term (*make)(size_t, const term *)) {
  struct term_list kids;
  list_start(&kids);
  list_append(&kids, term_count(left), term_kids(left));
  list_append(&kids, term_count(right), term_kids(right));
  return list_build(&kids, make);
}

/* The intersection of two products, powersets and so on is taken factor by factor. */
static term intersect_factors(term left, term right) {
  if (term_kind(left) != term_kind(right) || term_count(left) != term_count(right)) return nullptr;
  term (*make)(size_t, const term *) = term_kind(left) == TERM_TUPLES ? set_tuples : set_dots;
  if (term_is_builtin(left, BUILTIN_SUBSETS) && term_is_builtin(right, BUILTIN_SUBSETS))
    return set_subsets(set_inter(term_kid(left, 0), term_kid(right, 0)));
  if (term_is_builtin(left, BUILTIN_SEQUENCES) && term_is_builtin(right, BUILTIN_SEQUENCES))
    return set_sequences(set_inter(term_kid(left, 0), term_kid(right, 0)));
  if (term_kind(left) != TERM_TUPLES && term_kind(left) != TERM_DOTS) return nullptr;
  struct term_list factors;
  list_start(&factors);
  for (size_t i = 0; i < term_count(left); i++)
    list_push(&factors, set_inter(term_kid(left, i), term_kid(right, i)));
  return list_build(&factors, make);
}

static term combine_explicit(enum builtin operation, term left, term right) {
  if (operation == BUILTIN_UNION)
    return set_is_explicit(left) && set_is_explicit(right) ? join_kids(left, right, set_of)
                                                           : nullptr;
  term kept = set_is_explicit(left) ? set_filter(left, right, operation == BUILTIN_INTER) : nullptr;
  if (!kept && operation == BUILTIN_INTER && set_is_explicit(right))
    return set_filter(right, left, true);
  return kept;
}

/* `dots` restricts a constructor's fields. Null unless `other` has all or none of its values. */
static term combine_by_constructor(enum builtin operation, term dots, term other) {
  if (term_kind(dots) != TERM_DOTS || !dots_constructor(dots) || !is_prefix_set(other))
    return nullptr;
  term made = set_productions(1, term_kids(term_kid(dots, 0)));
  bool is_inside = set_is_nothing(prefixes_combine(BUILTIN_DIFF, made, other));
  if (!is_inside && !set_is_nothing(prefixes_combine(BUILTIN_INTER, made, other))) return nullptr;
  return operation_keeps(operation, true, is_inside) ? dots : set_empty();
}

/* An intersection or a difference, worked into the parts of `left`. Null if it has none. */
static term combine_by_parts(enum builtin operation, term left, term right) {
  if (term_is_open(left) || !term_is_builtin(left, BUILTIN_UNION))
    return combine_by_constructor(operation, left, right);
  term first = combine(operation, term_kid(left, 0), right);
  return set_union(first, combine(operation, term_kid(left, 1), right));
}

static term combine_described(enum builtin operation, term left, term right) {
  if (is_prefix_set(left) && is_prefix_set(right)) return prefixes_combine(operation, left, right);
  if (operation == BUILTIN_UNION && lists_prefixes(left) && lists_prefixes(right))
    return join_kids(left, right, set_productions);
  term result = integers_combine(operation, left, right);
  if (!result && operation != BUILTIN_UNION) result = combine_by_parts(operation, left, right);
  if (!result && operation == BUILTIN_INTER) result = combine_by_parts(operation, right, left);
  if (!result && operation == BUILTIN_INTER) result = intersect_factors(left, right);
  if (!result && operation == BUILTIN_DIFF && term_is_builtin(left, BUILTIN_DIFF))
    result = set_diff(term_kid(left, 0), set_union(term_kid(left, 1), right));
  return result ? result : STAY(operation, left, right);
}

/* An operand of an open result keeps its description, which is shorter than its items. */
static term combine(enum builtin operation, term left, term right) {
  if (set_is_plain(left) && set_is_plain(right)) return merge(operation, left, right);
  budget_descend((struct span){});
  if (!term_is_open(left) && !term_is_open(right)) {
    left = term_force(left);
    right = term_force(right);
    if (set_is_plain(left) && set_is_plain(right)) return merge(operation, left, right);
  }
  if (term_is_error(left)) return left;
  if (term_is_error(right)) return right;
  term result = combine_trivially(operation, left, right);
  if (!result) result = combine_explicit(operation, left, right);
  if (!result) result = combine_described(operation, left, right);
  return term_force(result);
}

term set_union(term left, term right) { return combine(BUILTIN_UNION, left, right); }
term set_inter(term left, term right) { return combine(BUILTIN_INTER, left, right); }
term set_diff(term left, term right) { return combine(BUILTIN_DIFF, left, right); }

static term union_by_halves(size_t count, const term *sets) {
  if (count <= 1) return count == 1 ? sets[0] : set_empty();
  term first = union_by_halves(count / 2, sets);
  return set_union(first, union_by_halves(count - count / 2, sets + count / 2));
}

term set_union_all(size_t count, const term *sets) {
  struct term_list items, prefixes, others;
  list_start(&items);
  list_start(&prefixes);
  list_start(&others);
  for (size_t i = 0; i < count; i++) {
    if (set_is_explicit(sets[i]))
      list_append(&items, term_count(sets[i]), term_kids(sets[i]));
    else if (term_kind(sets[i]) == TERM_PRODUCTIONS)
      list_append(&prefixes, term_count(sets[i]), term_kids(sets[i]));
    else
      list_push(&others, sets[i]);
  }
  term listed = list_build(&items, set_of);
  term described = list_build(&prefixes, set_productions);
  return set_union(list_build(&others, union_by_halves), set_union(described, listed));
}
