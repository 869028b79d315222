/* Keeping only a graph's traces. */
#ifndef SYMCSP_GRAPH_TRACES_H
#define SYMCSP_GRAPH_TRACES_H

#include "graph/graph.h"

/* The smallest deterministic graph with the traces of a concrete one. It has no internal steps,
 * locations or standings. Raises FAILURE_LIMIT if it takes more than `most_states` on the way. */
struct graph *graph_of_traces(struct arena *parent, const struct graph *graph,
                              uint64_t most_states);

#endif
