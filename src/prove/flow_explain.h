/* The equations in words, with each count named after its event. */
#ifndef SYMCSP_PROVE_FLOW_EXPLAIN_H
#define SYMCSP_PROVE_FLOW_EXPLAIN_H

#include "base/text.h"
#include "prove/flow_circuits.h"
#include "prove/flow_cuts.h"

/* Appends lines, each after a line break, that show why the goal cannot be reached. */
void explain_goal(struct text *out, const struct mesh *mesh, struct goal goal,
                  const struct circuits *circuits, cut_vec cuts);

#endif
