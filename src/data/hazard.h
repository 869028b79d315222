/* Simplification may drop an operand that can fail, as in `0 * (1 / x)`, or move it behind its
 * guard. A proof must still answer for it, so the evaluator can be watched: the hazard is the
 * condition under which some value that it has worked out is an error. */
#ifndef SYMCSP_DATA_HAZARD_H
#define SYMCSP_DATA_HAZARD_H

#include "data/term.h"

/* These two go around an evaluation. The first gives the `outer` of the second, which gives the
 * hazard and keeps it from any outer watch. A failure ends all watches. */
term hazard_watch(void);
term hazard_finish(term outer);

/* Null unless the evaluator is watched. */
extern term hazard_so_far;

void hazard_note(term value);
void hazard_add(term condition);
/* These two go around what is evaluated only where `condition` has the value `truth`. */
term hazard_enter_branch(void);
void hazard_leave_branch(term outer, term condition, bool truth);

#endif
