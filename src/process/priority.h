/* Priority. The second operand of PROCESS_PRIORITISE is a tuple of precedences, each a tuple of:
 * whether tau and tick are among the higher moves, the set of higher events, and the set of events
 * that are blocked while a higher move is possible. */
#ifndef SYMCSP_PROCESS_PRIORITY_H
#define SYMCSP_PROCESS_PRIORITY_H

#include "process/semantics.h"

/* Whether `lower` is blocked while `higher` is possible. All three are closed. */
bool priority_outranks(term process, term higher, term lower);
/* Appends `moves`, each guarded by "no higher move is enabled". `outer` is as for a draft. */
void priority_filter(struct arena *arena, term process, move_vec moves, size_t outer,
                     move_vec *out);

#endif
