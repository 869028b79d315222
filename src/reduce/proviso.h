/* The steps that were put before others, kept free of cycles so that none is put off for ever. */
#ifndef SYMCSP_REDUCE_PROVISO_H
#define SYMCSP_REDUCE_PROVISO_H

#include "base/arena.h"

#include <stdint.h>

struct proviso;

struct proviso *proviso_new(struct arena *arena);
uint32_t proviso_state(struct proviso *proviso, const void *key, size_t bytes);
/* Records the step, unless it might close a cycle. A step is never forgotten, so the answer stays
 * right however often its source is expanded. */
bool proviso_allows(struct proviso *proviso, uint32_t source, uint32_t target);

#endif
