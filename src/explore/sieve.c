#include "explore/sieve.h"

enum { STATES_PER_SLOT = 8, MOST_BYTES = 64 * 1024 };

void sieve_fit(struct sieve *sieve, struct arena *arena, const struct store *store) {
  size_t width = store->words * sizeof *sieve->states;
  size_t count = 2;
  while (count < store->count / STATES_PER_SLOT && 2 * count * width <= MOST_BYTES) count *= 2;
  if (count == (size_t)sieve->mask + 1 && sieve->packing == store->packing) return;
  *sieve = (struct sieve){arena_resize(arena, sieve->states, sieve->bytes, count * width),
                          count * width, (uint32_t)count - 1, store->packing};
  for (size_t i = 0; i < count; i++)
    store_load(store->words, store, 0, sieve->states + i * store->words);
}
