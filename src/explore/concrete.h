/* The graph of a closed process with every value spelled out. */
#ifndef SYMCSP_EXPLORE_CONCRETE_H
#define SYMCSP_EXPLORE_CONCRETE_H

#include "explore/options.h"
#include "graph/graph.h"

struct concrete_request {
  /* Unless `no_reduce` is set, confluent internal steps are taken at once, which keeps
   * divergence-preserving branching bisimilarity. */
  struct search_options search;
  bool minimise; /* the smallest graph under that equivalence; a divergence is a tau loop */
  /* Leaves out standings, locations and origins, which cost far more than the graph itself. */
  bool bare;
};

/* It has no variables and no choices, one initial arrow, and states numbered breadth first, the
 * same on every run. Raises FAILURE_INPUT at an evaluation error that is reached, and FAILURE_LIMIT
 * at a limit or an input with infinitely many values. */
struct graph *concrete_graph(struct arena *parent, term process,
                             const struct concrete_request *request);

#endif
