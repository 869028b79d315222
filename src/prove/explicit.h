/* Searching a question at given values of its parameters. */
#ifndef SYMCSP_PROVE_EXPLICIT_H
#define SYMCSP_PROVE_EXPLICIT_H

#include "prove/engine.h"

/* Sets `answer` to what an exhaustive search finds at `values`, one for each parameter, within
 * `effort`. With a `trace` it looks only along that, and never passes. */
void search_instance(const struct turn *turn, const term *values, const term_vec *trace,
                     uint64_t effort, struct answer *answer);

#endif
