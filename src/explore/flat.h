/* The quickest way to the moves of a small net that is known completely. Every combination of
 * local moves that a joint allows is a step, with a mask and a value. A table for each few bits of
 * the state says which steps those bits allow, so a few `and`s find the enabled ones. */
#ifndef SYMCSP_EXPLORE_FLAT_H
#define SYMCSP_EXPLORE_FLAT_H

#include "explore/net.h"

struct flat;

/* Null if the net is too large for this to pay, or has errors in it. */
struct flat *flat_new(struct arena *arena, const struct net *net, const struct field *fields,
                      size_t words);
/* Appends the moves of `out->source`. */
void flat_fire(const struct flat *flat, struct successors *out);

#endif
