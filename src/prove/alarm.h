/* The symbolic engine turns each way to break a claim into a transition to an error state, an
 * alarm, so that one question is left: can an alarm be reached? */
#ifndef SYMCSP_PROVE_ALARM_H
#define SYMCSP_PROVE_ALARM_H

#include "graph/graph.h"
#include "prove/invariant.h"

/* Stands for the place that the initial arrows leave. */
#define GRAPH_START UINT32_MAX

struct passage {
  uint32_t from;
  struct transition *move;
};
typedef VEC(struct passage) passage_vec;

/* All its transitions, the initial arrows first. */
passage_vec graph_passages(struct arena *arena, const struct graph *graph);
/* For each state, those of `passages` that lead to it. */
passage_vec *passages_by_target(struct arena *arena, const struct graph *graph,
                                passage_vec passages);
/* All that is known as it is taken. */
term passage_given(const struct graph *graph, struct passage passage);
/* A term over the target's variables, as one over the source's and the chosen ones. */
term passage_pull(const struct graph *graph, struct passage passage, term later);

/* A frontier counts, since what lies beyond it is not known. */
static inline bool state_is_alarm(const struct state *state) {
  return state->kind == STATE_ERROR || state->kind == STATE_FRONTIER;
}
/* Null if it has none. */
const struct state *graph_first_alarm(const struct graph *graph);

/* The error of the alarms that stand for the claim, and not for a fault of evaluation. */
term violation_error(void);
void alarm_add(struct graph *graph, uint32_t state, struct label label);
void alarms_for_deadlock(struct graph *graph);
/* It gives each state a variable for each tally of the invariant. */
void alarms_for_invariant(struct graph *graph, const struct invariant *invariant);

#endif
