/* Checking an invariant of a closed process state by state, on the unreduced process. */
#ifndef SYMCSP_PROVE_INVARIANT_SEARCH_H
#define SYMCSP_PROVE_INVARIANT_SEARCH_H

#include "check/check.h"
#include "prove/invariant.h"

/* As `check_claim`, or as `check_along` if there is a `trace`. */
struct check_result invariant_search(struct arena *arena, term process,
                                     const struct invariant *invariant, const term_vec *trace,
                                     const struct search_options *options);

#endif
