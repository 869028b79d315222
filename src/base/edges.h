/* Graphs as flat arrays of numbers, for the algorithms that need no more than that. */
#ifndef SYMCSP_BASE_EDGES_H
#define SYMCSP_BASE_EDGES_H

#include "base/vec.h"

#include <stdint.h>

struct edge {
  uint32_t from, label, to;
};
typedef VEC(struct edge) edge_vec;

struct strong_components {
  uint32_t count;
  uint32_t *of_state; /* an edge never leads to a higher number */
  bool *is_cyclic;    /* for each component: an edge stays within it */
};

/* Of the edges that have `label`. Linear, and not recursive. */
struct strong_components strong_components_of(struct arena *arena, uint32_t state_count,
                                              const struct edge *edges, size_t edge_count,
                                              uint32_t label);

#endif
