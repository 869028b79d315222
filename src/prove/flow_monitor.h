/* A claim about traces as one more part of a mesh: a deterministic automaton that takes part in
 * every step that it cares about. */
#ifndef SYMCSP_PROVE_FLOW_MONITOR_H
#define SYMCSP_PROVE_FLOW_MONITOR_H

#include "prove/flow_mesh.h"
#include "prove/prove.h"

/* Adds the last part, for a pattern or a specification, with up to `bound` states before it
 * overflows. It holds the first port of each violation. */
void mesh_add_monitor(struct mesh *draft, const struct claim *claim, uint32_t bound,
                      struct oracle *oracle);

#endif
