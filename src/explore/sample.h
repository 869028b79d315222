/* The instances of a move, or a few of them if there is no end to them. */
#ifndef SYMCSP_EXPLORE_SAMPLE_H
#define SYMCSP_EXPLORE_SAMPLE_H

#include "process/semantics.h"

/* Appends closed moves: if `event` is not null, those that show it. An evaluation error becomes a
 * move to that error. Returns null, or if the moves are only a sample the error that says why. */
term move_spell(struct arena *arena, const struct move *move, term event, move_vec *out);
/* About how many instances it has; UINT32_MAX if that is not known. */
uint32_t move_breadth(const struct move *move);
/* Until `arena` is freed, samples also hold the first few integers within `value`. */
void samples_favour(struct arena *arena, term value);
/* A few small members of a closed set. */
term_vec set_samples(struct arena *arena, term set);

#endif
