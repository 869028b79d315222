/* The inequalities that the counts of every run to a goal satisfy, in Z3. */
#ifndef SYMCSP_PROVE_FLOW_EQUATIONS_H
#define SYMCSP_PROVE_FLOW_EQUATIONS_H

#include "prove/flow_circuits.h"
#include "prove/flow_cuts.h"

struct equations;

/* They last as long as `arena`. `circuits` is for GOAL_DIVERGENCE. */
struct equations *equations_new(struct arena *arena, const struct mesh *mesh, struct goal goal,
                                const struct circuits *circuits, struct oracle *oracle);
void equations_add_cut(struct equations *equations, const struct cut *cut);
/* Takes its effort from `*patience` too, and is undefined if that runs out. Sets `*solution` if
 * there is one. */
Z3_lbool equations_solve(struct equations *equations, struct arena *arena, uint64_t *patience,
                         const struct solution **solution);

#endif
