/* A symbolic graph with the automaton of a pattern or a formula beside it. */
#ifndef SYMCSP_PROVE_WATCHED_H
#define SYMCSP_PROVE_WATCHED_H

#include "check/check.h"
#include "graph/graph.h"

/* It has an alarm wherever a finite run breaks the claim. Each cycle on which an endless run might
 * break a formula is made of internal steps. So a pattern holds if no alarm can be reached, and a
 * formula holds of all runs if the graph cannot diverge either. */
struct graph *graph_watched(struct arena *arena, const struct graph *graph,
                            const struct claim *claim);

#endif
