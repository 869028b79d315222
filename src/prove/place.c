#include "prove/place.h"

#include "data/error.h"
#include "data/logic.h"
#include "data/set.h"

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
    VEC_APPEND(outset->arena, out, &graph->initial);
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

/* False if the value does not suit. */
static bool move_at(const struct outset *outset, size_t width, size_t choice, term value,
                    struct transition *move) {
  oracle_spend(outset->oracle, MOVE_EFFORT);
  size_t count = move->label.choice_count;
  term *assigned = ARENA_COPY(outset->arena, term, move->values, width), error;
  struct draft draft = draft_new(outset->arena);
  term event = draft_add(&draft, &move->label, nullptr, 0, nullptr, 0);
  draft_unify(&draft, term_chosen(choice), value);
  if (!draft_finish(&draft, event, assigned, width, &move->label, &error)) return false;
  move->values = assigned;
  if (error || error_among(width, assigned) || move->label.choice_count == count)
    fail(FAILURE_LIMIT, (struct span){}, "the values of a choice cannot be listed");
  return true;
}

void move_spell_out(const struct outset *outset, const struct graph *graph, struct transition move,
                    size_t most_values, transition_vec *out) {
  oracle_spend(outset->oracle, 1);
  for (size_t choice = 0; choice < move.label.choice_count; choice++) {
    term values = move.label.choices[choice].domain;
    if (term_is_open(values)) values = set_envelope(values);
    if (!values || set_size(values) > most_values) continue;
    values = set_listed(values);
    for (size_t i = 0; i < term_count(values); i++) {
      struct transition instance = move;
      if (move_at(outset, transition_width(graph, &move), choice, term_kid(values, i), &instance))
        move_spell_out(outset, graph, instance, most_values, out);
    }
    return;
  }
  VEC_PUSH(outset->arena, out, move);
}
