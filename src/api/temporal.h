/* The patterns and formulas of assertions, which stay strings until they are checked. */
#ifndef SYMCSP_API_TEMPORAL_H
#define SYMCSP_API_TEMPORAL_H

#include "api/session.h"
#include "check/check.h"

/* Sets the claim's pattern or formula. Raises FAILURE_INPUT at a mistake, and FAILURE_LIMIT at what
 * only ProB can check. */
void temporal_read(struct arena *arena, const struct script *script, const struct node *assertion,
                   struct claim *claim);
/* Of each name in the claim's pattern or formula that is no event of its process. */
void temporal_warn(struct arena *arena, const struct claim *claim, struct diag *diag);

#endif
