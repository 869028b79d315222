/* Undoing the hiding of some events. Where one would be hidden it moves to a twin of its channel,
 * which the operators above let pass as they would a tau: so nothing comes to block it, and it
 * keeps its priority. */
#ifndef SYMCSP_PROCESS_REVEAL_H
#define SYMCSP_PROCESS_REVEAL_H

#include "data/term.h"

/* Reveals the set `events`, whose channels are those of `prefixes`, in every process until `arena`
 * is freed. Returns `process` with the twins renamed back. */
term reveal_within(struct arena *arena, term process, term events, term_vec prefixes);

/* The condition that hiding shows a visible event after all, as its twin. */
term reveal_applies(term event);
term reveal_twin(term event);
bool reveal_is_twin(term event);

#endif
