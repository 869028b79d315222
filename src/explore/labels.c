#include "explore/labels.h"

struct labels *labels_new(struct arena *arena) {
  struct labels *labels = ARENA_NEW(arena, struct labels);
  labels->arena = labels->numbers.arena = arena;
  label_of(labels, EVENT_TAU);
  label_of(labels, EVENT_TICK);
  return labels;
}

uint32_t label_of(struct labels *labels, term event) {
  uint32_t label = unboxed(map_get(&labels->numbers, event));
  if (label != NO_NUMBER) return label;
  label = (uint32_t)labels->events.count;
  VEC_PUSH(labels->arena, &labels->events, event);
  map_put(&labels->numbers, event, boxed(label));
  return label;
}
