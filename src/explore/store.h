/* The set of packed states. Each is kept whole, in an array of records, so its number never
 * changes. A table of 32-bit slots holds the numbers, with as many bits of the hash as there is
 * room for. A state lies in the first bucket of slots, from its home on, that had room for it.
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
  bool is_shared; /* other threads may insert meanwhile */
};

/* A record is a state, in halves of words, and then a link. The link is the number of the state
 * from which it was reached, plus one, and so is 0 in a record that is not in use. */
#define LINK_SETTLED ((uint32_t)1 << 31)

enum { BUCKET_SLOTS = 8 };

struct store {
  uint32_t words, halves;
  uint32_t packing; /* goes up when the states are repacked */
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
/* Starts to fetch what looking up these states will read. */
void store_prefetch(const struct store *store, const uint64_t *states, size_t count);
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
  return (uint32_t)(hash >> (64 - store->slot_bits)) & ~(uint32_t)(BUCKET_SLOTS - 1);
}

/* A bit for each slot of a bucket. */
struct glance {
  uint32_t tagged, empty;
};

/* It takes no branch. The slots are read all at once, which is no atomic operation; but a slot is
 * written just once, and one that matters is then read again. */
INLINE struct glance store_glance(const struct store *store, uint32_t bucket, uint64_t hash) {
  typedef uint32_t four __attribute__((vector_size(16), may_alias));
  four found = {};
  four bits = {1, 2, 4, 8};
#pragma GCC unroll 2
  for (uint32_t index = bucket; index < bucket + BUCKET_SLOTS; index += 4, bits <<= 4) {
#ifdef __SANITIZE_THREAD__
    const _Atomic uint32_t *each = &store->slots[index];
    four slots = {each[0], each[1], each[2], each[3]};
#else
    four slots = *(const four *)&store->slots[index];
#endif
    found |= (four)(((slots ^ (uint32_t)hash) & ~store_mask(store)) == 0) & bits;
    found |= (four)(slots == 0) & bits << BUCKET_SLOTS;
  }
  found |= __builtin_shufflevector(found, found, 2, 3, 0, 1);
  found |= __builtin_shufflevector(found, found, 1, 0, 3, 2);
  uint32_t empty = found[0] >> BUCKET_SLOTS;
  return (struct glance){(uint8_t)found[0] & ~empty, empty};
}

/* A look-up goes to memory twice. A batch of them overlaps the waits by calling the first of these
 * for all, and then the second. */
INLINE void store_prefetch_slot(const struct store *store, uint64_t hash) {
  __builtin_prefetch(&store->slots[store_home(store, hash)]);
}

INLINE void store_prefetch_record(const struct store *store, uint64_t hash) {
  uint32_t home = store_home(store, hash);
  uint32_t tagged = store_glance(store, home, hash).tagged;
  uint32_t first = (uint32_t)__builtin_ctz(tagged | 1 << (BUCKET_SLOTS - 1));
  uint32_t slot = atomic_load_explicit(&store->slots[home + first], memory_order_relaxed);
  __builtin_prefetch(store_record(store, ((slot & store_mask(store)) - 1) & -(uint32_t)!!tagged));
}

/* False if another thread has just taken the slot. */
INLINE bool store_claim(struct store *store, uint32_t index, uint64_t hash, uint32_t number,
                        bool is_shared) {
  uint32_t slot = ((uint32_t)hash & ~store_mask(store)) | (number + 1);
  if (is_shared) return atomic_compare_exchange_strong(&store->slots[index], &(uint32_t){0}, slot);
  atomic_store_explicit(&store->slots[index], slot, memory_order_relaxed);
  return true;
}

/* The state's number. If it is new, that is `lease->next`, which goes up; or with no lease,
 * NO_NUMBER. */
INLINE uint32_t store_insert(size_t words, struct store *store, const uint64_t *state,
                             uint64_t hash, struct lease *lease, uint32_t link) {
  uint32_t mask = store_mask(store);
  for (uint32_t bucket = store_home(store, hash);;) {
    struct glance glance = store_glance(store, bucket, hash);
    for (uint32_t tagged = glance.tagged; tagged; tagged &= tagged - 1) {
      uint32_t index = bucket + (uint32_t)__builtin_ctz(tagged);
      uint32_t number =
          (atomic_load_explicit(&store->slots[index], memory_order_acquire) & mask) - 1;
      if (store_holds(words, store, number, state)) return number;
    }
    if (!glance.empty) {
      bucket = (bucket + BUCKET_SLOTS) & mask;
      continue;
    }
    if (!lease) return NO_NUMBER;
    store_write(words, store, lease->next, state, link);
    if (store_claim(store, bucket + (uint32_t)__builtin_ctz(glance.empty), hash, lease->next,
                    lease->is_shared))
      return lease->next++;
    atomic_store_explicit(store_link(store, lease->next), 0, memory_order_relaxed);
  }
}

#endif
