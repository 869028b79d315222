/* `|= LTL`: a search for a run that the formula's negation accepts. */
#include "check/buchi.h"
#include "check/narrow.h"
#include "check/starvation.h"

struct liveness {
  const struct inquiry *inquiry;
  const struct alphabet *alphabet;
  struct negation negation;
  struct monitor monitor;
};

static uint32_t letter_of(const void *alphabet, term event) {
  return alphabet_letter(alphabet, event);
}

/* Reduction keeps the runs' events but not their locations. Yet what holds of all runs holds of the
 * fair ones. */
static bool holds_of_all_runs(void *data) {
  const struct liveness *liveness = data;
  struct attempt *attempt = liveness->inquiry->attempt;
  term process = liveness->inquiry->process;
  if (negation_ignores_others(attempt->arena, &liveness->negation))
    process = narrow_process(liveness->inquiry, liveness->alphabet->names);
  struct terrain *terrain =
      terrain_new(attempt, process, SHRINK_BY_MINIMISING,
                  (struct step_options){.letter_of = letter_of, .data = liveness->alphabet});
  bool holds = hunt_accepted(router_new(terrain, &liveness->monitor), false).kind == TROPHY_NONE;
  arena_free(terrain->space->arena);
  return holds;
}

static void add_letters(const struct liveness *liveness, run_step_vec steps, number_vec *word) {
  VEC_EACH (step, &steps)
    if (event_is_visible(step->event))
      VEC_PUSH(liveness->inquiry->attempt->arena, word,
               alphabet_letter(liveness->alphabet, step->event));
}

/* By the formula itself, so that a fault in its automaton cannot become a verdict. */
static void confirm(const struct liveness *liveness, const struct counterexample *example) {
  struct arena *arena = liveness->inquiry->attempt->arena;
  number_vec word = {};
  add_letters(liveness, example->steps, &word);
  size_t loop = word.count;
  add_letters(liveness, example->cycle, &word);
  if (word.count == loop) VEC_PUSH(arena, &word, LETTER_OTHER);
  if (ltl_holds(arena, liveness->inquiry->claim->formula, liveness->alphabet, word.items,
                word.count, loop))
    fail_to_retrace();
}

static struct counterexample *report(const struct liveness *liveness, struct router *router,
                                     const struct trophy *trophy) {
  struct arena *arena = liveness->inquiry->arena;
  struct lasso lasso = lasso_of(router, trophy, liveness->inquiry->claim->is_fair);
  /* Where the stem alone breaks the formula, it is shown whole, and nobody is starved. */
  bool is_lost_already = route_end(lasso.stem).node == liveness->monitor.universal;
  lasso_tighten(&lasso, is_lost_already ? lasso.stem.count : 0);
  struct counterexample *example = ARENA_NEW(arena, struct counterexample);
  example->kind = trophy->kind == TROPHY_CLUSTER ? VIOLATION_RUN : VIOLATION_PREFIX;
  struct replay *replay = replay_start(arena, router->terrain->space);
  replay_hops(replay, router->terrain, lasso.stem, &example->steps);
  replay_look(replay, route_end(lasso.stem).state, example);
  replay_hops(replay, router->terrain, lasso.cycle, &example->cycle);
  confirm(liveness, example);
  if (!is_lost_already) starvation_explain(arena, replay, router->terrain, &lasso, example);
  return example;
}

struct counterexample *decide_formula(const struct inquiry *inquiry) {
  struct attempt *attempt = inquiry->attempt;
  const struct claim *claim = inquiry->claim;
  struct liveness liveness = {.inquiry = inquiry,
                              .alphabet = alphabet_new(attempt->arena, claim->formula->names)};
  liveness.negation = negation_of(attempt->arena, claim->formula, liveness.alphabet);
  liveness.monitor = buchi_monitor(attempt->arena, &liveness.negation);
  if (narrow_proves(inquiry, holds_of_all_runs, &liveness)) return nullptr;
  struct terrain *terrain = terrain_new(attempt, inquiry->process, SHRINK_NOTHING,
                                        (struct step_options){.letter_of = letter_of,
                                                              .data = liveness.alphabet,
                                                              .is_located = true,
                                                              .is_exact = claim->is_fair,
                                                              .special = claim->non_blocking});
  struct router *router = router_new(terrain, &liveness.monitor);
  struct trophy trophy = hunt_accepted(router, claim->is_fair);
  return trophy.kind == TROPHY_NONE ? nullptr : report(&liveness, router, &trophy);
}
