/* Finding a cycle of taus. */
#ifndef SYMCSP_EXPLORE_CYCLE_H
#define SYMCSP_EXPLORE_CYCLE_H

#include "explore/sweep.h"

/* Remembers the states that lead to none. */
struct cycle_finder {
  struct space *space;
  bool (*admits)(const void *data, uint32_t state); /* null admits all */
  const void *data;
  VEC(uint8_t) marks;
};

/* A divergence among the admitted states that taus reach from `start`, or nothing. */
struct discovery cycle_find(struct cycle_finder *finder, uint32_t start);
/* Call this before using a finder again after it has raised a failure. */
void cycle_forget(struct cycle_finder *finder);

#endif
