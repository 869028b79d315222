/* Giving out names that differ: the wanted one if it is free, and else that with a number. */
#ifndef SYMCSP_EMIT_NAMER_H
#define SYMCSP_EMIT_NAMER_H

#include "base/map.h"

/* All names here are interned. */
struct namer {
  const struct namer *outer; /* its names are taken too */
  struct map taken, last_numbers;
  struct map *numbered; /* remembers spellings, for all the namers of one family */
};

struct namer namer_new(struct arena *arena, const struct namer *outer);
bool namer_has(const struct namer *namer, const char *name);
void namer_take(struct namer *namer, const char *name);
const char *namer_claim(struct namer *namer, const char *wanted);

/* A name that CSPm allows, as like this one as can be: M::x gives M_x. `name` may be null. */
const char *name_flatten(struct arena *arena, const char *name);

#endif
