/* No term stands for `if x > 0 then a else b` where `a` and `b` are channels, sets of events or
 * functions. A process that needs one is evaluated once for each case instead. */
#ifndef SYMCSP_DATA_SUPPOSITION_H
#define SYMCSP_DATA_SUPPOSITION_H

#include "data/term.h"

/* The process that `evaluate` gives, as a TERM_IF over the conditions that it asks about. */
term process_by_cases(term (*evaluate)(void *data), void *data);
/* The value of an open condition in the case in hand, or else an error that asks for it. */
term supposition_decide(term condition);

/* These two go around work whose result is kept, and so must not depend on the case. */
struct supposition;
const struct supposition *suppositions_set_aside(void);
void suppositions_take_up(const struct supposition *outer);

#endif
