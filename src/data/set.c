/* Making sets. */
#include "base/budget.h"
#include "data/arithmetic.h"
#include "data/error.h"
#include "data/sequence.h"
#include "data/set_internal.h"

term set_of(size_t count, const term *items) {
  struct term_list forced;
  list_start(&forced);
  list_reserve(&forced, count);
  bool is_settled = true;
  for (size_t i = 0; i < count; i++) {
    term item = term_is_vague(items[i]) ? term_force(items[i]) : items[i];
    term error = strict_error(item);
    if (error) return list_finish(&forced, error);
    is_settled &= !term_is_open(item) && !term_is_vague(item);
    forced.items[forced.count++] = item;
  }
  list_sort_unique(&forced);
  enum term_kind kind = is_settled ? TERM_SET : TERM_ITEMS;
  return list_finish(&forced, term_make(kind, 0, forced.count, forced.items));
}

term set_range(term low, term high) {
  if (term_is_error(low)) return low;
  if (high && term_is_error(high)) return high;
  if (low == high) return set_of(1, &low);
  term range = term_make(TERM_RANGE, 0, high ? 2 : 1, (term[]){low, high});
  if (!high) return range;
  term width = int_subtract(high, low);
  if (term_kind(width) != TERM_INT) return range;
  if (int_less(width, term_small(0)) == TERM_TRUE) return set_empty();
  return !term_is_open(range) && count_is_within(width, SMALL_COLLECTION - 1) ? set_listed(range)
                                                                              : range;
}

term set_integers(void) { return builtin_stay(BUILTIN_INT, nullptr); }
term set_booleans(void) { return set_of_sorted(2, (term[]){TERM_FALSE, TERM_TRUE}); }

term set_datatype(const struct datatype *datatype) {
  return term_make_at(TERM_DATATYPE, datatype, 0, nullptr);
}

term set_subsets(term items) { return STAY(BUILTIN_SUBSETS, items); }

term set_sequences(term items) {
  if (set_is_nothing(items)) return set_of_sorted(1, (term[]){TERM_EMPTY_SEQUENCE});
  return STAY(BUILTIN_SEQUENCES, items);
}

/* What an erroneous or empty factor makes of a product, or null. */
static term spoilt_product(size_t count, const term *sets) {
  term empty = nullptr;
  for (size_t i = 0; i < count; i++) {
    if (term_is_error(sets[i])) return sets[i];
    if (set_is_nothing(sets[i])) empty = sets[i];
  }
  return empty;
}

term set_tuples(size_t count, const term *sets) {
  term spoilt = spoilt_product(count, sets);
  return spoilt ? spoilt : term_make(TERM_TUPLES, 0, count, sets);
}

const struct symbol *dots_constructor(term dots) {
  term first = term_kid(dots, 0);
  if (term_kind(first) != TERM_SET || dot_is_complete(term_kid(first, 0))) return nullptr;
  return term_symbol(term_kid(first, 0));
}

static bool split_listed_dots(term set, struct term_list *out) {
  size_t width = term_count(term_kid(set, 0)), product = 1;
  for (size_t part = 0; part < width; part++) {
    struct term_list column;
    list_start(&column);
    for (size_t i = 0; i < term_count(set); i++)
      if (part < term_count(term_kid(set, i))) list_push(&column, term_kid(term_kid(set, i), part));
    term values = list_build(&column, set_of);
    list_push(out, values);
    product *= term_count(values);
    if (product > term_count(set)) return false;
  }
  return term_kind(set) == TERM_SET || term_count(set) == 1;
}

/* Whether a description's values are dotted, as far as its form shows. */
static bool describes_dots(term set) {
  if (term_kind(set) == TERM_DOTS) return !dots_constructor(set);
  if (set_is_explicit(set)) return term_count(set) > 0 && term_kind(term_kid(set, 0)) == TERM_DOT;
  return set_is_combination(set) && describes_dots(term_kid(set, 0));
}

bool set_split_dots(term set, struct term_list *out) {
  if (!describes_dots(set)) {
    list_push(out, set);
    return true;
  }
  if (term_kind(set) == TERM_DOTS) {
    list_append(out, term_count(set), term_kids(set));
    return true;
  }
  if (!term_is_open(set)) set = set_listed(set);
  return set_is_explicit(set) && term_count(set) > 0 && split_listed_dots(set, out);
}

static term dot_each(term lefts, term rights) {
  term left = set_listed(lefts), right = set_listed(rights);
  if (term_is_error(left)) return left;
  if (term_is_error(right)) return right;
  if (term_count(left) * term_count(right) > LISTING_LIMIT)
    collection_refuse(term_make(TERM_DOTS, 0, 2, (term[]){lefts, rights}));
  struct term_list values;
  list_start(&values);
  for (size_t i = 0; i < term_count(left); i++) {
    budget_poll();
    for (size_t j = 0; j < term_count(right); j++)
      list_push(&values, dot(term_kid(left, i), term_kid(right, j)));
  }
  return list_build(&values, set_of);
}

