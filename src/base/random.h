/* Random numbers that are the same on every run. */
#ifndef SYMCSP_BASE_RANDOM_H
#define SYMCSP_BASE_RANDOM_H

#include "base/arena.h"

#include <glib.h>
#include <stdint.h>

/* It lasts as long as the arena. */
GRand *random_new(struct arena *arena, uint32_t seed);

#endif
