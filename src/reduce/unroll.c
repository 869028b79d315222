/* Bypass for one arrival: where the values that a transition brings leave its target nothing to do
 * but one tau, it takes that too. So an internal loop over known data runs to its end. */
#include "reduce/laws.h"

enum { MOST_STEPS = 10000 };

static bool has_guarded_step(const struct state *state) {
  if (!state_is_plain(state)) return false;
  bool has_step = false;
  size_t unguarded = 0;
  VEC_EACH (move, &state->transitions) {
    has_step |= move_is_step(move);
    unguarded += move->label.guard == TERM_TRUE;
  }
  return has_step && unguarded == 0;
}

/* The only move that is possible after `arrival`, if it is a tau that is sure to be enabled. */
static const struct transition *forced_step(struct work *work, const struct transition *arrival) {
  const struct transition *forced = nullptr;
  if (!work_spend(work, work_moves(work, arrival->to)->count)) return nullptr;
  VEC_EACH (move, work_moves(work, arrival->to)) {
    term guard = term_with(move->label.guard, arrival->values, work_width(work, arrival->to));
    if (guard == TERM_FALSE) continue;
    if (forced || guard != TERM_TRUE || !move_is_step(move)) return nullptr;
    forced = move;
  }
  return forced;
}

static bool is_revisit(const struct work *work, struct numbering *visited, term_vec *key,
                       const struct transition *arrival) {
  transition_key(work->scratch, work->graph, arrival, key);
  size_t count = visited->keys.count;
  return numbering_add(visited, (const void *)key->items, key->count * sizeof(term)) < count;
}

/* A run that is not seen to end is left as it is. */
static bool run_forced_steps(struct work *work, const bool *is_decisive, struct place place) {
  struct transition arrival = *work_at(work, place);
  struct numbering visited = {.arena = work->scratch};
  term_vec key = {};
  const struct transition *first = nullptr;
  while (is_decisive[arrival.to]) {
    const struct transition *step = forced_step(work, &arrival);
    if (!step) break;
    transition_vec next = {};
    if (visited.keys.count == MOST_STEPS || !work_spend(work, 1 + work_width(work, step->to)) ||
        is_revisit(work, &visited, &key, &arrival) || !work_then(work, &arrival, step, &next) ||
        next.count == 0)
      return false;
    arrival = next.items[0];
    if (!first) first = step;
  }
  if (!first) return false;
  account_note(work->reduction->account, LAW_BYPASS, first->origin, 0);
  work_replace(work, nullptr, place, &arrival, 1);
  return true;
}

bool law_unroll(struct work *work) {
  bool *is_decisive = ARENA_ARRAY(work->arena, bool, work->graph->states.count);
  for (uint32_t state = 0; state < work->graph->states.count; state++)
    is_decisive[state] = has_guarded_step(work_state(work, state));
  bool changed = false;
  EACH_SOURCE (source, work->graph) {
    for (uint32_t i = 0; i < work_moves(work, source)->count; i++) {
      struct place place = {source, i};
      if (!is_decisive[work_at(work, place)->to]) continue;
      changed |= run_forced_steps(work, is_decisive, place);
      arena_clear(work->scratch);
    }
  }
  return changed;
}
