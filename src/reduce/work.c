#include "reduce/work.h"

#include "base/effort.h"
#include "base/progress.h"
#include "graph/sort.h"

/* Composed terms may be this large, or as large as those that they are made from. */
enum { MODEST_TERM_SIZE = 200 };

bool work_spend(struct work *work, size_t count) {
  budget_poll();
  effort_spend(10 * count);
  progress_add(0);
  bool has_enough = count <= work->steps_left;
  work->steps_left = has_enough ? work->steps_left - count : 0;
  return has_enough;
}

static void note_arrival(const struct work *work, place_vec *arrivals, struct place place) {
  VEC_PUSH(work->arena, &arrivals[work_at(work, place)->to], place);
}

place_vec *work_arrivals(const struct work *work) {
  place_vec *arrivals = ARENA_ARRAY(work->arena, place_vec, work->graph->states.count);
  EACH_SOURCE (source, work->graph) {
    for (uint32_t i = 0; i < work_moves(work, source)->count; i++)
      note_arrival(work, arrivals, (struct place){source, i});
  }
  return arrivals;
}

const place_vec *arrivals_at(const struct work *work, place_vec *arrivals, uint32_t state) {
  place_vec *places = &arrivals[state];
  size_t kept = 0;
  VEC_EACH (place, places) {
    const struct transition *move = work_at(work, *place);
    if (!move_is_gone(move) && move->to == state) places->items[kept++] = *place;
  }
  places->count = kept;
  return places;
}

/* The first takes the old one's place, so that moves stay in the order of the script. */
void work_replace(struct work *work, place_vec *arrivals, struct place place,
                  const struct transition *moves, size_t count) {
  transition_vec *list = work_moves(work, place.source);
  uint32_t former_target = list->items[place.index].to;
  if (count == 0) list->items[place.index].label.guard = TERM_FALSE;
  for (size_t i = 0; i < count; i++) {
    graph_add_transition(work->graph, list, &moves[i]);
    if (i == 0)
      list->items[place.index] = list->items[--list->count];
    else
      place.index = (uint32_t)list->count - 1;
    if (arrivals && (i > 0 || moves[i].to != former_target)) note_arrival(work, arrivals, place);
  }
}

void work_delete(struct work *work, enum law law, struct transition *move) {
  account_note(work->reduction->account, law, move->origin, 0);
  move->label.guard = TERM_FALSE;
}

bool work_has_taus(const struct work *work) {
  VEC_EACH (state, &work->graph->states) {
    VEC_EACH (move, &state->transitions) {
      if (move_is_tau(move)) return true;
    }
  }
  return false;
}

struct tau_order work_tau_order(const struct work *work) {
  uint32_t count = (uint32_t)work->graph->states.count;
  struct tau_order order = {.states = ARENA_ARRAY(work->arena, uint32_t, count),
                            .cycles = graph_tau_components(work->arena, work->graph)};
  pair_vec keys = {};
  for (uint32_t state = 0; state < count; state++)
    VEC_PUSH(work->arena, &keys, pair_of(order.cycles.of_state[state], ~state));
  pairs_sort(work->arena, &keys);
  for (uint32_t i = 0; i < count; i++) order.states[i] = ~pair_low(keys.items[i]);
  return order;
}

static size_t largest_term(const struct work *work, const struct transition *move) {
  size_t largest = term_size(move->label.guard) + term_size(move->label.event);
  for (size_t i = 0; i < transition_width(work->graph, move); i++)
    if (term_is_open(move->values[i]) && term_size(move->values[i]) > largest)
      largest = term_size(move->values[i]);
  return largest;
}

bool work_then(struct work *work, const struct transition *first, const struct transition *second,
               transition_vec *out) {
  budget_poll();
  struct transition both;
  term error = nullptr;
  if (move_is_gone(second) ||
      !transition_then(work->scratch, work->graph, first, second, &both, &error))
    return true;
  if (error) return false;
  size_t size = largest_term(work, &both);
  if (size > MODEST_TERM_SIZE && size > largest_term(work, first) + largest_term(work, second))
    return false;
  VEC_PUSH(work->scratch, out, both);
  return true;
}

struct transition work_rewrite(struct work *work, const struct transition *move, const term *values,
                               size_t value_count) {
  budget_poll();
  struct transition result = *move;
  size_t width = transition_width(work->graph, move);
  term *carried = ARENA_COPY(work->scratch, term, move->values, width);
  struct draft draft = draft_new(work->scratch);
  term event = draft_add(&draft, &move->label, values, value_count, carried, width);
  term error = nullptr;
  result.values = carried;
  if (!draft_finish(&draft, event, carried, width, &result.label, &error))
    result.label = (struct label){.guard = TERM_FALSE, .event = EVENT_TAU};
  else if (error)
    result.to = graph_error_state(work->graph, error);
  return result;
}

term *work_substitute(const struct work *work, const term *terms, size_t count, const term *values,
                      size_t value_count) {
  term *result = ARENA_COPY(work->scratch, term, terms, count);
  terms_substitute(result, count,
                   &(struct substitution){.variables = values, .variable_count = value_count});
  return result;
}
