/* Looking for a run to an alarm or into a divergence. Parameters and inputs stay unknown, under the
 * conditions that the path has met, and get values only once it is complete. */
#ifndef SYMCSP_PROVE_PURSUIT_H
#define SYMCSP_PROVE_PURSUIT_H

#include "prove/alarm.h"
#include "prove/instance.h"

struct quarry {
  const struct question *question;
  const struct graph *graph;
  const bool *may_diverge; /* for each state, or null */
  /* Is given values for the parameters and then for the choices, and the visible events. True ends
   * the pursuit. */
  bool (*confirm)(void *data, term_vec values, term_vec trace);
  void *data;
};

/* Shortest paths come first. It proves nothing if it returns with none confirmed. */
void pursue(struct arena *arena, const struct quarry *quarry, struct oracle *oracle);

#endif
