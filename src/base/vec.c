#include "base/vec.h"

#include <stdckdint.h>
#include <stdint.h>

enum { LEAST_CAPACITY = 4 };

void *vec_grow(struct arena *arena, void *items, size_t *capacity, size_t wanted, size_t size) {
  size_t grown = *capacity ? 2 * *capacity : LEAST_CAPACITY;
  if (grown < wanted) grown = wanted;
  size_t bytes;
  if (ckd_mul(&bytes, grown, size)) bytes = SIZE_MAX; /* which the arena refuses */
  items = arena_resize(arena, items, *capacity * size, bytes);
  *capacity = grown;
  return items;
}
