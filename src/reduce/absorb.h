/* Absorb: an unrivalled internal step that leads to nothing new can wait. */
#ifndef SYMCSP_REDUCE_ABSORB_H
#define SYMCSP_REDUCE_ABSORB_H

#include "graph/joint.h"

/* Whether, under `guard`, the parties of a joint that chooses nothing take part in no move of its
 * target. */
bool joint_is_absorbed(struct coupling *coupling, struct arena *scratch,
                       const struct configuration *at, const struct joint *joint, term guard);

#endif
