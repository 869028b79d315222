/* How far long work has come, passed on about once a second. One thread at a time reports. */
#ifndef SYMCSP_BASE_PROGRESS_H
#define SYMCSP_BASE_PROGRESS_H

#include <stdint.h>

typedef void progress_listener(void *data, uint64_t states, uint64_t depth);

/* Starts the count anew. `listener` may be null. */
void progress_listen(progress_listener *listener, void *data);
/* For a search, which knows its totals. It reads the clock. */
void progress_set(uint64_t states, uint64_t depth);
/* For work that builds many graphs. With no states it shows that the work goes on. */
void progress_add(uint64_t states);

#endif
