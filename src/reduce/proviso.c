#include "reduce/proviso.h"

#include "base/map.h"

/* A longer search is taken to have found a cycle. */
enum { MOST_VISITS = 4096 };

struct vertex {
  number_vec successors;
  bool is_entered;
  uint64_t last_search;
};

struct proviso {
  struct arena *arena;

  struct numbering keys;
  VEC(struct vertex) vertices;
  number_vec queue;
  uint64_t search;
};

struct proviso *proviso_new(struct arena *arena) {
  struct proviso *proviso = ARENA_NEW(arena, struct proviso);
  *proviso = (struct proviso){.arena = arena, .keys = {.arena = arena}};
  return proviso;
}

uint32_t proviso_state(struct proviso *proviso, const void *key, size_t bytes) {
  uint32_t number = numbering_add(&proviso->keys, key, bytes);
  if (number == proviso->vertices.count) {
    VEC_PUSH(proviso->arena, &proviso->vertices, (struct vertex){});
  }
  return number;
}

static bool may_reach(struct proviso *proviso, uint32_t start, uint32_t goal) {
  if (!proviso->vertices.items[goal].is_entered) return start == goal;
  number_vec *queue = &proviso->queue;
  proviso->search++;
  queue->count = 0;
  VEC_PUSH(proviso->arena, queue, start);
  for (size_t i = 0; i < queue->count; i++) {
    if (queue->items[i] == goal || i == MOST_VISITS) return true;
    VEC_EACH (next, &proviso->vertices.items[queue->items[i]].successors) {
      if (proviso->vertices.items[*next].last_search == proviso->search) continue;
      proviso->vertices.items[*next].last_search = proviso->search;
      VEC_PUSH(proviso->arena, queue, *next);
    }
  }
  return false;
}

bool proviso_allows(struct proviso *proviso, uint32_t source, uint32_t target) {
  number_vec *successors = &proviso->vertices.items[source].successors;
  VEC_EACH (known, successors) {
    if (*known == target) return true;
  }
  if (may_reach(proviso, target, source)) return false;
  VEC_PUSH(proviso->arena, successors, target);
  proviso->vertices.items[target].is_entered = true;
  return true;
}
