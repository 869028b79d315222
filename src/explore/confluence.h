/* What the tables of a complete net, with no joint that is an error, prove about its taus. */
#ifndef SYMCSP_EXPLORE_CONFLUENCE_H
#define SYMCSP_EXPLORE_CONFLUENCE_H

#include "explore/net.h"

/* True only if it has no cycle of taus. */
bool net_is_calm(const struct net *net);
/* Marks as hasty some taus that commute with every other move and form no cycle. Taking them at
 * once keeps divergence-preserving branching bisimilarity. */
void net_mark_confluence(struct net *net);

#endif
