/* Both tables probe linearly, and have a power of two slots. */
#include "base/map.h"

#include "base/failure.h"

#include <string.h>
#include <xxhash.h>

enum { LEAST_SLOTS = 8 };

struct map_entry {
  const void *first, *second, *value;
};

static size_t doubled(size_t slots) { return slots ? 2 * slots : LEAST_SLOTS; }

static size_t hash_pointers(const void *first, const void *second) {
  uint64_t hash = (uintptr_t)first * 0x9E3779B97F4A7C15U;
  hash = (hash ^ (hash >> 32) ^ (uintptr_t)second) * 0xD6E8FEB86659FD93U;
  return hash ^ (hash >> 32);
}

/* The entry with this key, or else the empty one where it belongs. */
static struct map_entry *find_entry(const struct map *map, const void *first, const void *second) {
  for (size_t index = hash_pointers(first, second);; index++) {
    struct map_entry *entry = &map->entries[index & (map->capacity - 1)];
    if (!entry->first || (entry->first == first && entry->second == second)) return entry;
  }
}

static void grow_map(struct map *map) {
  struct map old = *map;
  map->entries = ARENA_ARRAY(map->arena, struct map_entry, doubled(old.capacity));
  map->capacity = doubled(old.capacity);
  for (size_t i = 0; i < old.capacity; i++) {
    const struct map_entry *entry = &old.entries[i];
    if (entry->first) *find_entry(map, entry->first, entry->second) = *entry;
  }
  arena_resize(map->arena, old.entries, old.capacity * sizeof *old.entries, 0);
}

void *map_get2(const struct map *map, const void *first, const void *second) {
  return map->capacity ? (void *)find_entry(map, first, second)->value : nullptr;
}

void map_put2(struct map *map, const void *first, const void *second, const void *value) {
  if (3 * map->count >= 2 * map->capacity) grow_map(map);
  struct map_entry *entry = find_entry(map, first, second);
  map->count += !entry->first;
  *entry = (struct map_entry){first, second, value};
}

static uint32_t hash_bytes(const void *key, size_t bytes) {
  return (uint32_t)XXH3_64bits(key, bytes);
}

/* A slot holds its key's number plus one, so that an empty one less one is NO_NUMBER. */
static uint32_t *find_slot(const struct numbering *numbering, const void *key, size_t bytes,
                           uint32_t hash) {
  for (size_t index = hash;; index++) {
    uint32_t *slot = &numbering->slots[index & (numbering->slot_count - 1)];
    if (!*slot) return slot;
    const struct numbering_key *known = &numbering->keys.items[*slot - 1];
    if (known->hash == hash && known->bytes == bytes &&
        (!bytes || memcmp(known->data, key, bytes) == 0))
      return slot;
  }
}

static void grow_numbering(struct numbering *numbering) {
  size_t count = doubled(numbering->slot_count);
  uint32_t *slots = ARENA_ARRAY(numbering->arena, uint32_t, count);
  for (uint32_t number = 0; number < numbering->keys.count; number++) {
    size_t index = numbering->keys.items[number].hash;
    while (slots[index & (count - 1)]) index++;
    slots[index & (count - 1)] = number + 1;
  }
  arena_resize(numbering->arena, numbering->slots, numbering->slot_count * sizeof *slots, 0);
  numbering->slots = slots;
  numbering->slot_count = count;
}

uint32_t numbering_add(struct numbering *numbering, const void *key, size_t bytes) {
  if (2 * numbering->keys.count >= numbering->slot_count) grow_numbering(numbering);
  uint32_t hash = hash_bytes(key, bytes);
  uint32_t *slot = find_slot(numbering, key, bytes, hash);
  if (*slot) return *slot - 1;
  if (numbering->keys.count == INT32_MAX || bytes > UINT32_MAX)
    fail(FAILURE_LIMIT, (struct span){}, "a table has grown past its largest size");
  const void *copy = arena_copy(numbering->arena, key, bytes, 1);
  VEC_PUSH(numbering->arena, &numbering->keys, (struct numbering_key){copy, (uint32_t)bytes, hash});
  *slot = (uint32_t)numbering->keys.count;
  return *slot - 1;
}

uint32_t numbering_find(const struct numbering *numbering, const void *key, size_t bytes) {
  if (!numbering->slot_count) return NO_NUMBER;
  return *find_slot(numbering, key, bytes, hash_bytes(key, bytes)) - 1;
}

const void *numbering_key(const struct numbering *numbering, uint32_t number, size_t *bytes) {
  const struct numbering_key *key = &numbering->keys.items[number];
  if (bytes) *bytes = key->bytes;
  return key->data;
}
