/* Sets of events and of constructed values, kept as sorted prefixes. A prefix sorts just before all
 * that extends it, and none in a list extends another, so membership is one binary search. */
#include "base/budget.h"
#include "data/error.h"
#include "data/set_internal.h"

bool prefix_begins(term prefix, term value) {
  while (prefix != value) {
    if (term_kind(prefix) != TERM_SYMBOL || term_kind(value) != TERM_SYMBOL) return false;
    size_t count = term_count(prefix);
    if (term_symbol(prefix) != term_symbol(value) || count > term_count(value)) return false;
    if (count == 0) return true;
    for (size_t i = 0; i + 1 < count; i++)
      if (term_kid(prefix, i) != term_kid(value, i)) return false;
    prefix = term_kid(prefix, count - 1);
    value = term_kid(value, count - 1);
  }
  return true;
}

term prefix_closed_part(term symbol) {
  size_t count = 0;
  while (count < term_count(symbol) && !term_is_open(term_kid(symbol, count))) count++;
  return term_make_at(TERM_SYMBOL, term_symbol(symbol), count, term_kids(symbol));
}

/* The prefixes are sorted, and the closed ones do not extend each other. */
static term describe_prefixes(size_t count, const term *prefixes) {
  for (size_t i = 0; i < count; i++)
    if (!dot_is_complete(prefixes[i])) return term_make(TERM_PRODUCTIONS, 0, count, prefixes);
  return set_of(count, prefixes);
}

static void drop_extensions(struct term_list *prefixes) {
  size_t kept = 0;
  term last = nullptr;
  for (size_t i = 0; i < prefixes->count; i++) {
    term prefix = prefixes->items[i];
    if (last && prefix_begins(last, prefix)) continue;
    prefixes->items[kept++] = last = prefix;
  }
  prefixes->count = kept;
}

term set_productions(size_t count, const term *prefixes) {
  for (size_t i = 0; i < count; i++) {
    term error = strict_error(prefixes[i]);
    if (error) return error;
  }
  struct term_list symbols, values;
  list_start(&symbols);
  list_start(&values);
  for (size_t i = 0; i < count; i++)
    list_push(term_kind(prefixes[i]) == TERM_SYMBOL ? &symbols : &values, prefixes[i]);
  list_sort_unique(&symbols);
  drop_extensions(&symbols);
  term set = list_build(&symbols, describe_prefixes);
  return values.count == 0 ? set : set_union(set, list_build(&values, set_of));
}

bool is_prefix_set(term set) {
  if (term_is_open(set)) return false;
  if (term_is_builtin(set, BUILTIN_DIFF))
    return term_kind(term_kid(set, 0)) == TERM_PRODUCTIONS && is_prefix_set(term_kid(set, 1));
  if (set_is_plain(set)) return term_count(set) == 0 || term_kind(term_kid(set, 0)) == TERM_SYMBOL;
  return term_kind(set) == TERM_PRODUCTIONS || term_kind(set) == TERM_DATATYPE;
}

const term *prefixes_of(term set, size_t *count) {
  if (term_kind(set) == TERM_DATATYPE) {
    const struct datatype *datatype = term_pointer(set);
    struct term_list constructors;
    list_start(&constructors);
    for (size_t i = 0; i < datatype->count; i++)
      list_push(&constructors, symbol_term(datatype->constructors[i]));
    set = list_build(&constructors, set_productions);
  }
  *count = term_count(set);
  return term_kids(set);
}

bool prefixes_cover(term set, term value) {
  if (term_kind(set) == TERM_DATATYPE) return true;
  if (term_kind(set) == TERM_BUILTIN)
    return prefixes_cover(term_kid(set, 0), value) && !prefixes_cover(term_kid(set, 1), value);
  size_t rank = sorted_rank(term_count(set), term_kids(set), 1, value);
  if (rank < term_count(set) && term_kid(set, rank) == value) return true;
  return rank > 0 && prefix_begins(term_kid(set, rank - 1), value);
}

/* Appends the prefixes at which membership can change. */
static void gather_marks(term set, struct term_list *marks) {
  for (; term_kind(set) == TERM_BUILTIN; set = term_kid(set, 1))
    gather_marks(term_kid(set, 0), marks);
  size_t count;
  const term *prefixes = prefixes_of(set, &count);
  list_append(marks, count, prefixes);
}

/* Membership flips at each of the sorted marks, so the outermost are in, those within them are
 * holes, and so on. */
static term describe_marks(size_t count, const term *marks) {
  struct term_list outer, inner;
  list_start(&outer);
  list_start(&inner);
  for (size_t i = 0; i < count; i++) {
    bool is_inner = outer.count > 0 && prefix_begins(outer.items[outer.count - 1], marks[i]);
    list_push(is_inner ? &inner : &outer, marks[i]);
  }
  term set = list_build(&outer, describe_prefixes);
  return inner.count == 0 ? set : STAY(BUILTIN_DIFF, set, list_build(&inner, describe_marks));
}

