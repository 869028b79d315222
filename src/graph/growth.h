/* Noticing a process whose control grows without bound. */
#ifndef SYMCSP_GRAPH_GROWTH_H
#define SYMCSP_GRAPH_GROWTH_H

#include "graph/skeleton.h"

struct growth {
  bool may_advise, has_advised;
  size_t first_depth, first_width, first_repeats;
  size_t largest_width;
  term largest;
};

void growth_start(struct growth *growth);
/* Looks at a new state, and raises FAILURE_LIMIT if it has grown too far. True if it holds ever
 * more copies of one variable, `repeated`, whose values would perhaps bound the growth. */
bool growth_watch(struct growth *growth, struct arena *scratch, const struct skeleton *skeleton,
                  bool is_initial, struct home *repeated);
/* Raises the failure of a graph that has too many states. */
_Noreturn void growth_fail(const struct growth *growth, uint64_t most_states);

#endif
