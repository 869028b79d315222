/* The laws on a finished graph. Each takes a tidy graph and says whether it changed it. Their side
 * conditions are argued in docs/reduction.md. */
#ifndef SYMCSP_REDUCE_LAWS_H
#define SYMCSP_REDUCE_LAWS_H

#include "reduce/work.h"

bool law_constants(struct work *work);
bool law_dead_variables(struct work *work);
bool law_drop(struct work *work);
bool law_invariants(struct work *work);
bool law_join(struct work *work);
bool law_bypass(struct work *work);
/* Keeps failures and divergences, but not bisimulation. */
bool law_bypass_choices(struct work *work);
bool law_unroll(struct work *work);
bool law_pull_back(struct work *work);
bool law_merge(struct work *work);
/* Merge, for states that hold their variables in different orders. */
bool law_merge_reordered(struct work *work);
/* Merge, where one state is another with expressions for its variables. */
bool law_merge_instances(struct work *work);
/* Confluence, judged by the graph's own shape. */
bool law_commute(struct work *work);

#endif
