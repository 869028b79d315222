/* Noticing a process whose control grows without bound. */
#ifndef SYMCSP_GRAPH_GROWTH_H
#define SYMCSP_GRAPH_GROWTH_H

#include "graph/skeleton.h"
#include "process/origin.h"

/* It starts as zeroes, with an arena in `deepenings`. */
struct growth {
  struct map deepenings; /* how often each step of the script has led to a deepest state */
  size_t depth;
  term deepest;
  bool recurs;    /* one step has done so again and again */
  uint64_t spent; /* the operators in the targets of all moves since then */
  uint64_t spent_at_deepest;
};

/* Looks at the state that a move of `origin` leads to. Raises FAILURE_LIMIT if the process has
 * grown for too long. */
void growth_watch(struct growth *growth, const struct skeleton *skeleton,
                  const struct origin *origin);
/* Raises the failure of a graph that has too many states. */
[[noreturn]] void growth_fail(const struct growth *growth, uint64_t most_states);

#endif
