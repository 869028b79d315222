/* The states that one thread has stored lately, whole, in a table small enough for the cache. Moves
 * that commute meet again soon, so most look-ups end here and never go to memory. */
#ifndef SYMCSP_EXPLORE_SIEVE_H
#define SYMCSP_EXPLORE_SIEVE_H

#include "explore/store.h"

struct sieve {
  uint64_t *states;
  size_t bytes;
  uint32_t mask, packing;
};

/* Grows with the store, and forgets all if that has been repacked. State 0 counts as seen. */
void sieve_fit(struct sieve *sieve, struct arena *arena, const struct store *store);

/* False if the state has passed before, in the same manner. */
INLINE bool sieve_pass(size_t words, struct sieve sieve, const uint64_t *state, uint64_t hash,
                       bool manner) {
  uint64_t *slot = sieve.states + (((uint32_t)hash & sieve.mask) ^ manner) * words;
  uint64_t difference = 0;
  for (size_t i = 0; i < words; i++) {
    difference |= slot[i] ^ state[i];
    slot[i] = state[i];
  }
  return difference;
}

#endif
