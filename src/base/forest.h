/* Disjoint sets of numbers. `parents` leads from each towards its set's root, which is its own. */
#ifndef SYMCSP_BASE_FOREST_H
#define SYMCSP_BASE_FOREST_H

#include "base/arena.h"

/* Each number is alone. */
static inline size_t *forest_new(struct arena *arena, size_t count) {
  size_t *parents = ARENA_ARRAY(arena, size_t, count);
  for (size_t i = 0; i < count; i++) parents[i] = i;
  return parents;
}

/* The least of its set. */
static inline size_t forest_root(size_t *parents, size_t number) {
  while (parents[number] != number) {
    parents[number] = parents[parents[number]];
    number = parents[number];
  }
  return number;
}

static inline void forest_join(size_t *parents, size_t first, size_t second) {
  size_t one = forest_root(parents, first), other = forest_root(parents, second);
  parents[one < other ? other : one] = one < other ? one : other;
}

#endif
