/* What pictures and JSON say of a graph beyond its labels. */
#ifndef SYMCSP_EMIT_MARKS_H
#define SYMCSP_EMIT_MARKS_H

#include "graph/graph.h"

enum livelock {
  LIVELOCK_NONE,
  LIVELOCK_POSSIBLE, /* it lies on a cycle of internal steps, some of them guarded */
  LIVELOCK_CERTAIN,
};

/* For each state. */
enum livelock *graph_livelocks(struct arena *arena, const struct graph *graph);

enum { MOST_SOURCES = 32 };
typedef VEC(struct span) span_vec;
/* The places of the first `most` lines of the script that a transition comes from. */
span_vec transition_sources(struct arena *arena, const struct transition *transition, size_t most);
term_vec transition_components(struct arena *arena, const struct transition *transition);

#endif
