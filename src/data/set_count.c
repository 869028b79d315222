/* The sizes of sets, from their descriptions. */
#include "base/budget.h"
#include "data/arithmetic.h"
#include "data/error.h"
#include "data/express.h"
#include "data/sequence.h"
#include "data/set_internal.h"

enum { LARGEST_EXPONENT = 1 << 16, UNICODE_CHARACTERS = 0x110000 };

/* The sets of constructed values whose count is under way. One that leads back to itself is
 * infinite. */
struct visit {
  term set;
  const struct visit *outer;
};

static term count_within(term set, const struct visit *visit);

static bool count_is_exact(term count) { return count_is_finite(count) && count != COUNT_VAST; }

/* The sum or the product, if either is no number. */
static term vaguer(term left, term right) {
  if (left == COUNT_UNKNOWN || right == COUNT_UNKNOWN) return COUNT_UNKNOWN;
  return left == COUNT_INFINITE || right == COUNT_INFINITE ? COUNT_INFINITE : COUNT_VAST;
}

static term count_add(term left, term right) {
  if (left == COUNT_INFINITE || right == COUNT_INFINITE) return COUNT_INFINITE;
  return count_is_exact(left) && count_is_exact(right) ? int_add(left, right) : vaguer(left, right);
}

static term count_multiply(term left, term right) {
  if (left == term_small(0) || right == term_small(0)) return term_small(0);
  return count_is_exact(left) && count_is_exact(right) ? int_multiply(left, right)
                                                       : vaguer(left, right);
}

static term count_power(term base, term exponent) {
  if (exponent == term_small(0) || base == term_small(1)) return term_small(1);
  if (!count_is_exact(base) || !term_is_small(base) || !count_is_within(exponent, LARGEST_EXPONENT))
    return vaguer(base, exponent);
  term power = term_small(1);
  for (int64_t bit = LARGEST_EXPONENT; bit > 0; bit /= 2) {
    power = int_multiply(power, power);
    if (term_small_value(exponent) & bit) power = int_multiply(power, base);
  }
  return power;
}

static term count_product(size_t count, const term *sets, const struct visit *visit) {
  term product = term_small(1);
  for (size_t i = 0; i < count; i++)
    product = count_multiply(product, count_within(sets[i], visit));
  return product;
}

static term count_prefixes(term set, const struct visit *outer) {
  for (const struct visit *visit = outer; visit; visit = visit->outer)
    if (visit->set == set) return COUNT_INFINITE;
  const struct visit *visit = &(struct visit){set, outer};
  size_t count;
  const term *prefixes = prefixes_of(set, &count);
  term sum = term_small(0);
  for (size_t i = 0; i < count; i++) {
    struct term_list fields;
    list_start(&fields);
    prefix_remaining_sets(prefixes[i], &fields);
    sum = count_add(sum, list_finish(&fields, count_product(fields.count, fields.items, visit)));
  }
  return sum;
}

/* By listing the smaller. */
static term count_common(term left, term right, const struct visit *visit) {
  term sizes[] = {count_within(left, visit), count_within(right, visit)};
  bool can_list[] = {count_is_within(sizes[0], LISTING_LIMIT),
                     count_is_within(sizes[1], LISTING_LIMIT)};
  if (!can_list[0] && !can_list[1]) return COUNT_UNKNOWN;
  bool lists_left = can_list[0] && (!can_list[1] || compare_quickly(sizes[0], sizes[1]) <= 0);
  term listed = set_listed(lists_left ? left : right);
  term common =
      term_is_error(listed) ? nullptr : set_filter(listed, lists_left ? right : left, true);
  return common ? count_within(common, visit) : COUNT_UNKNOWN;
}

static term count_difference(term left, term right, const struct visit *visit) {
  term whole = count_within(left, visit);
  if (whole == COUNT_UNKNOWN) return whole;
  if (whole == COUNT_INFINITE && count_is_finite(count_within(right, visit))) return whole;
  term common = count_within(set_inter(left, right), visit);
  if (!count_is_exact(common)) return COUNT_UNKNOWN;
  return count_is_exact(whole) ? int_subtract(whole, common) : whole;
}

