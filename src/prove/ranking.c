/* A lexicographic ranking is found one measure at a time. Each rules out some steps of a strongly
 * connected set, and what is left of the set is ranked in turn. Measures are read off the guards.
 */
#include "prove/ranking.h"

#include "data/arithmetic.h"
#include "data/logic.h"
#include "data/polynomial.h"

enum { MOST_REVISIONS = 3 };

struct ranker {
  struct arena *arena;
  const struct graph *graph;
  struct oracle *oracle;
  term *measures; /* of the attempt in hand, for each state of its set */
  struct map tried;
  struct ranking ranking;
};

static bool is_measure(term value) {
  return !term_has(value, TERM_HAS_CHOSEN | TERM_CAN_FAIL | TERM_HAS_ERROR);
}

static term measure_after(const struct ranker *ranker, struct passage step) {
  return passage_pull(ranker->graph, step, ranker->measures[step.move->to]);
}

static bool step_implies(const struct ranker *ranker, struct passage step, term condition) {
  return condition == TERM_TRUE ||
         oracle_implies(ranker->oracle, passage_given(ranker->graph, step), condition);
}

/* Gives each state the measure that it will have on coming to `root` by some path. */
static bool extend(struct ranker *ranker, passage_vec steps, struct measure root) {
  term *measures = ranker->measures;
  VEC_EACH (step, &steps) measures[step->from] = nullptr;
  measures[root.state] = root.value;
  bool is_complete = false;
  for (bool has_grown = true; has_grown && !is_complete;) {
    oracle_spend(ranker->oracle, 1 + steps.count / 16);
    has_grown = false;
    is_complete = true;
    for (const struct passage *step = steps.items + steps.count; step-- > steps.items;) {
      if (measures[step->from]) continue;
      is_complete = false;
      term value = measures[step->move->to] ? measure_after(ranker, *step) : nullptr;
      if (!value || !is_measure(value)) continue;
      measures[step->from] = value;
      has_grown = true;
    }
  }
  return is_complete;
}

/* Where another path gives a state a larger measure, it takes that. */
static bool never_rises(struct ranker *ranker, passage_vec steps, uint32_t root) {
  for (int revision = 0; revision <= MOST_REVISIONS; revision++) {
    bool is_revised = false;
    VEC_EACH (step, &steps) {
      term after = measure_after(ranker, *step);
      if (step_implies(ranker, *step, int_at_most(after, ranker->measures[step->from]))) continue;
      if (step->from == root || step->from == step->move->to || !is_measure(after)) return false;
      ranker->measures[step->from] = after;
      is_revised = true;
    }
    if (!is_revised) return true;
  }
  return false;
}

static bool try_measure(struct ranker *ranker, passage_vec *steps, struct measure root) {
  if (!term_has(root.value, TERM_HAS_VARIABLE) || !is_measure(root.value) ||
      !map_add2(&ranker->tried, root.value, term_small(root.state)))
    return false;
  if (!extend(ranker, *steps, root) || !never_rises(ranker, *steps, root.state)) return false;
  size_t kept = 0, count = steps->count;
  VEC_EACH (step, steps) {
    term before = ranker->measures[step->from];
    term falls = int_less(measure_after(ranker, *step), before);
    if (falls == TERM_FALSE ||
        !step_implies(ranker, *step, logic_and(int_nonnegative(before), falls)))
      steps->items[kept++] = *step;
  }
  steps->count = kept;
  if (kept < count) VEC_PUSH(ranker->arena, &ranker->ranking.measures, root);
  return kept < count;
}

static bool try_both_signs(struct ranker *ranker, passage_vec *steps, uint32_t state, term value) {
  return try_measure(ranker, steps, (struct measure){state, value}) ||
         try_measure(ranker, steps, (struct measure){state, int_negate(value)});
}

static bool try_condition(struct ranker *ranker, passage_vec *steps, uint32_t state, term test) {
  enum term_kind kind = term_kind(test);
  if (kind == TERM_AND || kind == TERM_OR || kind == TERM_NOT)
    for (size_t i = 0; i < term_count(test); i++)
      if (try_condition(ranker, steps, state, term_kid(test, i))) return true;
  if (kind == TERM_NONNEGATIVE || kind == TERM_ZERO) {
    term compared = term_kid(test, 0);
    term variable = int_subtract(compared, polynomial_constant(compared));
    bool is_neater = number_sign(polynomial_constant(compared)) < 0;
    if (try_both_signs(ranker, steps, state, is_neater ? variable : compared)) return true;
    for (size_t i = 0; i < polynomial_length(compared); i++)
      if (try_both_signs(ranker, steps, state, polynomial_factor(compared, i))) return true;
  }
  if (kind == TERM_AND) return false;
  return try_measure(ranker, steps,
                     (struct measure){state, term_if(test, NUMBER_ONE, NUMBER_ZERO)});
}

/* Takes out of a strongly connected set some steps that cannot recur for ever. */
static bool thin_out(struct ranker *ranker, passage_vec *steps) {
  ranker->tried = (struct map){.arena = ranker->arena};
  VEC_EACH (step, steps)
    if (try_condition(ranker, steps, step->from, label_facts(&step->move->label))) return true;
  VEC_EACH (step, steps) {
    term invariant = ranker->graph->states.items[step->from].invariant;
    if (try_condition(ranker, steps, step->from, invariant)) return true;
  }
  return false;
}

static void mark_unranked(struct ranker *ranker, passage_vec steps) {
  struct ranking *ranking = &ranker->ranking;
  if (!ranking->may_diverge)
    ranking->may_diverge = ARENA_ARRAY(ranker->arena, bool, ranker->graph->states.count);
  VEC_EACH (step, &steps) ranking->may_diverge[step->from] = true;
}

/* Returns the steps that remain to be ranked. */
static passage_vec rank_once(struct ranker *ranker, passage_vec steps) {
  struct arena *arena = ranker->arena;
  uint32_t state_count = (uint32_t)ranker->graph->states.count;
  oracle_spend(ranker->oracle, 1 + (state_count + steps.count) / 16);
  struct edge *edges = ARENA_ARRAY(arena, struct edge, steps.count);
  for (size_t i = 0; i < steps.count; i++)
    edges[i] = (struct edge){.from = steps.items[i].from, .to = steps.items[i].move->to};
  struct strong_components cycles = strong_components_of(arena, state_count, edges, steps.count, 0);
  passage_vec *sets = ARENA_ARRAY(arena, passage_vec, cycles.count), remaining = {};
  VEC_EACH (step, &steps)
    if (cycles.of_state[step->from] == cycles.of_state[step->move->to])
      VEC_PUSH(arena, &sets[cycles.of_state[step->from]], *step);
  for (passage_vec *set = sets; set < sets + cycles.count; set++) {
    if (set->count == 0) continue;
    if (!thin_out(ranker, set)) {
      mark_unranked(ranker, *set);
      continue;
    }
    VEC_APPEND(arena, &remaining, set);
  }
  return remaining;
}

struct ranking ranking_find(struct arena *arena, const struct graph *graph, struct oracle *oracle) {
  struct ranker ranker = {.arena = arena,
                          .graph = graph,
                          .oracle = oracle,
                          .measures = ARENA_ARRAY(arena, term, graph->states.count)};
  passage_vec passages = graph_passages(arena, graph), steps = {};
  VEC_EACH (passage, &passages)
    if (passage->from != GRAPH_START && passage->move->label.event == EVENT_TAU)
      VEC_PUSH(arena, &steps, *passage);
  while (steps.count > 0) steps = rank_once(&ranker, steps);
  return ranker.ranking;
}
