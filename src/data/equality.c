/* Equality and order at every type. In a TERM_EQUAL, a side of known shape is on the right. */
#include "data/equality.h"

#include "base/budget.h"
#include "data/arithmetic.h"
#include "data/builtin.h"
#include "data/collection.h"
#include "data/conditional.h"
#include "data/dot.h"
#include "data/error.h"
#include "data/logic.h"
#include "data/sequence.h"
#include "data/set.h"
#include "data/store.h"
#include "data/substitute.h"

/* Equations between larger terms are remembered, since their parts may be shared. */
enum { LARGEST_UNCACHED = 32 };

static enum term_sort common_sort(term left, term right) {
  enum term_sort sort = term_evident_sort(left);
  return sort == SORT_UNKNOWN ? term_evident_sort(right) : sort;
}

static bool is_constructed(term t) {
  enum term_kind kind = term_kind(t);
  return kind == TERM_TUPLE || kind == TERM_SYMBOL || kind == TERM_DOT || kind == TERM_MAP;
}

static bool has_known_shape(term t) {
  return !term_is_open(t) || is_constructed(t) || term_kind(t) == TERM_CONS;
}

/* Adds one of the equations that must all hold. False once they cannot. */
static bool require(struct term_list *parts, term condition) {
  if (condition != TERM_TRUE) list_push(parts, condition);
  return condition != TERM_FALSE;
}

static term equal_constructions(term left, term right) {
  if (term_kind(left) != term_kind(right) || term_number(left) != term_number(right) ||
      term_count(left) != term_count(right))
    return TERM_FALSE;
  struct term_list parts;
  list_start(&parts);
  for (size_t i = 0; i < term_count(left); i++)
    if (!require(&parts, term_equal(term_kid(left, i), term_kid(right, i)))) break;
  return list_build(&parts, logic_all);
}

bool pattern_has_parts(term pattern) {
  enum term_kind kind = term_kind(pattern);
  return (kind == TERM_TUPLE || kind == TERM_SYMBOL || kind == TERM_CONS) &&
         !term_has(pattern, TERM_IS_STRUCTURAL);
}

term pattern_part(term value, term pattern, size_t index) {
  if (term_kind(pattern) == TERM_TUPLE) return term_tuple_part(value, index, term_count(pattern));
  if (term_kind(pattern) == TERM_SYMBOL) return dot_field(value, term_symbol(pattern), index);
  return index == 0 ? sequence_head(value) : sequence_tail(value);
}

/* `m == Data.x` with a field of `m` for `x` must ask about the constructor before the field. */
static term equal_by_parts(term unknown, term shape) {
  struct term_list parts;
  list_start(&parts);
  if (term_kind(shape) == TERM_SYMBOL) require(&parts, dot_is(unknown, term_symbol(shape)));
  if (term_kind(shape) == TERM_CONS) require(&parts, logic_not(sequence_is_empty(unknown)));
  for (size_t i = 0; i < term_count(shape); i++)
    require(&parts, term_equal(pattern_part(unknown, shape, i), term_kid(shape, i)));
  return list_build(&parts, logic_all);
}

static bool selects_from(term t, void *whole) {
  enum term_kind kind = term_kind(t);
  bool selects =
      kind == TERM_FIELD || kind == TERM_PART ||
      (kind == TERM_BUILTIN && (term_number(t) == BUILTIN_HEAD || term_number(t) == BUILTIN_TAIL));
  return selects && term_kid(t, 0) == whole;
}

/* At least one side has no known shape. */
static term open_equation(term left, term right) {
  if (has_known_shape(left) || (!has_known_shape(right) && term_compare(left, right) > 0)) {
    term other = left;
    left = right;
    right = other;
  }
  if (!term_is_open(right) && has_closed_cases(left)) return map_cases(left, term_equal, right);
  if (right == TERM_TRUE) return left;
  if (right == TERM_FALSE) return logic_not(left);
  if (right == TERM_EMPTY_SEQUENCE) return sequence_is_empty(left);
  if (term_has(right, TERM_IS_STRUCTURAL) &&
      (term_kind(right) == TERM_SYMBOL || term_kind(right) == TERM_DOT))
    return TERM_FALSE;
  if (pattern_has_parts(right) && term_search(right, TERM_IS_OPEN, selects_from, (void *)left))
    return equal_by_parts(left, right);
  return term_binary(TERM_EQUAL, left, right);
}

/* What is left of two sequences once they cannot be taken apart item by item. */
static term equal_ends(term left, term right) {
  term error = error_among(2, (term[]){left, right});
  if (error || left == right) return error ? error : TERM_TRUE;
  if (left == TERM_EMPTY_SEQUENCE) return sequence_is_empty(right);
  if (right == TERM_EMPTY_SEQUENCE) return sequence_is_empty(left);
  return open_equation(left, right);
}

/* Such an interval is never empty, so its ends tell it from any other. */
static bool is_inhabited_interval(term t) {
  return term_kind(t) == TERM_INTERVAL && (term_count(t) == 1 || !term_is_open(t));
}

