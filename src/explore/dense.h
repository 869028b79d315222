/* A quick way to the moves of a net that is known completely, but is too large to be flat. Each
 * joint is listed in the rows of the party that is least often ready for it, with a column that
 * says where a partner then goes from each of its own rows. */
#ifndef SYMCSP_EXPLORE_DENSE_H
#define SYMCSP_EXPLORE_DENSE_H

#include "explore/net.h"

struct dense;

/* Null if the columns would be too large. */
struct dense *dense_new(struct arena *arena, const struct net *net);
/* As `net_fire`. */
void dense_fire(const struct dense *dense, const struct field *fields, struct successors *out);

#endif
