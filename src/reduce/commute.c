/* Confluence, judged by the graph's own shape: a tau commutes if each rival move is still there
 * after it, and either order ends in the same state with the same values. It then loses nothing to
 * take the tau first. Closing such a diamond may need another commuting tau, so all are assumed to
 * commute, and struck off until the rest do. */
#include "base/worklist.h"
#include "reduce/laws.h"

struct diamonds {
  struct work *work;
  struct tau_order order;
  bool **commutes; /* for each state and move */
  struct worklist pending;
};

/* `move` as it looks from before `step`, which chooses nothing. */
static struct transition seen_before(const struct work *work, const struct transition *step,
                                     struct transition move) {
  size_t width = work_width(work, step->to);
  struct choice *choices =
      ARENA_COPY(work->scratch, struct choice, move.label.choices, move.label.choice_count);
  for (size_t i = 0; i < move.label.choice_count; i++)
    choices[i].domain = term_with(choices[i].domain, step->values, width);
  move.label.choices = choices;
  move.label.event = term_with(move.label.event, step->values, width);
  move.label.guard = term_with(move.label.guard, step->values, width);
  move.values = work_substitute(work, move.values, work_width(work, move.to), step->values, width);
  return move;
}

/* Whether `rival`, perhaps followed by a commuting tau, does what `goal` does. */
static bool reaches(struct diamonds *diamonds, term given, const struct transition *rival,
                    const struct transition *goal) {
  struct work *work = diamonds->work;
  if (transitions_are_alike(work->graph, rival, goal)) return true;
  size_t width = work_width(work, rival->to);
  const transition_vec *next = work_moves(work, rival->to);
  for (size_t i = 0; i < next->count && work_spend(work, 1); i++) {
    const struct transition *tau = &next->items[i];
    if (!diamonds->commutes[rival->to][i] || tau->to != goal->to) continue;
    struct transition both = *rival;
    both.to = tau->to;
    both.values =
        work_substitute(work, tau->values, work_width(work, tau->to), rival->values, width);
    if (transitions_are_alike(work->graph, &both, goal) &&
        work_implies(work, given, term_with(tau->label.guard, rival->values, width)))
      return true;
  }
  return false;
}

static bool closes(struct diamonds *diamonds, uint32_t state, const struct transition *tau,
                   const struct transition *rival) {
  struct work *work = diamonds->work;
  term given = logic_and(logic_and(work_facts(work, state), tau->label.guard), rival->label.guard);
  /* A rival tau need not be answered, unless it may be part of a divergence. */
  if (move_is_step(rival) && !lies_on_tau_cycle(&diamonds->order, state, rival) &&
      reaches(diamonds, given, rival, tau))
    return true;
  VEC_EACH (later, work_moves(work, tau->to)) {
    if (!work_spend(work, 1)) return false;
    if (move_channel(later) != move_channel(rival)) continue;
    if (!work_spend(work, work_width(work, later->to))) return false;
    struct transition goal = seen_before(work, tau, *later);
    if (reaches(diamonds, given, rival, &goal) && work_implies(work, given, goal.label.guard))
      return true;
  }
  return work_excludes(work, TERM_TRUE, given);
}

static bool commutes(struct diamonds *diamonds, uint32_t state, const struct transition *tau) {
  VEC_EACH (rival, work_moves(diamonds->work, state)) {
    if (rival != tau && !closes(diamonds, state, tau, rival)) return false;
  }
  return true;
}

static void reconsider(struct diamonds *diamonds, uint32_t state) {
  if (state != START) worklist_add(&diamonds->pending, state);
}

static void assume_all(struct diamonds *diamonds) {
  const struct work *work = diamonds->work;
  for (uint32_t state = 0; state < work->graph->states.count; state++) {
    const transition_vec *moves = work_moves(work, state);
    diamonds->commutes[state] = ARENA_ARRAY(work->arena, bool, moves->count);
    if (!state_is_plain(work_state(work, state))) continue;
    for (size_t i = 0; i < moves->count; i++)
      diamonds->commutes[state][i] = move_is_step(&moves->items[i]) &&
                                     !lies_on_tau_cycle(&diamonds->order, state, &moves->items[i]);
    reconsider(diamonds, state);
  }
}

static void strike_off(struct diamonds *diamonds) {
  struct work *work = diamonds->work;
  const place_vec *arrivals = work_arrivals(work);
  while (!worklist_is_empty(&diamonds->pending)) {
    uint32_t state = worklist_take_newest(&diamonds->pending);
    bool struck = false;
    const transition_vec *moves = work_moves(work, state);
    for (size_t i = 0; i < moves->count; i++) {
      if (!diamonds->commutes[state][i] || commutes(diamonds, state, &moves->items[i])) continue;
      diamonds->commutes[state][i] = false;
      struck = true;
    }
    if (struck)
      VEC_EACH (place, &arrivals[state]) reconsider(diamonds, place->source);
    arena_clear(work->scratch);
  }
}

/* Deletes the rivals that are enabled only where a commuting tau is. */
static bool take_first(struct diamonds *diamonds, uint32_t state) {
  struct work *work = diamonds->work;
  const transition_vec *moves = work_moves(work, state);
  bool changed = false;
  for (size_t i = 0; i < moves->count; i++) {
    const struct transition *tau = &moves->items[i];
    if (!diamonds->commutes[state][i] || move_is_gone(tau)) continue;
    VEC_EACH (rival, moves) {
      term given = logic_and(work_facts(work, state), rival->label.guard);
      if (rival == tau || move_is_gone(rival) || !work_implies(work, given, tau->label.guard))
        continue;
      work_delete(work, LAW_CONFLUENCE, rival);
      changed = true;
    }
  }
  return changed;
}

bool law_commute(struct work *work) {
  if (!work_has_taus(work)) return false;
  size_t count = work->graph->states.count;
  struct diamonds diamonds = {.work = work,
                              .order = work_tau_order(work),
                              .commutes = ARENA_ARRAY(work->arena, bool *, count),
                              .pending = worklist_new(work->arena, count)};
  assume_all(&diamonds);
  strike_off(&diamonds);
  bool changed = false;
  for (uint32_t state = 0; state < count; state++) changed |= take_first(&diamonds, state);
  return changed;
}
