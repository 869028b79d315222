/* What the constructors of terms share beneath data/term.h. */
#ifndef SYMCSP_DATA_STORE_H
#define SYMCSP_DATA_STORE_H

#include "base/map.h"
#include "data/term.h"

/* Results that are remembered for as long as the store lasts. */
enum store_cache {
  CACHE_NEGATION,
  CACHE_EQUATION,
  CACHE_REFUTATION,
  CACHE_SIMPLER,
  CACHE_FORCED,
  CACHE_SPELLED,
  CACHE_LISTED,
  CACHE_COUNT,
  CACHE_TOTAL
};
struct map *store_cache(enum store_cache cache);

/* The one copy of these bytes, for use as a payload. */
const void *store_bytes(const void *bytes, size_t length);
/* Its number among such copies, which count up in order of first appearance. */
uint32_t store_bytes_serial(const void *bytes, size_t length);

/* A TERM_BOUND that nothing binds or mentions yet. */
term store_fresh_variable(void);

/* Sets the flags and the size of a node whose other members are filled in. */
void term_describe(struct term *node);

/* A growing list that allocates nothing while it is short. It must not be copied. If a failure
 * abandons it, its memory goes with the store. */
enum { SHORT_LIST_ITEMS = 16 };
struct term_list {
  term *items;
  size_t count, capacity;
  struct arena *arena;
  term short_items[SHORT_LIST_ITEMS];
};

void list_grow(struct term_list *list);

static inline void list_start(struct term_list *list) {
  list->items = list->short_items;
  list->count = 0;
  list->capacity = SHORT_LIST_ITEMS;
  list->arena = nullptr;
}

static inline void list_push(struct term_list *list, term item) {
  if (list->count == list->capacity) list_grow(list);
  list->items[list->count++] = item;
}

/* Frees the list, and passes `result` on. */
static inline term list_finish(struct term_list *list, term result) {
  if (list->arena) arena_free(list->arena);
  return result;
}

/* A table for one traversal, which records nothing until the traversal proves long. All zeroes is
 * the empty one. */
struct walk_memo {
  size_t ignored;
  struct map map;
};

static inline term memo_find(const struct walk_memo *memo, term key) {
  return memo->map.arena ? map_get(&memo->map, key) : nullptr;
}

void memo_add(struct walk_memo *memo, term key, term value);

static inline void memo_free(struct walk_memo *memo) {
  if (memo->map.arena) arena_free(memo->map.arena);
}

static inline term term_unary(enum term_kind kind, term kid) { return term_make(kind, 0, 1, &kid); }

static inline term term_binary(enum term_kind kind, term left, term right) {
  return term_make(kind, 0, 2, (term[]){left, right});
}

#endif
