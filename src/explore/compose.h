/* Minimising a net piece by piece. */
#ifndef SYMCSP_EXPLORE_COMPOSE_H
#define SYMCSP_EXPLORE_COMPOSE_H

#include "explore/net.h"

/* A net that is divergence-preserving branching bisimilar to a complete one, with no joint that is
 * an error, when both start with each member in state 0. Each member is minimised, and so are
 * copies of one process and each pair that talks in private, if they then shrink. The moves made
 * for those come off `*effort`. With `hides_all`, every event is first made a tau. Null if the
 * effort does not even allow a start. */
struct net *net_compose(struct arena *arena, const struct net *net, bool hides_all,
                        uint64_t *effort);

#endif
