/* The graph of an assembly. A state is a state of each part, with all their variables. */
#ifndef SYMCSP_GRAPH_PRODUCT_H
#define SYMCSP_GRAPH_PRODUCT_H

#include "graph/keying.h"

/* A joint of the state being expanded. It is taken where `condition` holds too. */
struct step {
  struct joint *joint;
  term condition;
};
typedef VEC(struct step) step_vec;

/* Lets a reduction decide what is built. */
struct steering {
  /* May narrow the steps of a state. */
  void (*select)(void *data, struct arena *scratch, const struct configuration *at,
                 step_vec *steps);
  /* May move on from where `cause` has led, which is null at the start, by steps that it adds to
   * the origin. */
  void (*advance)(void *data, struct arena *scratch, struct configuration *at,
                  const struct joint *cause, const struct origin **origin);
  void *data;
};

/* With no steering it is the plain product. The result is that of `builder_run`. */
struct graph *graph_product(struct arena *parent, struct coupling *coupling, struct keying *keying,
                            const struct steering *steering, uint64_t most_states, uint32_t depth);

#endif
