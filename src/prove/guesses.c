#include "data/arithmetic.h"
#include "data/builtin.h"
#include "data/collection.h"
#include "data/definedness.h"
#include "data/dot.h"
#include "data/logic.h"
#include "data/polynomial.h"
#include "data/set.h"
#include "prove/induction.h"

enum { MOST_SPREAD_TO_A_STATE = 48, LARGEST_SPREAD = 400, GUESS_EFFORT = 3 };

struct guesses guesses_new(struct arena *arena, const struct graph *graph) {
  return (struct guesses){
      arena, ARENA_ARRAY(arena, term_vec, graph->states.count), {.arena = arena}};
}

void guesses_add(struct guesses *guesses, uint32_t state, term condition) {
  size_t count;
  const term *conjuncts = logic_conjuncts(&condition, &count);
  for (size_t i = 0; i < count; i++) {
    term guess = conjuncts[i];
    /* An invariant must never fail to evaluate. */
    if (term_has(guess, TERM_CAN_FAIL)) guess = logic_and(logic_not(term_fails(guess)), guess);
    if (!term_is_open(guess) || term_has(guess, TERM_HAS_CHOSEN | TERM_HAS_ERROR) ||
        !map_add2(&guesses->known, guess, term_small(state)))
      continue;
    VEC_PUSH(guesses->arena, &guesses->lists[state], guess);
  }
}

/* A guess, by its place in its state's list. */
struct entry {
  uint32_t state;
  size_t index;
};

struct guesser {
  struct guesses *guesses;
  const struct graph *graph;
  struct oracle *oracle;
  passage_vec *arrivals;
  size_t *visits; /* for each state, the last seed that has come to it */
  size_t seed_count;
  VEC(struct entry) queue;
};

static void enqueue(struct guesser *guesser, uint32_t state, term condition) {
  struct guesses *guesses = guesser->guesses;
  size_t index = guesses->lists[state].count;
  guesses_add(guesses, state, condition);
  guesser->visits[state] = guesser->seed_count;
  for (; index < guesses->lists[state].count; index++)
    VEC_PUSH(guesses->arena, &guesser->queue, (struct entry){state, index});
}

/* Carries a guess back along one path to each earlier state. */
static void spread(struct guesser *guesser, uint32_t state, term seed) {
  const term_vec *lists = guesser->guesses->lists;
  guesser->seed_count++;
  guesser->queue.count = 0;
  enqueue(guesser, state, seed);
  for (size_t i = 0; i < guesser->queue.count; i++) {
    struct entry entry = guesser->queue.items[i];
    term guess = lists[entry.state].items[entry.index];
    if (term_size(guess) > LARGEST_SPREAD) continue;
    VEC_EACH (arrival, &guesser->arrivals[entry.state]) {
      oracle_spend(guesser->oracle, GUESS_EFFORT);
      if (arrival->from != GRAPH_START && guesser->visits[arrival->from] != guesser->seed_count &&
          lists[arrival->from].count < MOST_SPREAD_TO_A_STATE)
        enqueue(guesser, arrival->from, passage_pull(guesser->graph, *arrival, guess));
    }
  }
}

static void spread_each(struct guesser *guesser, uint32_t state, term condition) {
  size_t count;
  const term *conjuncts = logic_conjuncts(&condition, &count);
  for (size_t i = 0; i < count; i++) spread(guesser, state, conjuncts[i]);
}

/* A sequence whose head is output holds only values of that field's type. */
static void guess_items(struct guesser *guesser, uint32_t state, term value) {
  for (size_t i = 0; term_kind(value) == TERM_SYMBOL && i < term_count(value); i++) {
    term field = term_kid(value, i), declared = symbol_field(term_symbol(value), i);
    guess_items(guesser, state, field);
    if (term_is_builtin(field, BUILTIN_HEAD) && set_member(field, declared) != TERM_TRUE)
      spread(guesser, state,
             set_member(term_kid(field, 0), builtin_apply(BUILTIN_SEQUENCES, &declared)));
  }
}

/* A counter that runs until it equals something comes at it from one side. */
static void guess_sides(struct guesser *guesser, uint32_t state, term guard) {
  size_t count;
  const term *conjuncts = logic_conjuncts(&guard, &count);
  for (size_t i = 0; i < count; i++) {
    if (term_kind(conjuncts[i]) != TERM_NOT) continue;
    term atom = term_kid(conjuncts[i], 0);
    if (term_kind(atom) != TERM_ZERO) continue;
    spread(guesser, state, int_nonnegative(term_kid(atom, 0)));
    spread(guesser, state, int_nonnegative(int_negate(term_kid(atom, 0))));
  }
}

/* What is added to a counter on each turn mostly has one sign. */
static void guess_signs(struct guesser *guesser, struct passage step) {
  for (size_t i = 0; i < transition_width(guesser->graph, step.move); i++) {
    term value = step.move->values[i];
    if (term_kind(value) != TERM_SUM || polynomial_length(value) < 2) continue;
    for (size_t j = 0; j < polynomial_length(value); j++) {
      term factor = polynomial_factor(value, j);
      spread(guesser, step.from, int_less(NUMBER_ZERO, factor));
      spread(guesser, step.from, int_nonnegative(factor));
      spread(guesser, step.from, int_less(factor, NUMBER_ZERO));
    }
  }
}

void guess_plainly(struct guesses *guesses, const struct graph *graph, struct oracle *oracle) {
  struct arena *arena = guesses->arena;
  passage_vec passages = graph_passages(arena, graph);
  struct guesser guesser = {.guesses = guesses,
                            .graph = graph,
                            .oracle = oracle,
                            .arrivals = passages_by_target(arena, graph, passages),
                            .visits = ARENA_ARRAY(arena, size_t, graph->states.count)};
  const bool *is_on_cycle = graph_tau_cycles(arena, graph);
  bool may_fail = false;
  VEC_EACH (state, &graph->states)
    may_fail |= state->kind == STATE_ERROR && state->error != violation_error();
  VEC_EACH (passage, &passages) {
    if (passage->from == GRAPH_START) continue;
    const struct label *label = &passage->move->label;
    if (state_is_alarm(&graph->states.items[passage->move->to])) {
      spread_each(&guesser, passage->from, logic_not(label_enabled(label)));
    } else if (label->event == EVENT_TAU && is_on_cycle[passage->from]) {
      guess_sides(&guesser, passage->from, label->guard);
      guess_signs(&guesser, *passage);
    } else if (may_fail) {
      guess_items(&guesser, passage->from, label->event);
    }
  }
}
