/* From a formula to a generalised Büchi automaton. */
#ifndef SYMCSP_CHECK_BUCHI_H
#define SYMCSP_CHECK_BUCHI_H

#include "check/monitor.h"
#include "check/negation.h"

/* It accepts the runs that violate the formula, those that fall silent included. Raises
 * FAILURE_LIMIT if it is too large. */
struct monitor buchi_monitor(struct arena *arena, const struct negation *negation);

#endif
