/* `assert not` with parameters, which says that the claim fails for all their values. */
#ifndef SYMCSP_API_DENIAL_H
#define SYMCSP_API_DENIAL_H

#include "prove/prove.h"

/* The answer passes, with `values`, if the claim holds for some. It fails, with one counterexample,
 * if the values run out first. Otherwise it is undecided, or a failure is raised. */
void denial_decide(struct arena *arena, const struct question *question,
                   const struct prove_options *options, struct answer *answer);

#endif
