/* Putting the steps of a solution in order. */
#ifndef SYMCSP_PROVE_FLOW_GUIDE_H
#define SYMCSP_PROVE_FLOW_GUIDE_H

#include "graph/sort.h"
#include "prove/flow_circuits.h"

/* Searches a while for a run to the goal that takes no edge more often than the solution does. If
 * it finds none, the goal is unsettled, and `blamed` gets pairs of parts that held each other up.
 */
struct lead guide_search(struct arena *arena, const struct mesh *mesh, struct goal goal,
                         const struct solution *solution, struct oracle *oracle, pair_vec *blamed);
/* Settles the goal in a mesh that is one graph, by looking at each state. */
struct lead guide_inspect(struct arena *arena, const struct mesh *mesh, struct goal goal,
                          const struct circuits *circuits, struct oracle *oracle);

#endif