static term count_around_holes(term set, const struct visit *visit) {
  term whole = count_within(term_kid(set, 0), visit), holes = count_within(term_kid(set, 1), visit);
  if (count_is_exact(holes)) return count_is_exact(whole) ? int_subtract(whole, holes) : whole;
  term obstacle;
  term filled = prefixes_without_holes(set, &obstacle);
  if (filled) return count_within(filled, visit);
  return obstacle == COUNT_INFINITE ? obstacle : COUNT_UNKNOWN;
}

static term count_combination(term set, const struct visit *visit) {
  if (is_prefix_set(set)) return count_around_holes(set, visit);
  term count = integers_count(set);
  if (count) return count;
  term left = term_kid(set, 0), right = term_kid(set, 1);
  if (term_number(set) == BUILTIN_INTER) return count_common(left, right, visit);
  if (term_number(set) == BUILTIN_DIFF) return count_difference(left, right, visit);
  count = count_within(right, visit);
  if (count == COUNT_INFINITE || count_within(left, visit) == COUNT_INFINITE) return COUNT_INFINITE;
  return count_add(count, count_difference(left, right, visit));
}

static term count_builtin(term set, const struct visit *visit) {
  if (set_is_combination(set)) return count_combination(set, visit);
  switch (term_number(set)) {
  case BUILTIN_INT:
  case BUILTIN_PROC: return COUNT_INFINITE;
  case BUILTIN_CHAR: return term_small(UNICODE_CHARACTERS);
  case BUILTIN_SUBSETS: return count_power(term_small(2), count_within(term_kid(set, 0), visit));
  case BUILTIN_MAPS:
    return count_power(count_add(count_within(term_kid(set, 1), visit), term_small(1)),
                       count_within(term_kid(set, 0), visit));
  case BUILTIN_SEQUENCES:
    return count_add(count_multiply(count_within(term_kid(set, 0), visit), COUNT_INFINITE),
                     term_small(1));
  default: return COUNT_UNKNOWN;
  }
}

static term count_description(term set, const void *visit) {
  switch (term_kind(set)) {
  case TERM_ITEMS: return count_within(set_listed(set), visit);
  case TERM_RANGE: return integers_count(set);
  case TERM_DATATYPE:
  case TERM_PRODUCTIONS: return count_prefixes(set, visit);
  case TERM_TUPLES:
  case TERM_DOTS: return count_product(term_count(set), term_kids(set), visit);
  case TERM_BUILTIN: return count_builtin(set, visit);
  default: return COUNT_UNKNOWN;
  }
}

static term count_within(term set, const struct visit *visit) {
  if (term_kind(set) == TERM_SET) return term_small((int64_t)term_count(set));
  if (term_is_open(set)) return COUNT_UNKNOWN;
  return answer_once(CACHE_COUNT, set, count_description, visit);
}

term set_count(term set) { return count_within(set, nullptr); }

uint64_t set_size(term set) {
  term count = set_count(set);
  return count_is_within(count, TERM_SMALL_MAX) ? (uint64_t)term_small_value(count) : SET_UNCOUNTED;
}

const char *set_excess(struct arena *arena, term set) {
  term count = set_count(set);
  if (count_is_within(count, LISTING_LIMIT)) return nullptr;
  if (!count_is_exact(count) && count != COUNT_VAST) return "infinitely many";
  return arena_format(arena, "more than the limit of %d", LISTING_LIMIT);
}

static term open_card(term set) {
  if (term_kind(set) == TERM_ITEMS && term_count(set) == 1) return term_small(1);
  if (term_kind(set) != TERM_RANGE || term_count(set) == 1) return STAY(BUILTIN_CARD, set);
  return sequence_length(sequence_interval(term_kid(set, 0), term_kid(set, 1)));
}

term set_card(term set) {
  if (term_is_error(set)) return set;
  if (term_is_open(set)) return open_card(set);
  term count = set_count(set);
  if (count_is_exact(count)) return count;
  if (count == COUNT_INFINITE)
    return error_new("the set %s is infinite, so it has no size", term_brief(set));
  if (count == COUNT_VAST)
    error_past_limit("the size of %s has too many digits to work out", term_brief(set));
  term listed = set_listed(set);
  return term_is_error(listed) ? listed : set_count(listed);
}
