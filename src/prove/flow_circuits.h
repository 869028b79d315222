/* Where in a mesh a divergence could be. */
#ifndef SYMCSP_PROVE_FLOW_CIRCUITS_H
#define SYMCSP_PROVE_FLOW_CIRCUITS_H

#include "prove/flow_goal.h"

/* The edges and links that may lie on a cycle of internal steps, by the shape of the parts alone.
 * There is no such cycle if there is no such link. */
struct circuits {
  bool *edges, *links;
  bool has_any;
};
struct circuits circuits_find(struct arena *arena, const struct mesh *mesh, struct oracle *oracle);
/* Whether the mesh has nothing by which to reach the goal, so that no equations are needed. */
bool goal_is_absent(const struct mesh *mesh, struct goal goal, const struct circuits *circuits);

#endif
