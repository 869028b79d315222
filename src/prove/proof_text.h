/* What the symbolic engine has proved, in the script's own terms. */
#ifndef SYMCSP_PROVE_PROOF_TEXT_H
#define SYMCSP_PROVE_PROOF_TEXT_H

#include "prove/ranking.h"

/* A line on the graph, then one for each invariant and measure: only the first few, unless
 * `in_full`. `what` is such as "the reduced graph". */
const char *proof_text(struct arena *arena, const char *what, const struct graph *graph,
                       const struct ranking *ranking, bool in_full);

#endif