static bool waits_for_fields(term set) {
  return set_is_explicit(set) && term_count(set) > 0 && !dot_is_complete(term_kid(set, 0));
}

/* Splits dotted factors. False if the product is not simply that of complete values. */
static bool split_factors(size_t count, const term *sets, struct term_list *out) {
  for (size_t i = 0; i < count; i++)
    if (waits_for_fields(sets[i]) || !set_split_dots(sets[i], out)) return false;
  return true;
}

static term dot_all(term first, size_t count, const term *sets) {
  for (size_t i = 0; i < count; i++) first = dot_each(first, sets[i]);
  return first;
}

/* The constructor that is all that `set` holds, or null. */
static const struct symbol *lone_constructor(term set) {
  if (!waits_for_fields(set) || term_count(set) != 1) return nullptr;
  term only = term_kid(set, 0);
  return term_kind(only) == TERM_SYMBOL && term_count(only) == 0 ? term_symbol(only) : nullptr;
}

term set_dots(size_t count, const term *sets) {
  if (count == 1) return sets[0];
  term result = spoilt_product(count, sets);
  if (result) return result;
  const struct symbol *constructor = lone_constructor(sets[0]);
  size_t first = constructor ? 1 : 0;
  struct term_list parts;
  list_start(&parts);
  if (!split_factors(count - first, sets + first, &parts) ||
      (constructor && parts.count != constructor->arity))
    result = dot_all(sets[0], count - 1, sets + 1);
  else if (constructor)
    result = set_alternative(constructor, parts.count, parts.items);
  else
    result = term_make(TERM_DOTS, 0, parts.count, parts.items);
  return list_finish(&parts, result);
}

/* `parts` has `{C}` and then a set for each of the first few fields. */
static term restrict_constructor(const struct symbol *constructor, struct term_list *parts) {
  bool is_restricted = false;
  for (size_t i = 0; i < constructor->arity; i++) {
    term declared = symbol_field(constructor, i);
    if (i + 1 == parts->count) list_push(parts, declared);
    is_restricted |= parts->items[i + 1] != declared;
  }
  term spoilt = spoilt_product(parts->count, parts->items);
  if (spoilt) return spoilt;
  if (!is_restricted) return set_productions(1, term_kids(parts->items[0]));
  return term_force(term_make(TERM_DOTS, 0, parts->count, parts->items));
}

term set_alternative(const struct symbol *constructor, size_t count, const term *sets) {
  term start = set_of(1, (term[]){symbol_term(constructor)});
  struct term_list parts;
  list_start(&parts);
  list_push(&parts, start);
  if (split_factors(count, sets, &parts) && parts.count <= constructor->arity + 1)
    return list_finish(&parts, restrict_constructor(constructor, &parts));
  term prefixes = dot_all(start, count, sets);
  if (term_is_error(prefixes)) return list_finish(&parts, prefixes);
  return list_finish(&parts, set_productions(term_count(prefixes), term_kids(prefixes)));
}

bool set_is_description(term t) {
  switch (term_kind(t)) {
  case TERM_ITEMS:
  case TERM_RANGE:
  case TERM_DATATYPE:
  case TERM_PRODUCTIONS:
  case TERM_TUPLES:
  case TERM_DOTS: return true;
  case TERM_BUILTIN:
    return set_is_combination(t) || set_is_whole(t) || term_number(t) == BUILTIN_SUBSETS ||
           term_number(t) == BUILTIN_SEQUENCES || term_number(t) == BUILTIN_MAPS;
  default: return false;
  }
}

bool set_holds_events(term set) {
  while (set_is_combination(set)) set = term_kid(set, 0);
  return term_kind(set) == TERM_PRODUCTIONS && !term_symbol(term_kid(set, 0))->datatype;
}

static bool kids_are_whole(term set) {
  for (size_t i = 0; i < term_count(set); i++)
    if (!set_is_whole(term_kid(set, i))) return false;
  return true;
}

static bool lists_whole_type(term set) {
  if (term_count(set) == 0) return false;
  term first = term_kid(set, 0);
  if (term_kind(first) == TERM_BOOL) return term_count(set) == 2;
  if (term_kind(first) != TERM_SYMBOL || !dot_is_complete(first)) return false;
  const struct datatype *datatype = term_symbol(first)->datatype;
  return datatype && set_count(set_datatype(datatype)) == term_small((int64_t)term_count(set));
}

bool set_is_whole(term set) {
  switch (term_kind(set)) {
  case TERM_SET: return lists_whole_type(set);
  case TERM_DATATYPE: return true;
  case TERM_TUPLES: return kids_are_whole(set);
  case TERM_BUILTIN: break;
  default: return false;
  }
  switch (term_number(set)) {
  case BUILTIN_INT:
  case BUILTIN_CHAR:
  case BUILTIN_PROC:
  case BUILTIN_SUBSETS:
  case BUILTIN_SEQUENCES:
  case BUILTIN_MAPS: return kids_are_whole(set);
  default: return false;
  }
}
