/* Graphs as numbers alone, and their minimisation. */
#ifndef SYMCSP_EXPLORE_LTS_H
#define SYMCSP_EXPLORE_LTS_H

#include "graph/partition.h"

/* It starts in state 0, its taus have label 0, and its edges are in the order of their sources. */
struct lts {
  uint32_t state_count;
  edge_vec edges;
};

struct edge_range {
  size_t first, end;
};

/* Those of a range, which is in the order of labels, that have this one. */
static inline struct edge_range edges_labelled(const struct edge *edges, struct edge_range range,
                                               uint32_t label) {
  for (size_t high = range.end; range.first < high;) {
    size_t middle = (range.first + high) / 2;
    if (edges[middle].label < label)
      range.first = middle + 1;
    else
      high = middle;
  }
  size_t end = range.first;
  while (end < range.end && edges[end].label == label) end++;
  return (struct edge_range){range.first, end};
}

/* The way from state 0 to `state`, where `arrivals` has the edge that first led to each. */
edge_vec edges_leading_to(struct arena *arena, const struct edge *arrivals, uint32_t state);

/* For each state and one more, the index of its first edge. */
size_t *lts_index(struct arena *arena, const struct lts *lts);
/* The quotient by divergence-preserving branching bisimulation, with its edges sorted. States with
 * different `kinds`, which may be null, stay apart. */
struct lts lts_minimise(struct arena *arena, const struct lts *lts, const uint32_t *kinds,
                        struct partition *partition);

#endif
