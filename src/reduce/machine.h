/* A finished graph as a process term, to stand within another process. */
#ifndef SYMCSP_REDUCE_MACHINE_H
#define SYMCSP_REDUCE_MACHINE_H

#include "graph/graph.h"

struct graph_machine;

/* It keeps a copy of the graph, whose initial arrows exclude each other, for as long as terms
 * last. Each of its states carries the values of `parameters` after its own. */
const struct graph_machine *graph_machine_new(const struct graph *graph,
                                              const term_vec *parameters);
/* The process, with a value for each parameter. */
term graph_machine_start(const struct graph_machine *machine, struct arena *arena,
                         const term *arguments);

#endif
