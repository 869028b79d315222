#include "base/random.h"

static void release(void *random) { g_rand_free(random); }

GRand *random_new(struct arena *arena, uint32_t seed) {
  GRand *random = g_rand_new_with_seed(seed);
  arena_defer(arena, release, random);
  return random;
}
