#include "support/random.h"

/* SplitMix64 */
uint64_t random_next(struct random *random) {
  random->state += 0x9E3779B97F4A7C15U;
  uint64_t mixed = random->state;
  mixed = (mixed ^ (mixed >> 30)) * 0xBF58476D1CE4E5B9U;
  mixed = (mixed ^ (mixed >> 27)) * 0x94D049BB133111EBU;
  return mixed ^ (mixed >> 31);
}

uint32_t random_below(struct random *random, uint32_t bound) {
  return (uint32_t)(random_next(random) % bound);
}
