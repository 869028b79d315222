/* Finding the network in a state, and the operators that stand around it. */
#ifndef SYMCSP_EXPLORE_CARVE_H
#define SYMCSP_EXPLORE_CARVE_H

#include "process/semantics.h"

/* The most components of any network that can move in this settled state; 1 if it has none. */
size_t process_width(term state);
/* How many operators have a running operand. */
size_t process_bulk(term state);
/* How many components it is itself. */
size_t process_parts(term state);
/* A component of a network of `count` that holds one this wide takes its place as the network. */
size_t dominant_width(size_t count);

/* The state with a hole in place of `*inside`, which is a network or a PROCESS_PRIORITISE above
 * one. Just the hole, if the state is one of these or has none. Unless `enters_networks`, no
 * parallel operator is left outside the hole. */
term carve(term state, bool enters_networks, term *inside);

/* A process with no moves. */
term hole_term(void);
bool has_hole(term context);
term plug(term context, term filling);
/* A process whose one move shows `event` and leaves the hole, or terminates. */
term probe_term(term event);
/* Whether the probe takes part in the move. */
bool is_probed(struct arena *arena, const struct move *move);
/* Appends the operands beside the hole that can move. */
void context_sides(struct arena *arena, term context, term_vec *out);

/* The state without its compressions, and with PROCESS_DONE for each network all of whose
 * components are. A net takes no steps to get there, and the operational rules take several. */
term without_finished(term state);

#endif
