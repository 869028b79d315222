/* Proving that internal steps come to an end. */
#ifndef SYMCSP_PROVE_RANKING_H
#define SYMCSP_PROVE_RANKING_H

#include "prove/alarm.h"
#include "prove/oracle.h"

/* An integer that some cycles of internal steps through the state lower, though not below 0, and
 * that none raises but those which an earlier measure has ruled out. */
struct measure {
  uint32_t state;
  term value;
};

struct ranking {
  VEC(struct measure) measures;
  bool *may_diverge; /* for each state. Null if none may */
};

struct ranking ranking_find(struct arena *arena, const struct graph *graph, struct oracle *oracle);

#endif
