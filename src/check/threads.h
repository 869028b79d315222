/* The processes that run side by side in a state of a space. */
#ifndef SYMCSP_CHECK_THREADS_H
#define SYMCSP_CHECK_THREADS_H

#include "explore/space.h"

/* A process that runs in parallel with others and has not terminated. */
struct thread {
  const char *component;
  term location, state;
  bool has_input; /* so the tables may hold only a sample of its moves */
};
typedef VEC(struct thread) thread_vec;

thread_vec space_threads(struct space *space, uint32_t state, struct arena *arena);
/* Whether the first operand has all the threads of a state that is no parallel composition. */
bool wraps_threads(term state);

#endif
