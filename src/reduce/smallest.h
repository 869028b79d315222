/* The reduced product of an assembly, by the best of a few ways to build it. */
#ifndef SYMCSP_REDUCE_SMALLEST_H
#define SYMCSP_REDUCE_SMALLEST_H

#include "reduce/confluence.h"

/* Null if each way has too many states. It adds the states that it builds to `*work`. */
struct graph *smallest_product(struct arena *parent, const struct assembly *assembly,
                               const struct product_options *options, uint64_t *work);

#endif
