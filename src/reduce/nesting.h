/* Networks within a component: after a prefix, under a choice, beneath `prioritise`. Each is built
 * and reduced once, over parameters in place of its data, and then stands there as a machine. */
#ifndef SYMCSP_REDUCE_NESTING_H
#define SYMCSP_REDUCE_NESTING_H

#include "graph/graph.h"

/* Gives a graph whose initial arrows exclude each other, or raises a failure. */
typedef struct graph *nested_builder(void *data, struct arena *parent, term process,
                                     enum fidelity fidelity);

struct nesting;
struct nesting *nesting_new(struct arena *arena, nested_builder *build, void *data);
/* The `replace` of `semantics_options`, whose data is the nesting. */
term nesting_replace(void *data, term process, enum fidelity fidelity);

bool nesting_was_used(const struct nesting *nesting);
/* Whether, since the last call, a machine has given way to a more general one. A graph that has
 * both is right, but one that is built again is smaller. */
bool nesting_take_change(struct nesting *nesting);

#endif
