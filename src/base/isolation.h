/* Running a library that cannot be interrupted, or that may take its process down. */
#ifndef SYMCSP_BASE_ISOLATION_H
#define SYMCSP_BASE_ISOLATION_H

#include "base/text.h"

enum isolation_outcome { ISOLATION_FINISHED, ISOLATION_DIED, ISOLATION_NOT_STARTED };

/* Runs `work` in a child process, and if that finishes adds what it wrote to `out`. Nothing else
 * that it does has any effect, and a failure that it raises is its death. The child is gone when
 * this returns, or else when `out`'s arena is. */
enum isolation_outcome isolation_run(void (*work)(void *data, struct text *out), void *data,
                                     struct text *out);

#endif
