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

/* For a map that is a set. True if the key was not in it before. */
static inline bool map_add2(struct map *map, const void *first, const void *second) {
  if (map_get2(map, first, second)) return false;
  map_put2(map, first, second, first);
  return true;
}
static inline bool map_add(struct map *map, const void *key) { return map_add2(map, key, nullptr); }

/* The key's value, which starts as `size` zero bytes in the map's arena. */
static inline void *map_obtain(struct map *map, const void *first, const void *second,
                               size_t size) {
  void *value = map_get2(map, first, second);
  if (!value) map_put2(map, first, second, value = arena_alloc(map->arena, 1, size));
  return value;
}

/* A number as a key or a value. Absence reads as NO_NUMBER. */
static inline const void *boxed(uint32_t number) { return (const void *)((uintptr_t)number + 1); }
static inline uint32_t unboxed(const void *value) { return (uint32_t)((uintptr_t)value - 1); }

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
