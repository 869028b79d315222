/* Running work that may take its process down. */
#ifndef SYMCSP_PROVE_ISOLATION_H
#define SYMCSP_PROVE_ISOLATION_H

#include "base/text.h"

/* What `work` writes in a child process, or null if it raises a failure or dies. Nothing else that
 * it does has any effect. The child is gone when this returns, or else when `arena` is. */
const char *run_isolated(struct arena *arena, void (*work)(void *data, struct text *out),
                         void *data);

#endif
