#include "prove/alarm.h"

#include "base/budget.h"
#include "base/text.h"
#include "data/definedness.h"
#include "data/error.h"
#include "data/express.h"
#include "data/logic.h"

passage_vec graph_passages(struct arena *arena, const struct graph *graph) {
  passage_vec passages = {};
  VEC_EACH (arrow, &graph->initial)
    VEC_PUSH(arena, &passages, (struct passage){GRAPH_START, arrow});
  for (uint32_t state = 0; state < graph->states.count; state++)
    VEC_EACH (move, &graph->states.items[state].transitions)
      VEC_PUSH(arena, &passages, (struct passage){state, move});
  return passages;
}

passage_vec *passages_by_target(struct arena *arena, const struct graph *graph,
                                passage_vec passages) {
  passage_vec *arrivals = ARENA_ARRAY(arena, passage_vec, graph->states.count);
  VEC_EACH (passage, &passages) VEC_PUSH(arena, &arrivals[passage->move->to], *passage);
  return arrivals;
}

term passage_given(const struct graph *graph, struct passage passage) {
  term facts = passage.from == GRAPH_START ? graph->assumption : graph_facts(graph, passage.from);
  return logic_and(facts, label_facts(&passage.move->label));
}

term passage_pull(const struct graph *graph, struct passage passage, term later) {
  struct substitution assignments = {.variables = passage.move->values,
                                     .variable_count = transition_width(graph, passage.move)};
  return term_substitute(later, &assignments);
}

const struct state *graph_first_alarm(const struct graph *graph) {
  const struct state *frontier = graph_first_of_kind(graph, STATE_FRONTIER);
  return frontier ? frontier : graph_first_of_kind(graph, STATE_ERROR);
}

term violation_error(void) { return error_new("the claim may be broken"); }

void alarm_add(struct graph *graph, uint32_t state, struct label label) {
  if (label.guard == TERM_FALSE) return;
  if (term_is_error(label.guard)) label.guard = TERM_TRUE;
  struct transition alarm = {.label = label, .to = graph_error_state(graph, violation_error())};
  graph_add_transition(graph, &graph->states.items[state].transitions, &alarm);
}

void alarms_for_deadlock(struct graph *graph) {
  for (uint32_t state = 0; state < graph->states.count; state++) {
    budget_poll();
    alarm_add(graph, state,
              (struct label){.guard = graph_stuck_condition(graph, state), .event = EVENT_TAU});
  }
}

/* The states still have their former widths. */
static void keep_tallies(struct graph *graph, const struct judge *judge, struct passage passage) {
  struct transition *move = passage.move;
  size_t width = transition_width(graph, move);
  term *values = ARENA_ARRAY(graph->arena, term, width + judge->tallies.count);
  for (size_t i = 0; i < width; i++) values[i] = move->values[i];
  for (size_t i = 0; i < judge->tallies.count; i++) {
    term before = passage.from == GRAPH_START
                      ? term_small(0)
                      : term_variable(graph->states.items[passage.from].variable_count + i);
    values[width + i] = judge_tally_after(judge, i, before, move->label.event);
    if (term_is_error(values[width + i])) error_raise(values[width + i]);
  }
  move->values = values;
}

static void name_tallies(struct graph *graph, const struct judge *judge, struct state *state) {
  const char **names =
      ARENA_ARRAY(graph->arena, const char *, state->variable_count + judge->tallies.count);
  for (size_t i = 0; state->names && i < state->variable_count; i++) names[i] = state->names[i];
  VEC_EACH (tally, &judge->tallies) {
    const char *text = term_text(graph->arena, *tally, nullptr);
    names[state->variable_count++] = name_intern(
        term_kind(*tally) == TERM_SUM ? arena_format(graph->arena, "(%s)", text) : text);
  }
  state->names = names;
}

void alarms_for_invariant(struct graph *graph, const struct invariant *invariant) {
  struct arena *arena = arena_new(graph->arena);
  struct judge judge = judge_new(arena, invariant);
  for (uint32_t number = 0; number < graph->states.count; number++) {
    const struct state *state = &graph->states.items[number];
    if (state->kind != STATE_ORDINARY) continue;
    term violation = judge_violation(&judge, state->observation, state->variable_count);
    term broken = logic_or(term_fails(violation), violation);
    alarm_add(graph, number, (struct label){.guard = broken, .event = EVENT_TAU});
  }
  passage_vec passages = graph_passages(arena, graph);
  VEC_EACH (passage, &passages) keep_tallies(graph, &judge, *passage);
  VEC_EACH (state, &graph->states)
    if (state->kind == STATE_ORDINARY) name_tallies(graph, &judge, state);
  arena_free(arena);
}