static bool begin_alike(term left, term right) {
  return term_kind(left) == TERM_APPEND && term_kind(right) == TERM_APPEND &&
         term_kid(left, 0) == term_kid(right, 0) &&
         !term_has(term_kid(left, 0), TERM_IS_STRUCTURAL | TERM_HAS_ERROR);
}

static term equal_sequences(term left, term right) {
  struct term_list parts;
  list_start(&parts);
  for (size_t passed = 0; left != right || term_has(left, TERM_HAS_ERROR); passed++) {
    if (passed == LISTING_LIMIT) collection_refuse(left);
    budget_poll();
    if (is_inhabited_interval(left) && is_inhabited_interval(right)) {
      require(&parts, equal_constructions(left, right));
      break;
    }
    if (!begin_alike(left, right)) {
      left = sequence_expose(left);
      right = sequence_expose(right);
      if (term_kind(left) != TERM_CONS || term_kind(right) != TERM_CONS) {
        require(&parts, equal_ends(left, right));
        break;
      }
      if (!require(&parts, term_equal(term_kid(left, 0), term_kid(right, 0)))) break;
    }
    left = term_kid(left, 1);
    right = term_kid(right, 1);
  }
  return list_build(&parts, logic_all);
}

static term equation(term left, term right) {
  enum term_sort sort = common_sort(left, right);
  if (sort == SORT_INTEGER) return int_equal(left, right);
  budget_descend((struct span){});
  if (sort == SORT_SEQUENCE) return equal_sequences(left, right);
  if (is_constructed(left) && is_constructed(right)) return equal_constructions(left, right);
  if (sort == SORT_SET && !has_closed_cases(left) && !has_closed_cases(right))
    return set_equal(left, right);
  return has_known_shape(left) && has_known_shape(right) ? TERM_FALSE : open_equation(left, right);
}

term term_equal(term left, term right) {
  if (term_is_canonical(left) && term_is_canonical(right)) return term_bool(left == right);
  term error = error_among(2, (term[]){left, right});
  if (error) return error;
  if (left == right) {
    error = error_inside(left);
    return error ? error : TERM_TRUE;
  }
  if (term_size(left) <= LARGEST_UNCACHED) return equation(left, right);
  term result = map_get2(store_cache(CACHE_EQUATION), left, right);
  if (result) return result;
  result = equation(left, right);
  map_put2(store_cache(CACHE_EQUATION), left, right, result);
  return result;
}

static term order_by_comparison(term left, term right, bool strict) {
  term values[] = {term_force(left), term_force(right)};
  for (size_t i = 0; i < 2; i++)
    if (error_inside(values[i])) return error_inside(values[i]);
  return term_bool(term_compare(values[0], values[1]) < (strict ? 0 : 1));
}

/* Items go by the total order, which is not `<` on sets or sequences. Null if that is unknown. */
static term item_precedes(term left, term right) {
  if (common_sort(left, right) == SORT_INTEGER) return int_less(left, right);
  if (left == right) return TERM_FALSE;
  return term_is_open(left) || term_is_open(right) ? nullptr
                                                   : order_by_comparison(left, right, true);
}

static term order_of_tuples(term left, term right, bool strict) {
  term order = term_bool(!strict);
  for (size_t i = term_count(left); i-- > 0;) {
    term precedes = item_precedes(term_kid(left, i), term_kid(right, i));
    if (!precedes) return term_make(TERM_ORDERED, strict, 2, (term[]){left, right});
    order = logic_or(precedes, logic_and(term_equal(term_kid(left, i), term_kid(right, i)), order));
  }
  return order;
}

term term_ordered(term left, term right, bool strict) {
  term error = error_among(2, (term[]){left, right});
  if (error) return error;
  enum term_sort sort = common_sort(left, right);
  if (sort == SORT_INTEGER) return strict ? int_less(left, right) : int_at_most(left, right);
  if (left == right && !term_has(left, TERM_HAS_ERROR)) return term_bool(!strict);
  if (sort == SORT_MAP) return finite_map_ordered(left, right, strict);
  if (sort == SORT_SET || sort == SORT_SEQUENCE) {
    term included = sort == SORT_SET ? set_subset(left, right) : sequence_is_prefix(left, right);
    if (!strict || included == TERM_FALSE) return included;
    if (included == term_make(TERM_ORDERED, 0, 2, (term[]){left, right}))
      return term_make(TERM_ORDERED, 1, 2, included->kids);
    return logic_and(included, logic_not(term_equal(left, right)));
  }
  if (term_kind(left) == TERM_TUPLE && term_kind(right) == TERM_TUPLE)
    return order_of_tuples(left, right, strict);
  if (!term_is_open(left) && !term_is_open(right)) return order_by_comparison(left, right, strict);
  return term_make(TERM_ORDERED, strict, 2, (term[]){left, right});
}
