/* Taking the script's hints: a compressed process is worked out once and minimised. */
#ifndef SYMCSP_EXPLORE_PARTS_H
#define SYMCSP_EXPLORE_PARTS_H

#include "explore/attempt.h"
#include "process/semantics.h"

/* The `replace` of `semantics_options`, whose data is the space. A process that is too large
 * alone, or goes wrong alone, is left as it is. */
term part_replace(void *data, term process, enum fidelity fidelity);
/* The same for any closed process, if it has no more than so many states. */
term part_minimised(struct attempt *attempt, term process, uint64_t most_states);

#endif
