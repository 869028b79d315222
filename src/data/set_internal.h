/* What the files that implement sets share.
 *
 * A description is a TERM_RANGE, TERM_DATATYPE, TERM_PRODUCTIONS, TERM_TUPLES or TERM_DOTS, a
 * closed TERM_ITEMS, or a call of Int, Char, Proc, Set, Seq, Map, union, inter or diff. A TERM_DOTS
 * has a set for each part, or else `{C}` and then one for each field of that constructor. */
#ifndef SYMCSP_DATA_SET_INTERNAL_H
#define SYMCSP_DATA_SET_INTERNAL_H

#include "data/collection.h"
#include "data/dot.h"
#include "data/set.h"

/* set.c */

/* The items are closed, sorted and distinct. */
static inline term set_of_sorted(size_t count, const term *items) {
  return term_make(TERM_SET, 0, count, items);
}
static inline term set_empty(void) { return set_of_sorted(0, nullptr); }
static inline bool set_is_nothing(term set) {
  return term_kind(set) == TERM_SET && term_count(set) == 0;
}
/* Listed, and its items are equal only if they are the same term. */
static inline bool set_is_plain(term set) {
  return term_kind(set) == TERM_SET && !term_is_vague(set);
}
static inline bool set_is_explicit(term set) {
  return term_kind(set) == TERM_SET || term_kind(set) == TERM_ITEMS;
}
bool set_is_description(term t);
bool set_holds_events(term set);
/* Whether it plainly holds every value of its type. */
bool set_is_whole(term set);
/* `Set(items)` */
term set_subsets(term items);
/* `Seq(items)` */
term set_sequences(term items);
/* The constructor whose fields a TERM_DOTS restricts, or null. */
const struct symbol *dots_constructor(term dots);
/* Appends the sets whose product, as dotted values, `set` is. False if there are none such. */
bool set_split_dots(term set, struct term_list *out);

/* set_algebra.c */

/* `operation` is BUILTIN_UNION, BUILTIN_INTER or BUILTIN_DIFF. */
static inline bool operation_keeps(enum builtin operation, bool in_left, bool in_right) {
  if (operation == BUILTIN_UNION) return in_left || in_right;
  return in_left && in_right == (operation == BUILTIN_INTER);
}
static inline bool set_is_combination(term set) {
  return term_is_builtin(set, BUILTIN_UNION) || term_is_builtin(set, BUILTIN_INTER) ||
         term_is_builtin(set, BUILTIN_DIFF);
}
/* The items of a TERM_SET that are, or are not, in `other`. Null if that needs a value. */
term set_filter(term listed, term other, bool wanted);

/* set_count.c. A count is a natural number or one of these. */

#define COUNT_INFINITE term_small(-1)
#define COUNT_VAST term_small(-2) /* finite, but with too many digits to work out */
#define COUNT_UNKNOWN term_small(-3)
term set_count(term set);
static inline bool count_is_within(term count, size_t limit) {
  return term_is_small(count) && (uint64_t)term_small_value(count) <= limit;
}
static inline bool count_is_finite(term count) {
  return count != COUNT_INFINITE && count != COUNT_UNKNOWN;
}

/* set_integers.c */

/* Null unless both are closed sets of integers. */
term integers_combine(enum builtin operation, term left, term right);
/* Null unless it is a closed set of integers. */
term integers_count(term set);
/* Whether a TERM_SET holds integers, with none missing between its first and its last. */
bool set_is_contiguous(term listed);

/* set_prefixes.c. A prefix set is closed, and is a TERM_SET of symbols, a TERM_PRODUCTIONS, a
 * TERM_DATATYPE, or the `diff` of a TERM_PRODUCTIONS and a prefix set that makes holes in it. */

bool is_prefix_set(term set);
/* Both are closed. `value` may be incomplete too. */
bool prefix_begins(term prefix, term value);
/* The leading fields of a symbol, as far as they are closed. */
term prefix_closed_part(term symbol);
/* The sorted prefixes of a prefix set that has no holes. */
const term *prefixes_of(term set, size_t *count);
/* Whether all that begins with the closed `value` is in a prefix set, deeper holes aside. */
bool prefixes_cover(term set, term value);
term prefixes_combine(enum builtin operation, term left, term right);
/* The same prefix set with no holes. Null if that would take too many prefixes, and then
 * `obstacle` is the count of the field to blame. */
term prefixes_without_holes(term set, term *obstacle);

/* fields.c */

/* Appends the sets that a prefix's fields range over, from the first that is not complete. */
void prefix_remaining_sets(term prefix, struct term_list *out);
/* `work(key, data)`, remembered unless it asked for the fields of a symbol that were still being
 * worked out. */
term answer_once(enum store_cache cache, term key, term (*work)(term key, const void *data),
                 const void *data);

#endif