term prefixes_combine(enum builtin operation, term left, term right) {
  struct term_list marks, enclosing;
  list_start(&marks);
  list_start(&enclosing);
  gather_marks(left, &marks);
  gather_marks(right, &marks);
  list_sort_unique(&marks);
  size_t kept = 0;
  for (size_t i = 0; i < marks.count; i++) {
    budget_poll();
    term mark = marks.items[i];
    while (enclosing.count > 0 && !prefix_begins(enclosing.items[enclosing.count - 1], mark))
      enclosing.count--;
    bool inside =
        operation_keeps(operation, prefixes_cover(left, mark), prefixes_cover(right, mark));
    if (inside == (enclosing.count % 2 == 1)) continue;
    list_push(&enclosing, mark);
    marks.items[kept++] = mark;
  }
  marks.count = kept;
  list_finish(&enclosing, nullptr);
  return list_build(&marks, describe_marks);
}

struct filling {
  term set;
  struct term_list marks, pieces;
  term obstacle;
};

/* The position of the first mark that sorts after `prefix`. */
static size_t mark_after(const struct term_list *marks, term prefix) {
  size_t rank = sorted_rank(marks->count, marks->items, 1, prefix);
  return rank < marks->count && marks->items[rank] == prefix ? rank + 1 : rank;
}

static bool mark_is_within(const struct term_list *marks, size_t position, term prefix) {
  return position < marks->count && prefix_begins(prefix, marks->items[position]);
}

/* A prefix set with no holes that holds a set of symbols. Null for a set of anything else. */
static term prefixes_around(term set) {
  while (set_is_combination(set)) {
    if (term_number(set) == BUILTIN_UNION) {
      term left = prefixes_around(term_kid(set, 0)), right = prefixes_around(term_kid(set, 1));
      return left && right ? prefixes_combine(BUILTIN_UNION, left, right) : nullptr;
    }
    set = term_kid(set, 0);
  }
  if (term_kind(set) == TERM_DOTS && dots_constructor(set))
    return set_productions(1, term_kids(term_kid(set, 0)));
  return is_prefix_set(set) ? set : nullptr;
}

/* What to extend `prefix` by, so as to reach all its completions. Null after an obstacle. */
static term next_steps(struct filling *filling, term prefix) {
  term next = dot_next_values(prefix), steps = prefixes_around(next);
  if (steps) return steps;
  filling->obstacle = set_count(next);
  if (!count_is_within(filling->obstacle, LISTING_LIMIT)) return nullptr;
  steps = set_listed(next);
  filling->obstacle = term_is_error(steps) ? COUNT_UNKNOWN : nullptr;
  return filling->obstacle ? nullptr : steps;
}

static void fill_around_holes(struct filling *filling, term prefix);

/* Within a hole, only what its own marks put back is left. */
static void fill_within_hole(struct filling *filling, term hole) {
  const struct term_list *marks = &filling->marks;
  term last = nullptr;
  for (size_t i = mark_after(marks, hole); mark_is_within(marks, i, hole) && !filling->obstacle;
       i++) {
    if (last && prefix_begins(last, marks->items[i])) continue;
    last = marks->items[i];
    fill_around_holes(filling, last);
  }
}

static void fill_around_holes(struct filling *filling, term prefix) {
  budget_descend((struct span){});
  if (!prefixes_cover(filling->set, prefix)) {
    fill_within_hole(filling, prefix);
    return;
  }
  if (!mark_is_within(&filling->marks, mark_after(&filling->marks, prefix), prefix)) {
    list_push(&filling->pieces, prefix);
    return;
  }
  term next = next_steps(filling, prefix);
  if (!next) return;
  size_t count;
  const term *steps = prefixes_of(next, &count);
  for (size_t i = 0; i < count && !filling->obstacle; i++) {
    term longer = dot(prefix, steps[i]);
    if (!term_is_error(longer)) fill_around_holes(filling, longer);
  }
}

term prefixes_without_holes(term set, term *obstacle) {
  struct filling filling = {.set = set};
  list_start(&filling.marks);
  list_start(&filling.pieces);
  gather_marks(set, &filling.marks);
  list_sort_unique(&filling.marks);
  term outer = term_kid(set, 0);
  for (size_t i = 0; i < term_count(outer) && !filling.obstacle; i++)
    fill_around_holes(&filling, term_kid(outer, i));
  list_finish(&filling.marks, nullptr);
  *obstacle = filling.obstacle;
  return filling.obstacle ? list_finish(&filling.pieces, nullptr)
                          : list_build(&filling.pieces, set_productions);
}
