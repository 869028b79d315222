/* A generator that gives the same numbers on every machine. Initialise with `{.state = seed}`. */
#ifndef SYMCSP_TESTS_SUPPORT_RANDOM_H
#define SYMCSP_TESTS_SUPPORT_RANDOM_H

#include <stdint.h>

struct random {
  uint64_t state;
};

uint64_t random_next(struct random *random);
/* From 0 to `bound - 1`. */
uint32_t random_below(struct random *random, uint32_t bound);

#endif
