/* The components of a state, under names that last from step to step. */
#ifndef SYMCSP_STEP_ROSTER_H
#define SYMCSP_STEP_ROSTER_H

#include "data/term.h"

/* A component, or else a parallel composition or an interrupt of one, perhaps beneath operators
 * with one running operand. Successive states share what has not moved. */
struct roster {
  term state;
  const char *name; /* of a component, or of the one that became this composition; may be null */
  const struct roster *kids[2];
};

/* `state` is what `target` settled to, and `target` follows from `former`, which may be null. */
const struct roster *roster_after(struct arena *arena, const struct roster *former, term target,
                                  term state);

struct partaker {
  const struct roster *component;
  term target; /* what it becomes; null if that is not known */
};
typedef VEC(struct partaker) partaker_vec;

/* Appends the components that take part in a move. `target` may be null. */
void roster_shares(struct arena *arena, const struct roster *roster, term location, term target,
                   partaker_vec *out);
void roster_components(struct arena *arena, const struct roster *roster, partaker_vec *out);

#endif
