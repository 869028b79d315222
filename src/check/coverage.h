/* Which prefixes of the script a process ever performs. The search goes by the operational rules
 * alone, since the faster ones take states that differ only in their places to be the same. */
#ifndef SYMCSP_CHECK_COVERAGE_H
#define SYMCSP_CHECK_COVERAGE_H

#include "explore/options.h"
#include "process/semantics.h"

struct coverage;
struct coverage *coverage_new(struct arena *arena);

/* Adds what a closed process does. Raises a failure if it cannot see all of that; what it has seen
 * still counts. */
void coverage_explore(struct coverage *coverage, term process);
uint64_t coverage_states(const struct coverage *coverage);
/* Whether the prefix whose event starts at this place has been performed. In a Timed section it
 * also lets `tock` pass, which counts only if that may be its own event. */
bool coverage_has_fired(const struct coverage *coverage, struct span event, bool may_be_tock);

/* The steps that were offered to a partner which never offered a match, and that never happened in
 * any other way. This is true only if every exploration was complete. */
origin_vec coverage_unmatched(struct arena *arena, const struct coverage *coverage);

#endif
