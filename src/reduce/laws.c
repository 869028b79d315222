/* The loop that applies the laws. */
#include "reduce/laws.h"

#include "base/effort.h"

enum {
  MOST_ROUNDS = 64,
  QUESTIONS_FOR_WHOLE = 4000,
  QUESTIONS_FOR_PART = 1000,
  LEAST_STEPS = 200000,
  STEPS_PER_TRANSITION = 20,
};

/* A stage runs only when those before it have nothing left to do. */
enum stage { STAGE_CHEAP, STAGE_SEARCH, STAGE_INVARIANTS, STAGE_LAST, STAGE_TOTAL };

enum scope {
  ALWAYS,
  WITH_BRANCHING, /* it keeps divergence-preserving branching bisimulation */
  WITH_DATA,      /* so too, and without data Merge does all that it could */
  /* These would hide from the rest of a network which values are known, or which states are
   * bisimilar, and so could make the whole larger. */
  WHOLE_WITH_DATA,
  WHOLE_WITH_FAILURES,
};

static const struct entry {
  bool (*apply)(struct work *work);
  enum law credited;
  enum stage stage;
  enum scope scope;
} entries[] = {
    {law_constants, LAW_DROP, STAGE_CHEAP, ALWAYS},
    {law_dead_variables, LAW_DROP, STAGE_CHEAP, ALWAYS},
    {law_drop, LAW_DROP, STAGE_CHEAP, WITH_DATA},
    {law_bypass, LAW_BYPASS, STAGE_CHEAP, WITH_BRANCHING},
    {law_unroll, LAW_BYPASS, STAGE_CHEAP, WITH_DATA},
    {law_merge, LAW_MERGE, STAGE_CHEAP, WITH_BRANCHING},
    {law_join, LAW_JOIN, STAGE_CHEAP, WITH_DATA},
    {law_commute, LAW_CONFLUENCE, STAGE_SEARCH, WITH_DATA},
    {law_pull_back, LAW_PULL_BACK, STAGE_SEARCH, WITH_DATA},
    {law_merge_reordered, LAW_MERGE, STAGE_SEARCH, WITH_DATA},
    {law_invariants, LAW_DROP, STAGE_INVARIANTS, WITH_DATA},
    {law_merge_instances, LAW_MERGE, STAGE_LAST, WHOLE_WITH_DATA},
    {law_bypass_choices, LAW_BYPASS, STAGE_LAST, WHOLE_WITH_FAILURES},
};

static bool is_in_scope(const struct work *work, enum scope scope) {
  const struct reduction *reduction = work->reduction;
  if (scope == ALWAYS) return graph_has_data(work->graph);
  if (reduction->fidelity == KEEP_EVERYTHING) return false;
  if (scope == WITH_BRANCHING) return true;
  if (scope == WITH_DATA) return graph_has_data(work->graph);
  if (reduction->is_part) return false;
  return scope == WHOLE_WITH_DATA ? graph_has_data(work->graph)
                                  : reduction->fidelity == KEEP_FAILURES;
}

/* Removes deleted transitions, and then whatever cannot be reached. */
static void sweep(struct work *work, enum law credited) {
  EACH_SOURCE (source, work->graph) {
    transition_vec *moves = work_moves(work, source);
    size_t kept = 0;
    VEC_EACH (move, moves) {
      if (!move_is_gone(move)) moves->items[kept++] = *move;
    }
    moves->count = kept;
  }
  size_t count = work->graph->states.count;
  graph_tidy(work->graph);
  if (count > work->graph->states.count)
    account_note(work->reduction->account, credited, nullptr, count - work->graph->states.count);
}

/* `settled` has a bit for each entry that has found nothing to do in the graph as it is now. */
static bool run_stage(struct work *work, enum stage stage, unsigned *settled) {
  bool changed = false;
  for (unsigned i = 0; i < COUNT_OF(entries); i++) {
    const struct entry *entry = &entries[i];
    if (entry->stage != stage || (*settled >> i & 1) || !is_in_scope(work, entry->scope)) continue;
    *settled |= 1U << i;
    effort_spend(10 * graph_transition_count(work->graph));
    if (entry->apply(work)) {
      sweep(work, entry->credited);
      changed = true;
      /* The same graph would give the same conjectures again. */
      *settled = stage == STAGE_INVARIANTS ? 1U << i : 0;
    }
    arena_clear(work->arena);
    arena_clear(work->scratch);
  }
  return changed;
}

void graph_reduce(struct graph *graph, const struct reduction *reduction) {
  struct arena *own = arena_new(graph->arena);
  struct work work = {
      .graph = graph,
      .reduction = reduction,
      .arena = arena_new(own),
      .scratch = arena_new(own),
      .asked = {.arena = own},
      .questions_left = reduction->is_part ? QUESTIONS_FOR_PART : QUESTIONS_FOR_WHOLE,
      .steps_left = LEAST_STEPS + STEPS_PER_TRANSITION * graph_transition_count(graph)};
  sweep(&work, LAW_DROP);
  unsigned settled = 0;
  unsigned rounds = 0;
  for (enum stage stage = STAGE_CHEAP; stage < STAGE_TOTAL && rounds < MOST_ROUNDS;) {
    bool changed = run_stage(&work, stage, &settled);
    rounds += changed;
    stage = changed ? STAGE_CHEAP : stage + 1;
  }
  arena_free(own);
}
