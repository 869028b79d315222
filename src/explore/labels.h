/* Events as numbers. The spaces of one check share them. */
#ifndef SYMCSP_EXPLORE_LABELS_H
#define SYMCSP_EXPLORE_LABELS_H

#include "base/map.h"
#include "data/operator.h"

enum { LABEL_TAU, LABEL_TICK };

typedef VEC(uint32_t) number_vec;

struct labels {
  struct arena *arena;
  struct map numbers;
  term_vec events;
};

struct labels *labels_new(struct arena *arena);
uint32_t label_of(struct labels *labels, term event);
static inline term label_event(const struct labels *labels, uint32_t label) {
  return labels->events.items[label];
}

/* A number as the value of a map, where absence reads as NO_NUMBER. */
static inline const void *boxed(uint32_t number) { return (const void *)((uintptr_t)number + 1); }
static inline uint32_t unboxed(const void *value) { return (uint32_t)((uintptr_t)value - 1); }

#endif
