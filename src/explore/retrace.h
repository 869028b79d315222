/* From the numbers of a space back to the components and their moves. The space is not abstract. */
#ifndef SYMCSP_EXPLORE_RETRACE_H
#define SYMCSP_EXPLORE_RETRACE_H

#include "explore/space.h"

/* One part's share in a move. */
struct actor {
  uint32_t part;
  const struct detail *detail;
  const char *component;       /* null for a context that only passes a move on */
  const struct origin *origin; /* of its own share */
};
typedef VEC(struct actor) actor_vec;

/* Appends those of a move that `shape_fire` gave: members first, then contexts from the inside. */
void shape_actors(const struct shape *shape, const uint64_t *source, struct action action,
                  const uint64_t *target, struct arena *arena, actor_vec *out);

/* A component, or a process that runs beside the network, and its state. */
struct stance {
  const char *component;
  term state;
};
typedef VEC(struct stance) stance_vec;

stance_vec space_stances(const struct space *space, uint32_t state, struct arena *arena);
/* The state as a settled process. */
term space_term(struct space *space, uint32_t state);

/* One step of the unreduced process. */
struct stride {
  uint32_t label;
  term hidden;
  actor_vec actors;
  term target; /* unsettled */
};
typedef VEC(struct stride) stride_vec;

/* Append the confluent steps that lead to state 0, and all the steps that an edge stands for. The
 * first of an edge shows its label. If its target is NO_NUMBER, any move with that label will do,
 * whatever the watcher says, and no step follows it. `joint` is NO_NUMBER if any will do. */
void space_opening_strides(struct space *space, struct arena *arena, stride_vec *out);
void space_strides(struct space *space, struct edge edge, uint32_t joint, struct arena *arena,
                   stride_vec *out);

#endif
