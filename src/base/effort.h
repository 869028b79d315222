/* A bound on work that is counted and not timed, so that it is met at the same point on every
 * machine. It lets two ways to one result take turns. Only the calling thread's work counts. */
#ifndef SYMCSP_BASE_EFFORT_H
#define SYMCSP_BASE_EFFORT_H

#include "base/failure.h"

/* A unit is about ten nanoseconds. */
#define EFFORT_MILLISECOND UINT64_C(100000)
#define EFFORT_UNBOUNDED UINT64_MAX

/* Past the bound it raises FAILURE_EXHAUSTED, which `effort_try` catches. */
void effort_spend(uint64_t units);

enum effort_outcome { EFFORT_FINISHED, EFFORT_RAN_OUT, EFFORT_FAILED };

/* Runs `work(data)` within `*effort`, and takes from that what it spent. With EFFORT_FAILED,
 * `failure` is a FAILURE_INPUT or a FAILURE_LIMIT. Running out of time or memory, or of the effort
 * of an enclosing try, is passed on. */
enum effort_outcome effort_try(uint64_t *effort, void (*work)(void *), void *data,
                               struct failure *failure);

#endif
