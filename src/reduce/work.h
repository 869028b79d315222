/* What the laws on a finished graph share. A law rewrites the graph in place. It deletes a
 * transition by making its guard false, and leaves the sweeping up to `graph_reduce`. */
#ifndef SYMCSP_REDUCE_WORK_H
#define SYMCSP_REDUCE_WORK_H

#include "base/budget.h"
#include "base/map.h"
#include "data/logic.h"
#include "data/substitute.h"
#include "reduce/reduce.h"

struct work {
  struct graph *graph;
  const struct reduction *reduction;
  struct arena *arena;   /* lasts through one law */
  struct arena *scratch; /* a law clears it as it goes */
  struct map asked;      /* questions that have been paid for */
  size_t questions_left; /* for the solver */
  size_t steps_left;     /* for the laws that search */
  unsigned invariant_attempts;
};

/* The source of the initial arrows. It has no variables, and comes just before state 0. */
#define START UINT32_MAX
#define EACH_SOURCE(source, graph)                                                                 \
  for (uint32_t source = START; source != (graph)->states.count; source++)

static inline struct state *work_state(const struct work *work, uint32_t state) {
  return &work->graph->states.items[state];
}

static inline transition_vec *work_moves(const struct work *work, uint32_t source) {
  return source == START ? &work->graph->initial : &work_state(work, source)->transitions;
}

static inline size_t work_width(const struct work *work, uint32_t source) {
  return source == START ? 0 : work_state(work, source)->variable_count;
}

static inline term work_facts(const struct work *work, uint32_t source) {
  return source == START ? work->graph->assumption : graph_facts(work->graph, source);
}

/* It must stay a state of its own, with all its variables. */
static inline bool state_is_pinned(const struct state *state) {
  return state->observation || state->kind == STATE_FRONTIER;
}

/* Its moves are all that there is to know about it. */
static inline bool state_is_plain(const struct state *state) {
  return state->kind == STATE_ORDINARY && !state->observation;
}

static inline bool move_is_gone(const struct transition *move) {
  return move->label.guard == TERM_FALSE;
}

static inline bool move_is_tau(const struct transition *move) {
  return move->label.event == EVENT_TAU;
}

/* A tau that chooses nothing. */
static inline bool move_is_step(const struct transition *move) {
  return move_is_tau(move) && move->label.choice_count == 0;
}

/* The same for moves that may show the same event. */
static inline const void *move_channel(const struct transition *move) {
  return event_is_visible(move->label.event) ? term_pointer(move->label.event) : move->label.event;
}

static inline bool work_weakens(const struct work *work, enum law law) {
  return reduction_weakens(work->reduction, law);
}

/* Takes `count` from the steps that are left. False if there are not so many. */
bool work_spend(struct work *work, size_t count);

/* work.c: finding and changing transitions. */

struct place {
  uint32_t source, index;
};
typedef VEC(struct place) place_vec;

static inline struct transition *work_at(const struct work *work, struct place place) {
  return &work_moves(work, place.source)->items[place.index];
}

/* For each state, the places of the transitions that lead to it. */
place_vec *work_arrivals(const struct work *work);
/* Leaves out the places whose transitions have gone or no longer lead to `state`. */
const place_vec *arrivals_at(const struct work *work, place_vec *arrivals, uint32_t state);
/* Puts copies of `moves` in place of one transition. `arrivals` may be null. */
void work_replace(struct work *work, place_vec *arrivals, struct place place,
                  const struct transition *moves, size_t count);
void work_delete(struct work *work, enum law law, struct transition *move);

bool work_has_taus(const struct work *work);
/* The states in an order in which taus lead backwards, except along cycles. */
struct tau_order {
  uint32_t *states;
  struct strong_components cycles;
};
struct tau_order work_tau_order(const struct work *work);

static inline bool lies_on_tau_cycle(const struct tau_order *order, uint32_t source,
                                     const struct transition *tau) {
  return order->cycles.of_state[source] == order->cycles.of_state[tau->to];
}

/* Appends `first` and then `second` to `out`, in the scratch arena, unless that is impossible.
 * False if it would fail, or if its terms would grow too large. */
bool work_then(struct work *work, const struct transition *first, const struct transition *second,
               transition_vec *out);
/* A copy of `move` in normal form, in the scratch arena, with `values` for the variables of its
 * source; they may be null. One that fails becomes a tau to an error state, which may be new. */
struct transition work_rewrite(struct work *work, const struct transition *move, const term *values,
                               size_t value_count);
/* `terms` with `values` for their variables, in the scratch arena. */
term *work_substitute(const struct work *work, const term *terms, size_t count, const term *values,
                      size_t value_count);

static inline term term_with(term t, const term *values, size_t count) {
  return term_substitute(t, &(struct substitution){.variables = values, .variable_count = count});
}

/* questions.c: the solver, within the work's means. Past them nothing is proved. */

bool work_implies(struct work *work, term given, term condition);
bool work_excludes(struct work *work, term given, term condition);
term work_simplify(struct work *work, term given, term condition);
/* `given`, and that the chosen values lie in their domains, leaving out what can fail. */
term facts_with_domains(term given, const struct label *label);

/* safety.c */

/* Whether `t` is proved not to fail where `given` holds. */
bool work_is_safe(struct work *work, term given, term t);

#endif
