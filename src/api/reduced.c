/* Either way may take a thousand times as long as the other, so they take turns. */
#include "api/reduced.h"

#include "base/effort.h"
#include "explore/concrete.h"
#include "process/network.h"

enum {
  /* Once there is a graph, the search for a better one gets this, and a share for each state. */
  SECOND_OPINION_MILLISECONDS = 20,
  SECOND_OPINION_MOST_MILLISECONDS = 1500,
  DESCRIPTION_MILLISECONDS = 150,
  /* What the symbolic way refuses at once, such as endless growth, seldom has a large graph. */
  AFTER_REFUSAL_MILLISECONDS = 700,
  /* A long chain of components takes its time, and only the symbolic way copes with it. */
  MILLISECONDS_PER_COMPONENT = 1,
  /* A graph with a few states less is no better if it has many more transitions. */
  MOST_TRANSITION_GROWTH = 3,
  /* A larger graph that has no internal step and no guard has little to gain. */
  MOST_PLAIN_STATES_DOUBTED = 20,
};

static const struct turn {
  uint64_t symbolic, concrete; /* in milliseconds */
} turns[] = {{300, 6000}, {20000, 20000}};

struct way {
  struct arena *arena;
  term process;
  const struct graph_request *request;
  bool is_bare;
  enum effort_outcome outcome;
  struct graph *graph;
  struct failure failure;
};

static void build_symbolic(void *data) {
  struct way *way = data;
  account_clear(way->request->reduction.account);
  way->graph = graph_of_process(way->arena, way->process, way->request);
}

static void build_concrete(void *data) {
  struct way *way = data;
  struct concrete_request request = {
      .search = {.threads = 1}, .minimise = true, .bare = way->is_bare};
  struct graph *graph = concrete_graph(way->arena, way->process, &request);
  if (graph->states.count > way->request->most_states)
    fail(FAILURE_LIMIT, (struct span){}, "the concrete graph has too many states");
  way->graph = graph;
}

static void take_turn(struct way *way, void (*build)(void *), uint64_t effort) {
  way->outcome = effort_try(&effort, build, way, &way->failure);
  if (way->outcome != EFFORT_FINISHED) arena_clear(way->arena);
}

static bool is_doubtful(const struct graph *graph) {
  if (!graph_has_data(graph)) return graph_has_taus_or_guards(graph);
  return graph->states.count <= MOST_PLAIN_STATES_DOUBTED || graph_has_taus_or_guards(graph);
}

static uint64_t second_opinion_effort(const struct graph *graph) {
  uint64_t milliseconds = SECOND_OPINION_MILLISECONDS + graph->states.count;
  if (milliseconds > SECOND_OPINION_MOST_MILLISECONDS)
    milliseconds = SECOND_OPINION_MOST_MILLISECONDS;
  return milliseconds * EFFORT_MILLISECOND;
}

static bool is_better(const struct graph *concrete, const struct graph *symbolic) {
  return !symbolic || (concrete->states.count < symbolic->states.count &&
                       graph_transition_count(concrete) <=
                           MOST_TRANSITION_GROWTH * graph_transition_count(symbolic));
}

static void race(struct way *symbolic, struct way *concrete) {
  uint64_t extra = MILLISECONDS_PER_COMPONENT * symbolic->request->network->components.count;
  concrete->outcome = EFFORT_RAN_OUT;
  for (size_t i = 0; i < COUNT_OF(turns) && concrete->outcome == EFFORT_RAN_OUT; i++) {
    take_turn(symbolic, build_symbolic, (turns[i].symbolic + extra) * EFFORT_MILLISECOND);
    if (symbolic->graph) {
      if (i == 0 && symbolic->graph->states.count > 1 && is_doubtful(symbolic->graph))
        take_turn(concrete, build_concrete, second_opinion_effort(symbolic->graph));
      return;
    }
    bool is_refused = i == 0 && symbolic->outcome == EFFORT_FAILED;
    take_turn(concrete, build_concrete,
              (is_refused ? AFTER_REFUSAL_MILLISECONDS : turns[i].concrete) * EFFORT_MILLISECOND);
    if (concrete->graph || symbolic->outcome == EFFORT_FAILED) return;
  }
  take_turn(symbolic, build_symbolic, EFFORT_UNBOUNDED);
}

static void reduce_concrete(const struct way *way) {
  struct reduction reduction = way->request->reduction;
  reduction.account = nullptr;
  graph_reduce(way->graph, &reduction);
}

/* Saying where the components stand needs a search that minimises none of them on the way. */
static struct graph *described(const struct way *bare) {
  struct way way = *bare;
  way.arena = arena_new(bare->arena);
  way.is_bare = false;
  take_turn(&way, build_concrete, DESCRIPTION_MILLISECONDS * EFFORT_MILLISECOND);
  if (way.outcome == EFFORT_FINISHED) reduce_concrete(&way);
  return way.graph;
}

static bool may_be_concrete(term process, const struct graph_request *request) {
  return !term_is_open(process) && request->depth == 0 && request->reduction.weakened == 0 &&
         request->reduction.fidelity == KEEP_FAILURES;
}

struct graph *reduced_graph(struct arena *parent, term process, const struct graph_request *request,
                            bool only_symbolic, struct text *summary) {
  struct graph_request split = *request;
  split.network = network_split(parent, process, false);
  struct way symbolic = {.arena = arena_new(parent), .process = process, .request = &split};
  struct way concrete = {
      .arena = arena_new(parent), .process = process, .request = request, .is_bare = true};
  if (!only_symbolic && may_be_concrete(process, request))
    race(&symbolic, &concrete);
  else
    build_symbolic(&symbolic);
  if (symbolic.graph && request->reduction.account)
    account_print(summary, request->reduction.account);
  if (concrete.graph) reduce_concrete(&concrete);
  if (concrete.graph && is_better(concrete.graph, symbolic.graph)) {
    text_format(summary, "This is the minimised concrete graph: the symbolic one is %s.\n",
                symbolic.graph ? "larger (--symbolic shows it)" : "much harder to build");
    return described(&concrete);
  }
  if (symbolic.graph) return symbolic.graph;
  bool has_real_error = symbolic.failure.kind == FAILURE_LIMIT &&
                        concrete.outcome == EFFORT_FAILED && concrete.failure.kind == FAILURE_INPUT;
  failure_raise(has_real_error ? &concrete.failure : &symbolic.failure);
}
