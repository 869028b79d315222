/* How hard a graph is to lay out. */
#ifndef SYMCSP_EMIT_TANGLE_H
#define SYMCSP_EMIT_TANGLE_H

#include "emit/canvas.h"
#include "graph/graph.h"

struct tangle {
  size_t elements;  /* nodes and edges */
  size_t crossings; /* of a layer by an edge */
};

struct tangle tangle_of(struct arena *arena, const struct graph *graph);
/* The best that should take no more than a few seconds. It goes by size and shape, not by the
 * clock, so that a picture is the same on every machine. */
enum layout_method layout_method_for(struct tangle tangle);

#endif
