/* Who is left behind by a run that violates a claim. */
#ifndef SYMCSP_CHECK_STARVATION_H
#define SYMCSP_CHECK_STARVATION_H

#include "check/lasso.h"

/* The terrain is located, and `example` has the lasso's steps, one for each hop. */
void starvation_explain(struct arena *arena, struct replay *replay, const struct terrain *terrain,
                        const struct lasso *lasso, struct counterexample *example);
/* Of a thread that no step needs any more. */
struct starvation starvation_blocked(struct replay *replay, const struct thread *thread);

#endif
