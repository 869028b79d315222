/* Replaying one step of a wide network without working out the moves of all its components. */
#ifndef SYMCSP_CHECK_BYSTANDERS_H
#define SYMCSP_CHECK_BYSTANDERS_H

#include "process/semantics.h"

/* The state with STOP for each side of a parallel that is the same in `wanted`, an identity. Each
 * of its moves is one of the state, in which those sides stand still. */
term without_bystanders(struct semantics *semantics, term state, term wanted);
/* Puts those sides back in `target`, to which `narrowed` has moved. */
term with_bystanders(term state, term narrowed, term target);

#endif
