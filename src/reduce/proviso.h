/* The steps that were put before others, kept free of cycles so that none is put off for ever. */
#ifndef SYMCSP_REDUCE_PROVISO_H
#define SYMCSP_REDUCE_PROVISO_H

#include "base/arena.h"

#include <stdbool.h>

struct proviso;

/* States are keys of this size. */
struct proviso *proviso_new(struct arena *arena, size_t key_bytes);
/* Records the step, unless it might close a cycle. A step is never forgotten, so the answer stays
 * right however often its source is expanded. */
bool proviso_allows(struct proviso *proviso, const void *from, const void *to);

#endif
