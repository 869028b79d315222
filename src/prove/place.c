#include "prove/place.h"

#include "data/error.h"
#include "data/logic.h"

enum { MOVE_EFFORT = 4 };

term place_apply(term place, term t) {
  return term_substitute(t, &(struct substitution){.variables = term_kids(place),
                                                   .variable_count = term_count(place)});
}

const struct state *alarm_after(const struct graph *graph, const struct transition *move) {
  static const struct state fault = {.kind = STATE_ERROR};
  const struct state *target = move->to == FAULTY ? &fault : &graph->states.items[move->to];
  return state_is_alarm(target) ? target : nullptr;
}

struct transition place_entry(term place) {
  return (struct transition){.label = {.guard = TERM_TRUE, .event = EVENT_TAU},
                             .to = place_state(place),
                             .values = term_kids(place)};
}

bool outset_allows(const struct outset *outset, const struct label *label) {
  if (term_kind(label->guard) == TERM_BOOL) return label->guard == TERM_TRUE;
  return !oracle_implies(outset->oracle, outset->facts, logic_not(label_facts(label)));
}

void moves_after(const struct outset *outset, const struct graph *graph,
                 const struct transition *first, transition_vec *out) {
  if (!first) {
    VEC_EACH (arrow, &graph->initial) VEC_PUSH(outset->arena, out, *arrow);
    return;
  }
  VEC_EACH (second, &graph->states.items[first->to].transitions) {
    oracle_spend(outset->oracle, MOVE_EFFORT + transition_width(graph, second) / 2);
    struct transition move;
    term error;
    if (!transition_then(outset->arena, graph, first, second, &move, &error) ||
        !outset_allows(outset, &move.label))
      continue;
    if (!error) error = error_among(transition_width(graph, &move), move.values);
    if (error) move.to = FAULTY;
    VEC_PUSH(outset->arena, out, move);
  }
}
