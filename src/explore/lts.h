/* Graphs as numbers alone, and their minimisation. */
#ifndef SYMCSP_EXPLORE_LTS_H
#define SYMCSP_EXPLORE_LTS_H

#include "graph/partition.h"

/* It starts in state 0, its taus have label 0, and its edges are in the order of their sources. */
struct lts {
  uint32_t state_count;
  edge_vec edges;
};

/* For each state and one more, the index of its first edge. */
size_t *lts_index(struct arena *arena, const struct lts *lts);
/* The quotient by divergence-preserving branching bisimulation, with its edges sorted. States with
 * different `kinds`, which may be null, stay apart. */
struct lts lts_minimise(struct arena *arena, const struct lts *lts, const uint32_t *kinds,
                        struct partition *partition);

#endif
