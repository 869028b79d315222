/* Following a path of a space with the operational rules, on the whole unreduced process. Raises a
 * failure if the rules do not allow a step, so a fault in the tables cannot become a verdict. */
#ifndef SYMCSP_CHECK_REPLAY_H
#define SYMCSP_CHECK_REPLAY_H

#include "check/check.h"
#include "explore/space.h"

struct replay;

/* The space is not abstract, and owns the replay. What is reported goes in `arena`. */
struct replay *replay_start(struct arena *arena, struct space *space);
/* The edges go on from where the last ended. See `space_strides` for one with no target. */
void replay_edges(struct replay *replay, edge_vec edges, run_step_vec *steps);
/* One edge, by this joint. */
void replay_move(struct replay *replay, struct edge edge, uint32_t joint, run_step_vec *steps);
/* What a component in this state is ready for, as in `struct position`. */
term_vec replay_offers(struct replay *replay, term state);
/* Sets the offers and positions. `state` is where the edges so far have led. */
void replay_look(struct replay *replay, uint32_t state, struct counterexample *example);
/* Whether it can refuse events here: it has no tau, or it can terminate. */
bool replay_is_stable(struct replay *replay);

/* Equal for states that the tables do not tell apart. */
term process_essence(struct semantics *semantics, term process);
/* Sorts, and drops repeats. */
void events_sort(term_vec *events);

#endif
