/* Partition refinement: the classes of divergence-preserving branching bisimulation, or of strong
 * bisimulation, in a graph whose labels are numbers. */
#ifndef SYMCSP_GRAPH_PARTITION_H
#define SYMCSP_GRAPH_PARTITION_H

#include "base/edges.h"

/* As `tau`, it asks for strong bisimulation. No edge may have it. */
#define NO_LABEL UINT32_MAX

struct partition_problem {
  uint32_t state_count;
  const struct edge *edges; /* in any order; repeats do no harm */
  size_t edge_count;
  uint32_t tau;
  /* States with different numbers here stay apart. Any numbers will do. May be null. */
  const uint32_t *initial_blocks;
};

struct partition {
  uint32_t block_count;
  uint32_t *block_of; /* blocks are numbered in the order of their first states */
  bool *diverges;     /* for each block: taus can go on for ever within it */
  /* For each block, a state with no tau to another state of the block, except along a cycle of
   * taus. With those of that cycle, if there is one, it has all the block's moves. */
  uint32_t *bottom;
};

/* Only the result stays in `arena`. */
struct partition partition_refine(struct arena *arena, const struct partition_problem *problem);

/* The edges between blocks, without repeats, sorted by source, label and target. A block has a tau
 * to itself just if it diverges. */
edge_vec partition_quotient(struct arena *arena, const struct partition_problem *problem,
                            const struct partition *partition);

#endif
