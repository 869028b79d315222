/* Invariants: all conjectures are assumed, and each that some arrival is not proved to establish is
 * given up, until the rest support one another. Drop then uses them. */
#include "base/worklist.h"
#include "reduce/conjectures.h"
#include "reduce/laws.h"

enum { MOST_ATTEMPTS = 3 };

struct induction {
  struct work *work;
  term_vec *conjectures;
  bool *is_reached;
  struct worklist pending;
};

static bool has_conditions(const struct work *work) {
  VEC_EACH (state, &work->graph->states) {
    VEC_EACH (move, &state->transitions) {
      if (move->label.guard != TERM_TRUE || label_enabled(&move->label) != TERM_TRUE) return true;
    }
  }
  return false;
}

static term assumed_at(const struct induction *induction, uint32_t source) {
  term facts = work_facts(induction->work, source);
  if (source == START) return facts;
  const term_vec *own = &induction->conjectures[source];
  return logic_and(facts, logic_all(own->count, own->items));
}

/* Most moves leave most conjectures as they were, which needs no proof. */
static bool is_carried_over(const struct induction *induction, uint32_t source, term claim) {
  if (claim == TERM_TRUE || source == START) return claim == TERM_TRUE;
  VEC_EACH (own, &induction->conjectures[source])
    if (*own == claim) return true;
  return false;
}

/* `facts` is what is assumed at the source, or null until that is needed. */
static void check_arrival(struct induction *induction, uint32_t source, term *facts,
                          const struct transition *move) {
  struct work *work = induction->work;
  term_vec *conjectures = &induction->conjectures[move->to];
  term *claims = work_substitute(work, conjectures->items, conjectures->count, move->values,
                                 work_width(work, move->to));
  term given = nullptr;
  for (size_t i = 0; i < conjectures->count; i++) {
    if (is_carried_over(induction, source, claims[i])) continue;
    if (!*facts) *facts = assumed_at(induction, source);
    if (!given) given = logic_and(facts_with_domains(*facts, &move->label), move->label.guard);
    if (!work_implies(work, given, claims[i])) claims[i] = nullptr;
  }
  size_t kept = 0;
  for (size_t i = 0; i < conjectures->count; i++)
    if (claims[i]) conjectures->items[kept++] = conjectures->items[i];
  bool is_news = kept < conjectures->count || !induction->is_reached[move->to];
  conjectures->count = kept;
  induction->is_reached[move->to] = true;
  if (is_news) worklist_add(&induction->pending, move->to);
}

static void check_departures(struct induction *induction, uint32_t source) {
  budget_poll();
  term facts = nullptr;
  VEC_EACH (move, work_moves(induction->work, source))
    check_arrival(induction, source, &facts, move);
  arena_clear(induction->work->scratch);
}

static void weaken_until_inductive(struct induction *induction) {
  check_departures(induction, START);
  while (!worklist_is_empty(&induction->pending))
    check_departures(induction, worklist_take_oldest(&induction->pending));
}

bool law_invariants(struct work *work) {
  if (work->invariant_attempts == MOST_ATTEMPTS || !has_conditions(work)) return false;
  /* With less than a question for each transition, the conjectures would fall for lack of proof. */
  if (graph_transition_count(work->graph) > work->questions_left) return false;
  work->invariant_attempts++;
  size_t count = work->graph->states.count;
  struct induction induction = {.work = work,
                                .conjectures = conjectures_of(work),
                                .is_reached = ARENA_ARRAY(work->arena, bool, count),
                                .pending = worklist_new(work->arena, count)};
  /* Half of the questions are kept back, for putting the invariants to use. */
  size_t reserve = work->questions_left / 2;
  work->questions_left -= reserve;
  weaken_until_inductive(&induction);
  work->questions_left += reserve;

  bool changed = false;
  for (uint32_t state = 0; state < count; state++) {
    const term_vec *proved = &induction.conjectures[state];
    term *invariant = &work_state(work, state)->invariant;
    term stronger = logic_and(*invariant, logic_all(proved->count, proved->items));
    changed |= stronger != *invariant;
    *invariant = stronger;
  }
  return changed;
}
