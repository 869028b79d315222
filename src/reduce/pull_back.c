/* Pull back: a tau that is all that its state can do under its guard is replaced by the moves of
 * its target, under that guard. */
#include "reduce/laws.h"

enum {
  MOST_RIVALS = 64,
  /* The target's moves are copied, if it stays for the sake of other arrivals. */
  MOST_COPIES = 2,
};

static bool is_alone(struct work *work, struct place place) {
  const struct transition *tau = work_at(work, place);
  term given = logic_and(work_facts(work, place.source), tau->label.guard);
  if (work_weakens(work, LAW_PULL_BACK)) return true;
  VEC_EACH (rival, work_moves(work, place.source)) {
    if (rival != tau && !move_is_gone(rival) &&
        !work_excludes(work, given, label_enabled(&rival->label)))
      return false;
  }
  return true;
}

static bool pull_back(struct work *work, const struct tau_order *order, place_vec *arrivals,
                      struct place place) {
  struct transition tau = *work_at(work, place);
  if (move_is_gone(&tau) || !move_is_step(&tau) || tau.to == place.source ||
      !state_is_plain(work_state(work, tau.to)) || !is_alone(work, place))
    return false;
  bool is_last_arrival = arrivals[tau.to].count == 1;
  /* A cycle that stays would be unrolled for ever. */
  if (!is_last_arrival && order->cycles.is_cyclic[order->cycles.of_state[tau.to]]) return false;

  transition_vec pulled = {};
  VEC_EACH (move, work_moves(work, tau.to)) {
    if (!work_then(work, &tau, move, &pulled)) return false;
    if (!is_last_arrival && pulled.count > MOST_COPIES) return false;
  }
  account_note(work->reduction->account, LAW_PULL_BACK, tau.origin, 0);
  work_replace(work, arrivals, place, pulled.items, pulled.count);
  if (is_last_arrival)
    VEC_EACH (move, work_moves(work, tau.to)) move->label.guard = TERM_FALSE;
  return true;
}

bool law_pull_back(struct work *work) {
  if (!work_has_taus(work)) return false;
  struct tau_order order = work_tau_order(work);
  place_vec *arrivals = work_arrivals(work);
  bool changed = false;
  for (size_t i = 0; i < work->graph->states.count; i++) {
    uint32_t source = order.states[i];
    size_t count = work_moves(work, source)->count;
    for (uint32_t index = 0; index < count && count <= MOST_RIVALS; index++)
      changed |= pull_back(work, &order, arrivals, (struct place){source, index});
    arena_clear(work->scratch);
  }
  return changed;
}
