/* What the files that implement sequences, sets, maps and dots share. */
#ifndef SYMCSP_DATA_COLLECTION_H
#define SYMCSP_DATA_COLLECTION_H

#include "data/store.h"
#include "types/builtins.h"

enum {
  SHORT_CONDITION = 8,     /* alternatives that a condition may spell out */
  SMALL_COLLECTION = 4096, /* items that are listed without being asked for */
  LISTING_LIMIT = 30000000,
  LAZY_LIMIT = 2000000, /* items read from a lazy sequence, which may have no end */
};

/* Raises FAILURE_LIMIT: `collection` has more than LISTING_LIMIT items. */
[[noreturn]] void collection_refuse(term collection);

void list_reserve(struct term_list *list, size_t wanted);
void list_append(struct term_list *list, size_t count, const term *items);
/* In `term_compare` order, with each term once. */
void list_sort_unique(struct term_list *list);

/* Frees the list, and returns `make` of its items. */
static inline term list_build(struct term_list *list, term (*make)(size_t, const term *)) {
  return list_finish(list, make(list->count, list->items));
}

static inline bool term_is_builtin(term t, enum builtin builtin) {
  return term_kind(t) == TERM_BUILTIN && term_number(t) == builtin;
}

/* Whether another term may be the same closed value. */
static inline bool term_is_vague(term t) { return term_has(t, TERM_IS_DESCRIBED | TERM_IS_LAZY); }

/* Whether it is or holds a process or a function, which has no equality but its identity. */
bool term_holds_code(term t);

static inline int compare_quickly(term left, term right) {
  if (!term_is_small(left) || !term_is_small(right)) return term_compare(left, right);
  return THREE_WAY((intptr_t)left, (intptr_t)right);
}

/* How many of the sorted `items[0]`, `items[stride]`... come before `key`. */
size_t sorted_rank(size_t count, const term *items, size_t stride, term key);

/* The error that a strict operator passes on, or null. */
term strict_error(term operand);
/* The operand with its one term, or else that error. */
term strict_value(term operand);

/* The call itself, with no simplification. It passes on an erroneous argument. */
term builtin_stay(enum builtin builtin, const term *arguments);
/* The same for a result of unknown shape, which needs a value if it could be structural. */
term builtin_stay_opaque(enum builtin builtin, const term *arguments);
#define STAY(builtin, ...) builtin_stay((builtin), (term[]){__VA_ARGS__})
#define STAY_OPAQUE(builtin, ...) builtin_stay_opaque((builtin), (term[]){__VA_ARGS__})

/* Appends the items that are known. Returns what follows them: TERM_EMPTY_SEQUENCE, a sequence of
 * unknown shape or an error. */
term sequence_gather(term sequence, struct term_list *out);
/* `passed` items of the sequence have been read, or that many steps taken to find one. Raises
 * FAILURE_LIMIT if they are too many. */
void sequence_limit_reading(term sequence, size_t passed);
/* One step towards `sequence_expose`, or `sequence` itself if there is none. */
term sequence_step(term sequence);
/* A TERM_INTERVAL's known ends, less than `limit` apart, as a list. Otherwise null. */
term interval_listed(term interval, size_t limit);

#endif
