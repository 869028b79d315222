/* What could disturb an internal step of a product: the side condition of Confluence and Absorb. */
#ifndef SYMCSP_REDUCE_RIVALRY_H
#define SYMCSP_REDUCE_RIVALRY_H

#include "reduce/outlook.h"
#include "reduce/reduce.h"

enum rivalry {
  RIVALRY_NONE,     /* it is all that its circle can do */
  RIVALRY_INTERNAL, /* its circle can only choose between quiet steps */
  RIVALRY_OPEN,
};

/* A step's circle is its parties, and a few more parts that they wait for. Whatever the rest of
 * the network does, no part of a closed circle moves until one of the circle's own steps does.
 * A shared variable that the step only reads, and that nobody can write meanwhile, is left out. */
struct circle {
  struct arena *arena;
  struct coupling *coupling;
  struct outlook *outlook;
  bool ignores_outsiders; /* unsound, to show that the tests notice */
  enum law closed_by;     /* Confluence or Sharing */
  number_vec members;
  bool *is_member;
  joint_vec joints;
  uint64_t scrutiny; /* counts the offers, rules and joints that have been looked at */
};

struct circle circle_new(struct arena *arena, struct coupling *coupling,
                         const struct reduction *reduction);
/* Makes it the circle of a quiet `joint`, where `guard` holds. It gives RIVALRY_OPEN as soon as
 * the answer is worse than `tolerated`. */
enum rivalry circle_close(struct circle *circle, const struct configuration *at,
                          const struct joint *joint, term guard, enum rivalry tolerated);
/* How many of a joint's parties are in the circle. */
size_t circle_share(const struct circle *circle, const struct joint *joint);

bool guards_exclude(term first, term second);

#endif
