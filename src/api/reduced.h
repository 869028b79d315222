/* The graph that is shown by default: the symbolic one, or the minimised concrete one where data is
 * finite and that is smaller or far easier to build. */
#ifndef SYMCSP_API_REDUCED_H
#define SYMCSP_API_REDUCED_H

#include "reduce/reduce.h"

/* Adds to `summary` the request's account, and a line if the graph is concrete. */
struct graph *reduced_graph(struct arena *parent, term process, const struct graph_request *request,
                            bool only_symbolic, struct text *summary);

#endif
