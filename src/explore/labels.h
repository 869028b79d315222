/* Events as numbers. The spaces of one check share them. */
#ifndef SYMCSP_EXPLORE_LABELS_H
#define SYMCSP_EXPLORE_LABELS_H

#include "base/map.h"
#include "data/operator.h"

enum { LABEL_TAU, LABEL_TICK };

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

#endif
