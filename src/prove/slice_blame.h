/* Whether the components outside a slice can go along with its alarm. */
#ifndef SYMCSP_PROVE_SLICE_BLAME_H
#define SYMCSP_PROVE_SLICE_BLAME_H

#include "prove/flow_goal.h"

/* For each step of the slice, and last for the alarm, the links that it may be. */
typedef VEC(number_vec) alarm_path;

/* A part that is not kept and stands in the way. Or NO_NUMBER if the whole mesh can follow the
 * path, which `lead` then shows. */
uint32_t slice_blame(struct arena *arena, const struct mesh *mesh, const bool *is_kept,
                     alarm_path path, struct oracle *oracle, struct lead *lead);

#endif
