/* Unfolding a call makes many terms that are looked at once: its choice, the branches, a prefix.
 * To intern them would cost more than to evaluate them, so they may be made as sketches. A sketch
 * reads like any term, but lies in a scratch arena and equals no other by its address. So it must
 * be kept before it is compared, used as a key or stored. Making a term of it does that. */
#ifndef SYMCSP_DATA_SKETCH_H
#define SYMCSP_DATA_SKETCH_H

#include "data/term.h"

static inline bool term_is_sketch(term t) { return term_has(t, TERM_IS_SKETCH); }

/* data/store.c. With no arena the first is `term_make`. The second passes other terms on. */
term term_sketch(struct arena *arena, enum term_kind kind, int64_t number, size_t count,
                 const term *kids);
term term_keep(term t);

/* data/eval_call.c. Runs a TERM_CALL, or the function of an input or a replicated choice. Unless
 * `arena` is null, the process may be a sketch there. */
term eval_process(struct arena *arena, term closure, size_t count, const term *arguments);
/* Whether a TERM_CALL is quicker to run again than to remember. */
bool call_is_brief(term call);

#endif
