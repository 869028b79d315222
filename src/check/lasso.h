/* An endless run, as a stem and a cycle. */
#ifndef SYMCSP_CHECK_LASSO_H
#define SYMCSP_CHECK_LASSO_H

#include "check/hunt.h"
#include "check/replay.h"

struct lasso {
  hop_vec stem, cycle;
};

/* Hunts for a run that the monitor accepts, and that is fair if it must be. */
struct trophy hunt_accepted(struct router *router, bool is_fair);
/* Of such a trophy. One that only reaches the universal node has no cycle. */
struct lasso lasso_of(struct router *router, const struct trophy *trophy, bool is_fair);
/* The same run of the process with the fewest steps, but for the first `kept` of the stem. The
 * monitor's nodes no longer fit, and a run that comes to rest has no cycle. */
void lasso_tighten(struct lasso *lasso, size_t kept);

void replay_hops(struct replay *replay, const struct terrain *terrain, hop_vec hops,
                 run_step_vec *steps);

#endif
