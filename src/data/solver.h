/* Questions that normal forms cannot settle. Cheap reasoning comes first and Z3 last, with cached
 * answers and effort counted in steps. Each "no" here means "not proved". Values on which a
 * condition would fail are outside the promise. */
#ifndef SYMCSP_DATA_SOLVER_H
#define SYMCSP_DATA_SOLVER_H

#include "data/term.h"

bool solver_refutes(term condition);
bool solver_implies(term given, term condition);
/* A condition that equals this one wherever `given` holds, is no longer, and fails nowhere new
 * there: false if it cannot hold, and with implied parts left out. */
term solver_simplify(term given, term condition);
/* The steps that Z3 has taken on these questions so far. */
uint64_t solver_steps(void);

#endif
