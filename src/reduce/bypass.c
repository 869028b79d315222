/* Bypass: a state that can only ever move on internally is left out, and its predecessors go
 * straight on. */
#include "reduce/laws.h"

enum {
  MOST_BRANCHES = 32,
  /* To be rid of a state that decides nothing, its transitions may grow by this factor. */
  MOST_GROWTH = 2,
};

/* Its moves, if they are all taus that lead elsewhere; otherwise none. */
static transition_vec passing_moves(const struct work *work, uint32_t state) {
  transition_vec moves = {};
  if (!state_is_plain(work_state(work, state))) return moves;
  VEC_EACH (move, work_moves(work, state)) {
    if (move_is_gone(move)) continue;
    if (!move_is_tau(move) || move->to == state) return (transition_vec){};
    VEC_PUSH(work->scratch, &moves, *move);
  }
  return moves;
}

static bool is_never_stuck(struct work *work, term facts, const transition_vec *moves) {
  term_vec enabled = {};
  VEC_EACH (move, moves) VEC_PUSH(work->scratch, &enabled, label_enabled(&move->label));
  return work_implies(work, facts, logic_any(enabled.count, enabled.items)) ||
         work_weakens(work, LAW_BYPASS);
}

static bool is_choice(struct work *work, term facts, const transition_vec *moves) {
  if (moves->count > MOST_BRANCHES) return true;
  VEC_EACH (move, moves) {
    if (move->label.choice_count > 0) return true;
    for (const struct transition *other = moves->items; other < move; other++)
      if (!work_excludes(work, logic_and(facts, other->label.guard), move->label.guard))
        return true;
  }
  return false;
}

/* Whether `second`'s conditions cannot fail when they are evaluated before `first` is taken. */
static bool can_test_early(struct work *work, struct place place, const struct transition *second) {
  const struct transition *first = work_at(work, place);
  if (move_is_tau(first)) return true;
  size_t width = transition_width(work->graph, first);
  const struct label *label = &second->label;
  /* The two moves number their choices alike, so these are judged in the state between them. */
  if (label->choice_count > 0) {
    bool can_fail = term_has(label_facts(label), TERM_CAN_FAIL | TERM_HAS_ERROR);
    for (size_t i = 0; i < width && !can_fail; i++)
      can_fail = term_has(first->values[i], TERM_CAN_FAIL | TERM_HAS_ERROR) &&
                 term_mentions(label_facts(label), term_variable(i));
    return !can_fail;
  }
  term guard = term_with(label->guard, first->values, width);
  return !term_has(guard, TERM_CAN_FAIL | TERM_HAS_ERROR) ||
         work_is_safe(work, logic_and(work_facts(work, place.source), first->label.guard), guard);
}

/* For each arrival, what replaces it. Null if one of them cannot go straight on. */
static transition_vec *shortcuts(struct work *work, const place_vec *places,
                                 const transition_vec *moves) {
  transition_vec *result = ARENA_ARRAY(work->scratch, transition_vec, places->count);
  for (size_t i = 0; i < places->count; i++)
    VEC_EACH (move, moves) {
      if (!can_test_early(work, places->items[i], move) ||
          !work_then(work, work_at(work, places->items[i]), move, &result[i]))
        return nullptr;
    }
  return result;
}

static bool bypass(struct work *work, place_vec *arrivals, uint32_t state, bool even_choices) {
  transition_vec moves = passing_moves(work, state);
  if (moves.count == 0) return false;
  const place_vec *places = arrivals_at(work, arrivals, state);
  term facts = work_facts(work, state);
  bool chooses = is_choice(work, facts, &moves);
  size_t most = (places->count + moves.count) * (chooses ? 1 : MOST_GROWTH);
  if ((chooses && !even_choices) || places->count * moves.count > most ||
      !is_never_stuck(work, facts, &moves))
    return false;
  const transition_vec *replacements = shortcuts(work, places, &moves);
  if (!replacements) return false;

  VEC_EACH (move, work_moves(work, state)) {
    if (!move_is_gone(move)) work_delete(work, LAW_BYPASS, move);
  }
  for (size_t i = 0; i < places->count; i++)
    work_replace(work, arrivals, places->items[i], replacements[i].items, replacements[i].count);
  return true;
}

/* Successors go first, so that a long chain is folded once however many ways lead into it. */
static bool bypass_all(struct work *work, bool even_choices) {
  if (!work_has_taus(work)) return false;
  struct tau_order order = work_tau_order(work);
  place_vec *arrivals = work_arrivals(work);
  bool changed = false;
  for (size_t i = 0; i < work->graph->states.count; i++) {
    changed |= bypass(work, arrivals, order.states[i], even_choices);
    arena_clear(work->scratch);
  }
  return changed;
}

bool law_bypass(struct work *work) { return bypass_all(work, false); }

bool law_bypass_choices(struct work *work) { return bypass_all(work, true); }
