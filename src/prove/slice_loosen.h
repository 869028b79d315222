/* Doing without the tables of a component that has too many states. */
#ifndef SYMCSP_PROVE_SLICE_LOOSEN_H
#define SYMCSP_PROVE_SLICE_LOOSEN_H

#include "prove/oracle.h"

/* A process that can always terminate or do any event of this one. Null unless its symbolic graph
 * is small, and shows that it never fails to evaluate. */
term process_loosened(struct arena *scratch, term process, struct oracle *oracle);

#endif
