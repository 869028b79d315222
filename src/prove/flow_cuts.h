/* Facts about all runs that the equations miss. */
#ifndef SYMCSP_PROVE_FLOW_CUTS_H
#define SYMCSP_PROVE_FLOW_CUTS_H

#include "prove/flow_goal.h"

struct cut {
  enum cut_kind {
    CUT_TRAP,   /* some part is always in one of the states */
    CUT_ISLAND, /* a run moves from none of them unless it has come in from outside */
    CUT_PAIR,   /* at the goal, if one part is in `premise` then another is in one of them */
    CUT_KINDS,
  } kind;
  number_vec states;
  uint32_t premise;
};
typedef VEC(struct cut) cut_vec;

/* The traps and islands that exclude the solution. */
void cuts_find(struct arena *arena, const struct mesh *mesh, const struct solution *solution,
               struct oracle *oracle, cut_vec *out);
/* Those that hold of neighbouring parts, whatever the others do. */
void cuts_of_pairs(struct arena *arena, const struct mesh *mesh, struct goal goal,
                   struct oracle *oracle, cut_vec *out);
/* The edges that lead into an island from outside. */
number_vec island_entrances(struct arena *arena, const struct mesh *mesh, const struct cut *island);

#endif
