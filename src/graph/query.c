/* Questions about a finished graph. */
#include "data/logic.h"
#include "data/solver.h"
#include "data/substitute.h"
#include "graph/graph.h"

term graph_facts(const struct graph *graph, uint32_t state) {
  return logic_and(graph->assumption, graph->states.items[state].invariant);
}

/* Moves that choose from the same sets share a quantifier, which often vanishes with their guards.
 */
static term none_enabled(struct arena *parent, const transition_vec *moves) {
  struct arena *scratch = arena_new(parent);
  term_vec refusals = {};
  for (size_t i = 0; i < moves->count;) {
    struct label group = moves->items[i].label;
    term_vec guards = {};
    do VEC_PUSH(scratch, &guards, moves->items[i++].label.guard);
    while (i < moves->count && group.choice_count &&
           labels_choose_alike(&group, &moves->items[i].label));
    group.guard = logic_any(guards.count, guards.items);
    VEC_PUSH(scratch, &refusals, logic_not(label_enabled(&group)));
  }
  term none = logic_all(refusals.count, refusals.items);
  arena_free(scratch);
  return none;
}

term graph_stuck_condition(const struct graph *graph, uint32_t state) {
  const struct state *at = &graph->states.items[state];
  if (at->kind != STATE_ORDINARY || at->invariant == TERM_FALSE) return TERM_FALSE;
  const transition_vec *moves = &at->transitions;
  VEC_EACH (move, moves) {
    if (move->label.guard == TERM_TRUE && label_enabled(&move->label) == TERM_TRUE)
      return TERM_FALSE;
  }
  term stuck = none_enabled(graph->arena, moves);
  return term_is_open(stuck) ? solver_simplify(graph_facts(graph, state), stuck) : stuck;
}

const struct state *graph_first_of_kind(const struct graph *graph, enum state_kind kind) {
  VEC_EACH (state, &graph->states)
    if (state->kind == kind) return state;
  return nullptr;
}

static bool moves_have_data(const transition_vec *moves) {
  VEC_EACH (move, moves) {
    if (move->label.guard != TERM_TRUE || move->label.choice_count > 0) return true;
  }
  return false;
}

bool graph_has_data(const struct graph *graph) {
  VEC_EACH (state, &graph->states) {
    if (state->variable_count > 0 || moves_have_data(&state->transitions)) return true;
  }
  return moves_have_data(&graph->initial);
}

bool graph_has_taus_or_guards(const struct graph *graph) {
  VEC_EACH (state, &graph->states) {
    VEC_EACH (move, &state->transitions) {
      if (move->label.event == EVENT_TAU || move->label.guard != TERM_TRUE) return true;
    }
  }
  return false;
}

struct strong_components graph_tau_components(struct arena *arena, const struct graph *graph) {
  uint32_t count = (uint32_t)graph->states.count;
  struct arena *scratch = arena_new(arena);
  edge_vec taus = {};
  for (uint32_t state = 0; state < count; state++)
    VEC_EACH (move, &graph->states.items[state].transitions) {
      if (move->label.event == EVENT_TAU)
        VEC_PUSH(scratch, &taus, (struct edge){.from = state, .to = move->to});
    }
  struct strong_components cycles = strong_components_of(arena, count, taus.items, taus.count, 0);
  arena_free(scratch);
  return cycles;
}

bool *graph_tau_cycles(struct arena *arena, const struct graph *graph) {
  struct strong_components cycles = graph_tau_components(arena, graph);
  bool *on_cycle = ARENA_ARRAY(arena, bool, graph->states.count);
  for (size_t state = 0; state < graph->states.count; state++)
    on_cycle[state] = cycles.is_cyclic[cycles.of_state[state]];
  return on_cycle;
}
