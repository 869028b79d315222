/* Located symbolic graphs. A state's variables are positional: in its invariant and in the
 * transitions that leave it, variable i is `term_variable(i)`. Parameters mean the same everywhere.
 * A concrete graph is one with no variables and no choices. */
#ifndef SYMCSP_GRAPH_GRAPH_H
#define SYMCSP_GRAPH_GRAPH_H

#include "base/edges.h"
#include "base/map.h"
#include "process/semantics.h"

struct transition {
  struct label label;
  uint32_t to;
  const term *values; /* one for each variable of the target, assigned at once */
  term location;      /* of the move that shows; steps folded into it leave it alone */
  const struct origin *origin;
};
typedef VEC(struct transition) transition_vec;

/* Where the components stand in a state, for people only. It is a tree so that states share it. */
struct standing {
  const char *component; /* at a leaf; may be null if there is only one */
  term state;            /* at a leaf: for `process_describe`, over variables of its own */
  const char *const *names;
  size_t count;
  const struct standing *const *parts;
};

/* The one standing, among those in `known`, that has these two parts. */
const struct standing *standing_pair(struct map *known, const struct standing *left,
                                     const struct standing *right);

enum state_kind {
  STATE_ORDINARY,
  STATE_DONE,     /* after termination. Ticks lead here and nowhere else */
  STATE_ERROR,    /* the process cannot be built; it has no moves */
  STATE_FRONTIER, /* its moves were not worked out */
};

struct state {
  enum state_kind kind;
  size_t variable_count;
  const char *const *names; /* the user's, so two may be the same */
  term invariant;           /* known to hold on every arrival */
  transition_vec transitions;
  term error;
  const struct standing *standing; /* in the term store; may be null */
  /* A law keeps a state with an observation distinct, with all its variables. Null for most. */
  term observation;
};

struct graph {
  struct arena *arena; /* its own: freeing this frees the graph */
  term assumption;     /* about the parameters */
  /* Their event is EVENT_TAU, but they take no step. Their guards, over the parameters, exclude
   * each other unless they stand for an internal choice, and one is enabled under the assumption.
   */
  transition_vec initial;
  VEC(struct state) states;
};

struct graph *graph_new(struct arena *parent);
/* Copies `names`. The invariant starts true. Pointers to states do not survive it. */
uint32_t graph_add_state(struct graph *graph, enum state_kind kind, size_t variable_count,
                         const char *const *names);
/* Appends a copy, with its choices and values, to `list`, which belongs to `graph`. */
void graph_add_transition(struct graph *graph, transition_vec *list,
                          const struct transition *transition);
size_t graph_transition_count(const struct graph *graph);
/* Drops unreachable states and repeated transitions, and numbers states breadth first. */
void graph_tidy(struct graph *graph);
struct graph *graph_copy(struct arena *parent, const struct graph *graph);

/* How many values it assigns. */
static inline size_t transition_width(const struct graph *graph,
                                      const struct transition *transition) {
  return graph->states.items[transition->to].variable_count;
}
/* Sets `key` to all that decides what the transition does, but for its guard. */
void transition_key(struct arena *arena, const struct graph *graph,
                    const struct transition *transition, term_vec *key);
/* Whether they have the same key. */
bool transitions_are_alike(const struct graph *graph, const struct transition *one,
                           const struct transition *other);
/* `first` and then `second`, which leaves its target, as one transition in `arena`. It shows the
 * event and location of `second` if `first` is a tau and `second` is not, and else those of
 * `first`. False if its guard is false. If it fails to evaluate, `*error` is set and `out` is a tau
 * under the guard of the failure, which the caller sends to an error state. */
bool transition_then(struct arena *arena, const struct graph *graph, const struct transition *first,
                     const struct transition *second, struct transition *out, term *error);
/* The state for this error, added if need be. */
uint32_t graph_error_state(struct graph *graph, term error);

/* All that is known in a state: the assumption and its invariant. */
term graph_facts(const struct graph *graph, uint32_t state);
/* The condition under which an ordinary state can do nothing, simplified by its invariant. */
term graph_stuck_condition(const struct graph *graph, uint32_t state);
/* Null if it has none. */
const struct state *graph_first_of_kind(const struct graph *graph, enum state_kind kind);
/* Whether it has a variable, a guard or a choice. */
bool graph_has_data(const struct graph *graph);
bool graph_has_taus_or_guards(const struct graph *graph);
/* Of the taus, whatever their guards. */
struct strong_components graph_tau_components(struct arena *arena, const struct graph *graph);
/* For each state, whether it lies on a cycle of taus, whatever their guards. */
bool *graph_tau_cycles(struct arena *arena, const struct graph *graph);

#endif
