/* Large arrays that grow without being copied, on huge pages where the system has them. */
#ifndef SYMCSP_EXPLORE_REGION_H
#define SYMCSP_EXPLORE_REGION_H

#include "base/arena.h"

struct region {
  void *memory;
  size_t bytes;
};

/* It starts empty, and goes with `arena`. */
struct region *region_new(struct arena *arena);
/* Keeps the contents, which may move, and zeroes the rest. */
void region_reserve(struct region *region, size_t bytes);
/* The same with room to spare. Returns the memory. */
void *region_fit(struct region *region, size_t bytes);
void region_release(struct region *region);

#endif
