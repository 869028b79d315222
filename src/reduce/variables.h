/* Which of a state's variables matter, and getting rid of the others. */
#ifndef SYMCSP_REDUCE_VARIABLES_H
#define SYMCSP_REDUCE_VARIABLES_H

#include "reduce/work.h"

/* For each state and variable, whether its value can reach a guard or a domain, or unless
 * `guards_only` an event or a pinned state. */
bool **variables_read(const struct work *work, bool guards_only);

/* `meanings[state][i]` is `term_variable(i)` for a variable that stays, null for one that nothing
 * reads, and otherwise its value in terms of those that stay. `meanings[state]` is null if they all
 * do. Returns whether any went. */
bool variables_remove(struct work *work, term *const *meanings);

/* The state's variables, ordered by how they come to be used rather than by where they stand, so
 * that equivalent states mostly agree. For each state, a permutation of positions. */
uint32_t **variables_by_use(const struct work *work);

#endif
