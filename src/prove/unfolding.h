/* A graph with more in its states. Known values, the lengths of sequences and which values are the
 * same become part of a state, and only unknown items stay variables. For a refinement a state also
 * holds those that the specification may be in after the same trace. */
#ifndef SYMCSP_PROVE_UNFOLDING_H
#define SYMCSP_PROVE_UNFOLDING_H

#include "prove/shadow.h"

struct unfolding_request {
  const struct graph *graph;
  const struct specification *specification; /* may be null */
  /* A variable that takes more shapes than this in one state is left as a variable there. If it is
   * more than 1, a choice among a few values gives a move for each. */
  size_t most_shapes;
  uint64_t most_states; /* beyond which it raises FAILURE_LIMIT */
};

struct unfolded {
  struct graph *graph;
  bool is_exact; /* a larger bound would change nothing */
};

struct unfolded graph_unfold(struct arena *parent, const struct unfolding_request *request,
                             struct oracle *oracle);

#endif
