/* The set of packed states. Each is kept whole, in an array of records, so its number never
 * changes. A table of 32-bit slots holds the numbers, with as many bits of the hash as there is
 * room for.
 *
 * Any number of threads may find and insert at once. All else needs the store to itself. */
#ifndef SYMCSP_EXPLORE_STORE_H
#define SYMCSP_EXPLORE_STORE_H

#include "base/map.h"
#include "explore/region.h"
#include "explore/team.h"

#include <stdatomic.h>
#include <string.h>

#define INLINE static inline __attribute__((always_inline))

/* Calls an inline function whose first argument is a state's number of words, so that the compiler
 * makes versions for the narrow ones. */
#define BY_WIDTH(words, function, ...)                                                             \
  ((words) == 1   ? function(1, __VA_ARGS__)                                                       \
   : (words) == 2 ? function(2, __VA_ARGS__)                                                       \
                  : function((words), __VA_ARGS__))

/* Unused numbers that belong to one thread. */
struct lease {
  uint32_t next, end;
};

/* A record is a state, in halves of words, and then a link. The link is the number of the state
 * from which it was reached, plus one, and so is 0 in a record that is not in use. */
#define LINK_SETTLED ((uint32_t)1 << 31)

struct store {
  uint32_t words, halves;
  char *records;
  _Atomic uint32_t *slots;
  uint32_t slot_bits;
  uint32_t limit; /* on the numbers, until the store grows */
  uint64_t count; /* those who insert add to this */
  struct lease own;
  struct region *record_region, *slot_region;
  struct team *team;
  char apart[64];
  _Atomic uint32_t leased;
};

struct store *store_new(struct arena *arena, struct team *team);
/* Gives `lease` at least `needed` numbers, and `wanted` if it can. False if the store must grow. */
bool store_lease(struct store *store, struct lease *lease, size_t needed, size_t wanted);
/* So that `count` more numbers can be leased. */
void store_reserve(struct store *store, size_t count);
/* The state's number. It is new if `count` went up. With NO_NUMBER it is its own parent. */
uint32_t store_add(struct store *store, const uint64_t *state, uint32_t parent);
/* Rewrites every state into zeroed words, with room for at least `bits`. */
void store_repack(struct store *store, struct arena *scratch, size_t bits,
                  void (*convert)(void *data, const uint64_t *from, uint64_t *to), void *data);

INLINE char *store_record(const struct store *store, uint32_t number) {
  return store->records + (size_t)number * (store->halves + 1) * sizeof(uint32_t);
}

INLINE _Atomic uint32_t *store_link(const struct store *store, uint32_t number) {
  return (_Atomic uint32_t *)store_record(store, number) + store->halves;
}

INLINE uint32_t store_parent(const struct store *store, uint32_t number) {
  return (*store_link(store, number) & ~LINK_SETTLED) - 1;
}

INLINE uint64_t store_word(size_t words, const struct store *store, const char *record,
                           size_t index) {
  uint32_t half;
  uint64_t word;
  if (index + 1 == words && store->halves % 2) {
    memcpy(&half, record + index * sizeof word, sizeof half);
    return half;
  }
  memcpy(&word, record + index * sizeof word, sizeof word);
  return word;
}

INLINE void store_load(size_t words, const struct store *store, uint32_t number, uint64_t *state) {
  const char *record = store_record(store, number);
  for (size_t i = 0; i < words; i++) state[i] = store_word(words, store, record, i);
}

INLINE void store_write(size_t words, struct store *store, uint32_t number, const uint64_t *state,
                        uint32_t link) {
  char *record = store_record(store, number);
  size_t whole = (words - 1) * sizeof *state;
  uint32_t half = (uint32_t)state[words - 1];
  memcpy(record, state, whole);
  if (store->halves % 2)
    memcpy(record + whole, &half, sizeof half);
  else
    memcpy(record + whole, &state[words - 1], sizeof *state);
  atomic_store_explicit(store_link(store, number), link, memory_order_relaxed);
}

INLINE bool store_holds(size_t words, const struct store *store, uint32_t number,
                        const uint64_t *state) {
  const char *record = store_record(store, number);
  uint64_t difference = 0;
  for (size_t i = 0; i < words; i++) difference |= state[i] ^ store_word(words, store, record, i);
  return !difference;
}

INLINE uint64_t store_hash(size_t words, const uint64_t *state) {
  uint64_t hash = 0;
  for (size_t i = 0; i < words; i++) {
    hash = (hash ^ state[i]) * 0x9E3779B97F4A7C15U;
    hash ^= hash >> 32;
  }
  hash *= 0xD6E8FEB86659FD93U;
  return hash ^ hash >> 32;
}

INLINE uint32_t store_mask(const struct store *store) { return (1U << store->slot_bits) - 1; }
INLINE uint32_t store_home(const struct store *store, uint64_t hash) {
  return (uint32_t)(hash >> (64 - store->slot_bits));
}

/* A look-up goes to memory twice. A batch of them overlaps the waits by calling the first of these
 * for all, and then the second. */
INLINE void store_prefetch_slot(const struct store *store, uint64_t hash) {
  __builtin_prefetch(&store->slots[store_home(store, hash)]);
}

INLINE void store_prefetch_record(const struct store *store, uint64_t hash) {
  uint32_t slot =
      atomic_load_explicit(&store->slots[store_home(store, hash)], memory_order_relaxed);
  uint32_t number = slot ^ ((uint32_t)hash & ~store_mask(store));
  __builtin_prefetch(store_record(store, number - 1 < store->limit ? number - 1 : 0));
}

/* The state's number. If it is new, that is `lease->next`, which goes up; or with no lease,
 * NO_NUMBER. */
INLINE uint32_t store_insert(size_t words, struct store *store, const uint64_t *state,
                             uint64_t hash, struct lease *lease, uint32_t link) {
  uint32_t mask = store_mask(store);
  uint32_t tag = (uint32_t)hash & ~mask;
  for (uint32_t index = store_home(store, hash);; index = (index + 1) & mask) {
    uint32_t slot = atomic_load_explicit(&store->slots[index], memory_order_acquire);
    if (!slot) {
      if (!lease) return NO_NUMBER;
      store_write(words, store, lease->next, state, link);
      if (atomic_compare_exchange_strong(&store->slots[index], &slot, tag | (lease->next + 1)))
        return lease->next++;
      atomic_store_explicit(store_link(store, lease->next), 0, memory_order_relaxed);
    }
    uint32_t number = (slot ^ tag) - 1;
    if (number < mask && store_holds(words, store, number, state)) return number;
  }
}

#endif
