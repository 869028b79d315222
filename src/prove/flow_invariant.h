/* An invariant as the links that break it. */
#ifndef SYMCSP_PROVE_FLOW_INVARIANT_H
#define SYMCSP_PROVE_FLOW_INVARIANT_H

#include "process/network.h"
#include "prove/flow_mesh.h"
#include "prove/invariant.h"

/* The draft is that of the network, tabulated with the invariant's calls observed. */
void violations_add(struct mesh *draft, const struct network *network,
                    const struct invariant *invariant, struct oracle *oracle);

#endif
