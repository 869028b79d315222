/* Conjectures come from guards, domains and assigned values, and are carried both ways along the
 * transitions. */
#include "reduce/conjectures.h"

#include "data/arithmetic.h"
#include "reduce/variables.h"

enum { MOST_PER_STATE = 24, LARGEST = 40, PASSES = 2 };

struct guesser {
  struct work *work;
  bool **matters;
  term_vec *conjectures;
};

static bool is_relevant(const struct guesser *guesser, uint32_t state, term condition) {
  term_vec variables = {};
  term_collect_variables(guesser->work->scratch, condition, TERM_HAS_VARIABLE, &variables);
  VEC_EACH (variable, &variables) {
    if (!guesser->matters[state][term_number(*variable)]) return false;
  }
  return true;
}

static void conjecture(struct guesser *guesser, uint32_t state, term condition) {
  term_vec *list = &guesser->conjectures[state];
  if (term_kind(condition) == TERM_AND) {
    for (size_t i = 0; i < term_count(condition); i++)
      conjecture(guesser, state, term_kid(condition, i));
    return;
  }
  if (list->count == MOST_PER_STATE || !term_is_open(condition) || term_size(condition) > LARGEST ||
      term_has(condition, TERM_HAS_CHOSEN | TERM_CAN_FAIL | TERM_HAS_ERROR))
    return;
  VEC_EACH (known, list) {
    if (*known == condition) return;
  }
  if (is_relevant(guesser, state, condition)) VEC_PUSH(guesser->work->arena, list, condition);
}

static void conjecture_bounds(struct guesser *guesser, uint32_t state, term value, term low,
                              term high) {
  conjecture(guesser, state, int_at_most(low, value));
  conjecture(guesser, state, int_at_most(value, high));
}

/* That a guard always holds, or never does, or that a counter stops where the guard stops it. */
static void from_guard(struct guesser *guesser, uint32_t state, term guard) {
  size_t count;
  const term *parts = logic_conjuncts(&guard, &count);
  for (size_t i = 0; i < count; i++) {
    term atom = term_kind(parts[i]) == TERM_NOT ? term_kid(parts[i], 0) : parts[i];
    if (term_kind(atom) == TERM_NONNEGATIVE)
      conjecture(guesser, state, int_at_most(term_small(-1), term_kid(atom, 0)));
    if (term_kind(atom) == TERM_ZERO)
      conjecture_bounds(guesser, state, term_kid(atom, 0), term_small(0), term_small(0));
    conjecture(guesser, state, parts[i]);
    conjecture(guesser, state, logic_not(parts[i]));
  }
}

static void from_own_moves(struct guesser *guesser, uint32_t state) {
  term enabled = TERM_FALSE;
  VEC_EACH (move, work_moves(guesser->work, state)) {
    if (move->label.guard != TERM_TRUE) from_guard(guesser, state, move->label.guard);
    if (enabled != TERM_TRUE && term_size(enabled) <= LARGEST)
      enabled = logic_or(enabled, label_enabled(&move->label));
  }
  conjecture(guesser, state, enabled);
}

static void carry_back(struct guesser *guesser, uint32_t source, const struct transition *move) {
  VEC_EACH (later, &guesser->conjectures[move->to]) {
    if (guesser->conjectures[source].count >= MOST_PER_STATE / 2) return;
    conjecture(guesser, source,
               term_with(*later, move->values, work_width(guesser->work, move->to)));
  }
}

/* The source's variables and the chosen ones that can be told from the target's, and how. */
struct inverse {
  term_vec from, to;
};

static void invert(const struct work *work, struct inverse *inverse, term variable, term value) {
  if (term_kind(value) == TERM_SUM && term_count(value) == 3 &&
      term_kid(value, 1) == term_small(1)) {
    variable = int_subtract(variable, term_kid(value, 0));
    value = term_kid(value, 2);
  }
  if (term_kind(value) != TERM_VARIABLE && term_kind(value) != TERM_CHOSEN) return;
  VEC_PUSH(work->scratch, &inverse->from, value);
  VEC_PUSH(work->scratch, &inverse->to, variable);
}

static void carry_fact(struct guesser *guesser, const struct inverse *inverse, uint32_t target,
                       term fact) {
  term_vec variables = {};
  term_collect_variables(guesser->work->scratch, fact, TERM_HAS_VARIABLE | TERM_HAS_CHOSEN,
                         &variables);
  term *values = ARENA_ARRAY(guesser->work->scratch, term, variables.count);
  for (size_t i = 0; i < variables.count; i++) {
    for (size_t j = 0; j < inverse->from.count && !values[i]; j++)
      if (inverse->from.items[j] == variables.items[i]) values[i] = inverse->to.items[j];
    if (!values[i]) return;
  }
  struct substitution backwards = {
      .from = variables.items, .to = values, .pair_count = variables.count};
  conjecture(guesser, target, term_substitute(fact, &backwards));
}

static void from_value(struct guesser *guesser, uint32_t state, term variable, term value) {
  if (term_kind(value) == TERM_INT) conjecture_bounds(guesser, state, variable, value, value);
  if (term_kind(value) == TERM_REMAINDER && term_kind(term_kid(value, 1)) == TERM_INT)
    conjecture_bounds(guesser, state, variable, term_small(0),
                      int_subtract(term_kid(value, 1), term_small(1)));
}

static void carry_forward(struct guesser *guesser, uint32_t source, const struct transition *move) {
  struct work *work = guesser->work;
  struct inverse inverse = {};
  for (size_t i = 0; i < work_width(work, move->to); i++) {
    if (!guesser->matters[move->to][i]) continue;
    invert(work, &inverse, term_variable(i), move->values[i]);
    from_value(guesser, move->to, term_variable(i), move->values[i]);
  }
  term known = facts_with_domains(move->label.guard, &move->label);
  size_t count;
  const term *facts = logic_conjuncts(&known, &count);
  for (size_t i = 0; i < count; i++) carry_fact(guesser, &inverse, move->to, facts[i]);
  if (source == START || source == move->to) return;
  VEC_EACH (earlier, &guesser->conjectures[source]) {
    carry_fact(guesser, &inverse, move->to, *earlier);
  }
}

static void carry_both_ways(struct guesser *guesser) {
  struct work *work = guesser->work;
  for (uint32_t source = (uint32_t)work->graph->states.count; source-- > 0;) {
    VEC_EACH (move, work_moves(work, source)) {
      if (move->to != source && work_spend(work, guesser->conjectures[move->to].count))
        carry_back(guesser, source, move);
    }
    arena_clear(work->scratch);
  }
  EACH_SOURCE (source, work->graph) {
    VEC_EACH (move, work_moves(work, source)) {
      if (guesser->conjectures[move->to].count < MOST_PER_STATE && work_spend(work, 1))
        carry_forward(guesser, source, move);
    }
    arena_clear(work->scratch);
  }
}

term_vec *conjectures_of(struct work *work) {
  uint32_t count = (uint32_t)work->graph->states.count;
  struct guesser guesser = {.work = work,
                            .matters = variables_read(work, true),
                            .conjectures = ARENA_ARRAY(work->arena, term_vec, count)};
  for (uint32_t state = 0; state < count; state++) {
    budget_poll();
    from_own_moves(&guesser, state);
    arena_clear(work->scratch);
  }
  for (int pass = 0; pass < PASSES; pass++) carry_both_ways(&guesser);
  return guesser.conjectures;
}
