/* Hash tables in an arena. Neither can be iterated in hash order, so output never depends on
 * addresses. Initialise with `{.arena = arena}`. */
#ifndef SYMCSP_BASE_MAP_H
#define SYMCSP_BASE_MAP_H

#include "base/vec.h"

#include <stdint.h>

/* From a pair of pointers, the first not null, to a pointer. */
struct map {
  struct arena *arena;
  struct map_entry *entries;
  size_t count, capacity;
};

/* Null if absent. */
void *map_get2(const struct map *map, const void *first, const void *second);
void map_put2(struct map *map, const void *first, const void *second, const void *value);

static inline void *map_get(const struct map *map, const void *key) {
  return map_get2(map, key, nullptr);
}

static inline void map_put(struct map *map, const void *key, const void *value) {
  map_put2(map, key, nullptr, value);
}

struct numbering_key {
  const void *data;
  uint32_t bytes, hash;
};

/* Numbers byte strings 0, 1, 2... in order of first appearance. It copies them, aligned to 8. */
struct numbering {
  struct arena *arena;
  VEC(struct numbering_key) keys;
  uint32_t *slots;
  size_t slot_count;
};

#define NO_NUMBER UINT32_MAX

/* A key is new if its number is the former `keys.count`. */
uint32_t numbering_add(struct numbering *numbering, const void *key, size_t bytes);
uint32_t numbering_find(const struct numbering *numbering, const void *key, size_t bytes);
/* `bytes` may be null. */
const void *numbering_key(const struct numbering *numbering, uint32_t number, size_t *bytes);

#endif
