/* Searching a space for what its watcher objects to. */
#ifndef SYMCSP_EXPLORE_SWEEP_H
#define SYMCSP_EXPLORE_SWEEP_H

#include "explore/space.h"

struct discovery {
  enum finding finding;
  uint32_t state; /* `space_path` leads to it */
  uint32_t label; /* of a bad move */
  edge_vec cycle; /* of a divergence; in the space's arena */
};

/* On all the attempt's threads, level by level: a level is the states that first need so many
 * visible events, so the discovery has the fewest. An evaluation error is raised unless its own
 * level has a discovery, and so is the lack of values if some were only sampled and there is none.
 * The space is new, and `counts` is kept up to date. */
struct discovery space_sweep(struct space *space, struct search_counts *counts);

/* Depth first on one thread, visible moves before taus. For when a discovery is known to be there,
 * and the levels before it may be vast. Errors and the lack of values are raised if there is none.
 */
struct discovery space_dive(struct space *space);

#endif
