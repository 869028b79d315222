/* Finding the untabulated states that matter. A queue has too many states of its own to tabulate
 * breadth first as far as it really goes, but its neighbours lead it to few of them. */
#ifndef SYMCSP_PROVE_FLOW_SCOUT_H
#define SYMCSP_PROVE_FLOW_SCOUT_H

#include "prove/flow_survey.h"

/* Searches up to `most_states` of the product of each overflowing component with its neighbours,
 * and has the survey tabulate the states beyond `mesh` that it meets. Returns how many. */
size_t scout_ahead(struct survey *survey, const struct mesh *mesh, size_t most_states,
                   struct oracle *oracle);

#endif
