/* Sorting numbers, quickly whether there are three or thirty million. */
#ifndef SYMCSP_GRAPH_SORT_H
#define SYMCSP_GRAPH_SORT_H

#include "base/vec.h"

#include <stdint.h>

typedef VEC(uint64_t) pair_vec;

/* Pairs are ordered by their high halves first. */
static inline uint64_t pair_of(uint32_t high, uint32_t low) { return (uint64_t)high << 32 | low; }
static inline uint32_t pair_high(uint64_t pair) { return (uint32_t)(pair >> 32); }
static inline uint32_t pair_low(uint64_t pair) { return (uint32_t)pair; }

/* Sorts them and removes repeats. The vector, which belongs to `arena`, may gain capacity. */
void pairs_sort(struct arena *arena, pair_vec *pairs);

#endif
