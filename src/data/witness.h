/* Most guards can hold, and a few guesses show it sooner than Z3 can start. */
#ifndef SYMCSP_DATA_WITNESS_H
#define SYMCSP_DATA_WITNESS_H

#include "data/facts.h"

/* Whether some small values seem to satisfy the condition. Calls are taken to return anything, so
 * this is a reason to stop looking for a refutation, and no proof. `facts` are its conjuncts'. */
bool witness_is_found(const struct facts *facts, term condition);

#endif
