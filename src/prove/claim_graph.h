/* The graphs on which the symbolic engine works. They show every fault of evaluation. */
#ifndef SYMCSP_PROVE_CLAIM_GRAPH_H
#define SYMCSP_PROVE_CLAIM_GRAPH_H

#include "graph/graph.h"
#include "prove/engine.h"

uint64_t most_symbolic_states(void);
/* That of the claim's process. It has the claim's alarms, but for those of a refinement. */
struct graph *graph_of_claim(struct arena *arena, const struct turn *turn);
struct graph *graph_of_specification(struct arena *arena, const struct turn *turn);

#endif
