/* Proofs for pictures, so that they warn only of what may happen. Each has a small, fixed effort.
 */
#ifndef SYMCSP_PROVE_ASSURANCE_H
#define SYMCSP_PROVE_ASSURANCE_H

#include "graph/graph.h"

/* Adds to the invariant of each state that is proved never to be stuck that it is not. */
void graph_prove_unstuck(struct graph *graph);
/* For each state, whether it lies on a cycle of taus that is not proved to end. */
const bool *graph_endless_cycles(struct arena *arena, const struct graph *graph);

#endif
