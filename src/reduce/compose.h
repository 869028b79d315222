/* Compose: subsets of a network are composed and reduced first, where that keeps it small. */
#ifndef SYMCSP_REDUCE_COMPOSE_H
#define SYMCSP_REDUCE_COMPOSE_H

#include "reduce/confluence.h"

/* The reduced product, by whichever route is shorter. Null if neither stays
 * within the most states. */
struct graph *graph_compose(struct arena *parent, const struct assembly *assembly,
                            const struct product_options *options);

#endif
