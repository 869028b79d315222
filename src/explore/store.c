#include "explore/store.h"

#include "base/budget.h"
#include "base/failure.h"

enum {
  LEAST_SLOT_BITS = 10,
  SMALL_SLOT_BITS = 22, /* below this the table grows in larger steps */
  MOST_SLOT_BITS = 31,
  REHASH_AHEAD = 32,
  REHASH_SHARE = 64 * 1024,
};

static size_t record_bytes(const struct store *store) {
  return (store->halves + 1) * sizeof(uint32_t);
}

static size_t most_numbers(uint32_t slot_bits) { return ((size_t)1 << slot_bits) / 4 * 3; }

static void reserve_records(struct store *store, size_t count) {
  region_reserve(store->record_region, count * record_bytes(store));
  store->records = store->record_region->memory;
}

static void update_limit(struct store *store) {
  size_t records = store->record_region->bytes / record_bytes(store);
  size_t numbers = most_numbers(store->slot_bits);
  store->limit = (uint32_t)(records < numbers ? records : numbers);
}

struct rehash {
  struct store *store;
  bool is_shared;
  _Atomic uint32_t next;
};

INLINE void place_number(struct store *store, uint64_t hash, uint32_t number, bool is_shared) {
  for (uint32_t bucket = store_home(store, hash);;) {
    uint32_t empty = store_glance(store, bucket, hash).empty;
    if (!empty)
      bucket = (bucket + BUCKET_SLOTS) & store_mask(store);
    else if (store_claim(store, bucket + (uint32_t)__builtin_ctz(empty), hash, number, is_shared))
      return;
  }
}

INLINE void rehash_share(size_t words, const struct rehash *rehash, uint32_t start, uint32_t end) {
  struct store *store = rehash->store;
  uint64_t hashes[REHASH_AHEAD];
  uint64_t state[words];
  for (uint32_t number = start; number < end + REHASH_AHEAD; number++) {
    uint64_t *hash = &hashes[number % REHASH_AHEAD];
    if (number >= start + REHASH_AHEAD && *store_link(store, number - REHASH_AHEAD))
      place_number(store, *hash, number - REHASH_AHEAD, rehash->is_shared);
    if (number >= end) continue;
    store_load(words, store, number, state);
    store_prefetch_slot(store, *hash = store_hash(words, state));
  }
}

static void rehash_shares(void *data, unsigned) {
  struct rehash *rehash = data;
  struct store *store = rehash->store;
  uint32_t total = store->leased;
  for (uint32_t start; (start = atomic_fetch_add(&rehash->next, REHASH_SHARE)) < total;) {
    budget_poll();
    uint32_t end = total - start < REHASH_SHARE ? total : start + REHASH_SHARE;
    BY_WIDTH(store->words, rehash_share, rehash, start, end);
  }
}

/* The records hold all that the old table did, so it goes first. */
static void rebuild_table(struct store *store, uint32_t slot_bits) {
  region_release(store->slot_region);
  region_reserve(store->slot_region, sizeof *store->slots << slot_bits);
  store->slots = store->slot_region->memory;
  store->slot_bits = slot_bits;
  struct rehash rehash = {store, store->leased > REHASH_SHARE && team_size(store->team) > 1, 0};
  if (rehash.is_shared)
    team_run(store->team, rehash_shares, &rehash);
  else
    rehash_shares(&rehash, 0);
}

struct store *store_new(struct arena *arena, struct team *team) {
  struct store *store = ARENA_NEW(arena, struct store);
  store->words = store->halves = 1;
  store->record_region = region_new(arena);
  store->slot_region = region_new(arena);
  store->team = team;
  return store;
}

bool store_lease(struct store *store, struct lease *lease, size_t needed, size_t wanted) {
  if (lease->end - lease->next >= needed) return true;
  uint32_t start = store->leased;
  size_t count;
  do {
    size_t left = store->limit - start;
    if (left < needed) return false;
    count = wanted > needed && wanted <= left ? wanted : needed;
  } while (!atomic_compare_exchange_weak(&store->leased, &start, start + (uint32_t)count));
  if (lease->end != start) lease->next = start;
  lease->end = start + (uint32_t)count;
  return true;
}

void store_reserve(struct store *store, size_t count) {
  size_t needed = store->leased + count;
  if (needed <= store->limit) return;
  if (needed > most_numbers(MOST_SLOT_BITS))
    fail(FAILURE_LIMIT, (struct span){}, "the search cannot hold more than %zu states",
         most_numbers(MOST_SLOT_BITS));
  size_t spare = store->slot_bits < SMALL_SLOT_BITS ? needed : needed / 8;
  size_t affordable = budget_memory_left() / 2 / record_bytes(store);
  if (needed * record_bytes(store) > store->record_region->bytes)
    reserve_records(store, needed + (spare < affordable ? spare : affordable));
  uint32_t slot_bits = store->slot_bits ? store->slot_bits : LEAST_SLOT_BITS;
  while (most_numbers(slot_bits) < needed) slot_bits += slot_bits < SMALL_SLOT_BITS ? 2 : 1;
  if (slot_bits != store->slot_bits) rebuild_table(store, slot_bits);
  update_limit(store);
}

uint32_t store_add(struct store *store, const uint64_t *state, uint32_t parent) {
  while (!store_lease(store, &store->own, 1, 1)) store_reserve(store, 1);
  uint32_t fresh = store->own.next;
  uint32_t link = (parent == NO_NUMBER ? fresh : parent) + 1;
  uint32_t number =
      store_insert(store->words, store, state, store_hash(store->words, state), &store->own, link);
  store->count += number == fresh;
  return number;
}

void store_prefetch(const struct store *store, const uint64_t *states, size_t count) {
  for (size_t i = 0; i < count; i++)
    store_prefetch_slot(store, store_hash(store->words, states + i * store->words));
  for (size_t i = 0; i < count; i++)
    store_prefetch_record(store, store_hash(store->words, states + i * store->words));
}

void store_repack(struct store *store, struct arena *scratch, size_t bits,
                  void (*convert)(void *data, const uint64_t *from, uint64_t *to), void *data) {
  struct store old = {.words = store->words, .halves = store->halves};
  if (bits > (size_t)store->halves * 32) store->halves = (uint32_t)((bits + 31) / 32);
  store->words = (store->halves + 1) / 2;
  store->packing++;
  if (!store->limit) return;
  reserve_records(store, store->limit);
  old.records = store->records;
  uint64_t *from = ARENA_ARRAY(scratch, uint64_t, store->words);
  uint64_t *to = ARENA_ARRAY(scratch, uint64_t, store->words);
  /* Records only grow, so going backwards overwrites none that is still to be read. */
  for (uint32_t number = store->leased; number-- > 0;) {
    budget_poll();
    uint32_t link = *store_link(&old, number);
    store_load(old.words, &old, number, from);
    memset(to, 0, store->words * sizeof *to);
    if (link) convert(data, from, to);
    store_write(store->words, store, number, to, link);
  }
  rebuild_table(store, store->slot_bits);
}
