/* The graph of one component, straight from the operational rules. */
#ifndef SYMCSP_GRAPH_SEQUENTIAL_H
#define SYMCSP_GRAPH_SEQUENTIAL_H

#include "graph/graph.h"

struct sequential_options {
  struct semantics_options semantics;
  const char *component; /* for standings; may be null */
  term assumption;       /* about the parameters; may be null */
  uint64_t most_states;
  uint32_t depth; /* as for `builder_run` */
};

/* `process` may mention parameters but no other variables. Locations are the component's own.
 * Raises FAILURE_LIMIT, naming the definition that grows, past the most states, and FAILURE_INPUT
 * where a value is needed of a parameter or of an input from an infinite set. */
struct graph *graph_of_component(struct arena *parent, term process,
                                 const struct sequential_options *options);

#endif
