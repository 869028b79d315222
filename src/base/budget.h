/* The limits of the running job, shared by all its threads. */
#ifndef SYMCSP_BASE_BUDGET_H
#define SYMCSP_BASE_BUDGET_H

#include "base/failure.h"

#include <stddef.h>

/* Zero means the default: no time limit, most of the memory that the process may have, and
 * whatever number of states suits the job. */
struct limits {
  uint64_t max_states;
  uint64_t max_memory;
  double timeout;
  double seconds_spent; /* before the start: the clock goes on from there */
};

/* Starts the clock. An interrupt stays in force until `budget_clear_interrupt`. */
void budget_start(const struct limits *limits);
uint64_t budget_max_states(uint64_t fallback);
double budget_elapsed(void);

/* Safe in a signal handler. */
void budget_interrupt(void);
void budget_clear_interrupt(void);

/* Raises FAILURE_EXHAUSTED after an interrupt or the deadline. Costs a few nanoseconds: call it in
 * every loop that input controls. */
void budget_poll(void);
/* Whether `budget_poll` would raise a failure, which is then in `why`. */
bool budget_has_run_out(struct failure *why);

/* Counts memory against the limit, raising FAILURE_EXHAUSTED past it. Arenas do this themselves. */
void budget_charge(size_t bytes);
void budget_refund(size_t bytes);
/* Says how much a library now holds that allocates for itself. It counts against the limit, but not
 * as used, since effort is reckoned from that. */
void budget_set_foreign(size_t bytes);
/* Raises FAILURE_EXHAUSTED if the limit has been passed in that way. */
void budget_check_memory(void);
size_t budget_memory_used(void);
size_t budget_memory_left(void);

/* Runs `work(data)` on a stack deep enough for recursion over any input within the limits.
 * The outermost call does so on a fresh thread, which takes the caller's signals and passes a
 * failure back to it. */
void budget_on_deep_stack(void (*work)(void *), void *data);
/* Raises FAILURE_LIMIT at `span` when the stack is nearly used up, and polls. Call it in every
 * recursion that input controls. */
void budget_descend(struct span span);
/* After `budget_descend`: whether little of the stack is left. */
bool budget_is_nearly_too_deep(void);

#endif
