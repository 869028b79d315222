#include "reduce/smallest.h"

/* A second way may build this many states, and so many times those of the first. */
enum { SECOND_WAY_STATES = 5000, SECOND_WAY_FACTOR = 2 };
/* A result this small has too little to gain if its product had so many states times parts. */
enum { TINY_STATES = 4, DEAR_PRODUCT = 100000 };

struct contest {
  struct arena *parent;
  const struct assembly *assembly;
  struct product_options options;
  struct graph *best;
  size_t states_built, transitions_built; /* by the first way that finished */
  uint64_t work;
};

static bool is_smaller(const struct graph *graph, const struct graph *other) {
  if (graph->states.count != other->states.count) return graph->states.count < other->states.count;
  return graph_transition_count(graph) < graph_transition_count(other);
}

static struct graph *build(struct contest *contest, const struct product_options *options) {
  struct graph *graph = confluent_product(contest->parent, contest->assembly, options);
  contest->work += graph ? graph->states.count : options->most_states;
  return graph;
}

static void try_first(struct contest *contest) {
  struct graph *graph = contest->best = build(contest, &contest->options);
  if (!graph) return;
  contest->states_built = graph->states.count;
  contest->transitions_built = graph_transition_count(graph);
  graph_reduce(graph, contest->options.reduction);
}

/* The account has the first way's removals already, so it gets only the further saving. */
static void try_second(struct contest *contest, struct product_options options) {
  struct reduction unaccounted = *options.reduction;
  unaccounted.account = nullptr;
  options.reduction = &unaccounted;
  uint64_t allowance = SECOND_WAY_STATES + SECOND_WAY_FACTOR * contest->states_built;
  if (allowance < options.most_states) options.most_states = allowance;
  struct graph *graph = build(contest, &options);
  if (!graph) return;
  if (graph->states.count != contest->states_built ||
      graph_transition_count(graph) != contest->transitions_built) {
    graph_reduce(graph, &unaccounted);
  }
  if (!is_smaller(graph, contest->best)) {
    arena_free(graph->arena);
    return;
  }
  account_note(contest->options.reduction->account, LAW_MERGE, nullptr,
               contest->best->states.count - graph->states.count);
  arena_free(contest->best->arena);
  contest->best = graph;
}

static bool has_variables(const struct graph *graph) {
  VEC_EACH (state, &graph->states) {
    if (state->variable_count != 0) return true;
  }
  return false;
}

static bool some_part_has_variables(const struct assembly *assembly) {
  VEC_EACH (part, &assembly->parts) {
    if (has_variables((*part)->graph)) return true;
  }
  return false;
}

/* Known values prune the product, and let Merge see what no solver would. Choices that go first
 * mostly save states, but can tell apart two that were bisimilar. */
static void try_other_ways(struct contest *contest) {
  if (!contest->best && some_part_has_variables(contest->assembly)) {
    contest->options.spells_out = true;
    try_first(contest);
  }
  if (!contest->best || !graph_has_taus_or_guards(contest->best)) return;
  if (contest->best->states.count <= TINY_STATES &&
      contest->states_built * contest->assembly->parts.count > DEAR_PRODUCT)
    return;
  struct product_options options = contest->options;
  if (!options.spells_out && has_variables(contest->best)) {
    const struct graph *symbolic = contest->best;
    options.spells_out = true;
    try_second(contest, options);
    options.spells_out = contest->best != symbolic;
  }
  if (options.hastens_choices) {
    options.hastens_choices = false;
    try_second(contest, options);
  }
}

struct graph *smallest_product(struct arena *parent, const struct assembly *assembly,
                               const struct product_options *options, uint64_t *work) {
  struct contest contest = {.parent = parent, .assembly = assembly, .options = *options};
  try_first(&contest);
  if (options->depth == 0) try_other_ways(&contest);
  *work += contest.work;
  return contest.best;
}
