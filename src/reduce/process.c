/* From a process to its reduced graph. */
#include "reduce/reduce.h"

#include "base/effort.h"
#include "data/dot.h"
#include "data/error.h"
#include "data/logic.h"
#include "data/set.h"
#include "data/solver.h"
#include "graph/sequential.h"
#include "reduce/compose.h"
#include "reduce/nesting.h"

#include <inttypes.h>

enum {
  DEEPEST_NESTING = 8,
  /* A network within a component is built whole, which must not hold up a bounded depth. */
  MOST_NESTED_STATES_WITH_DEPTH = 5000,
  NESTING_MILLISECONDS_WITH_DEPTH = 250,
};

/* Only the outermost job falls back on slower ways: in one that is nested they would multiply. */
struct job {
  struct graph_request request;
  unsigned level;
  uint64_t *nesting_effort; /* what is left for networks within components */
};

static struct graph *run_job(struct arena *parent, term process, const struct job *job);

struct nested_task {
  struct arena *arena;
  term process;
  struct job job;
  struct graph *graph;
};

static void run_nested(void *data) {
  struct nested_task *task = data;
  task->graph = run_job(task->arena, task->process, &task->job);
}

static void run_nested_briefly(struct nested_task *task) {
  struct graph_request *request = &task->job.request;
  request->depth = 0;
  if (request->most_states > MOST_NESTED_STATES_WITH_DEPTH)
    request->most_states = MOST_NESTED_STATES_WITH_DEPTH;
  struct failure failure;
  enum effort_outcome outcome = effort_try(task->job.nesting_effort, run_nested, task, &failure);
  if (outcome == EFFORT_FAILED) failure_raise(&failure);
  if (outcome == EFFORT_RAN_OUT)
    fail(FAILURE_LIMIT, process_span(task->process), "this network takes too long to build whole");
}

static struct graph *build_nested(void *data, struct arena *parent, term process,
                                  enum fidelity fidelity) {
  struct nested_task task = {parent, process, *(const struct job *)data, nullptr};
  if (++task.job.level > DEEPEST_NESTING) {
    fail(FAILURE_LIMIT, process_span(process), "networks are nested too deeply");
  }
  task.job.request.reduction.fidelity = fidelity;
  task.job.request.reduction.is_part = true;
  if (task.job.request.depth == 0)
    run_nested(&task);
  else
    run_nested_briefly(&task);
  return task.graph;
}

static struct sequential_options plain_options(const struct graph_request *request,
                                               const char *component) {
  return (struct sequential_options){.semantics = {.fidelity = request->reduction.fidelity,
                                                   .observes = request->observes,
                                                   .data = request->data,
                                                   .shows_faults = request->shows_faults},
                                     .component = component,
                                     .assumption = request->assumption,
                                     .most_states = request->most_states,
                                     .depth = request->depth};
}

/* Runs `work`. False if it fails in a way that another route may avoid. */
static bool attempt(void (*work)(void *), void *data, const struct job *job,
                    struct failure *failure) {
  if (failure_catch(work, data, failure)) return true;
  if (failure->kind == FAILURE_EXHAUSTED || job->level != 0) failure_raise(failure);
  return false;
}

struct component_task {
  struct arena *arena;
  term process;
  struct sequential_options options;
  struct nesting *nesting;
  struct graph *graph;
};

static void build_with_machines(void *data) {
  struct component_task *task = data;
  struct sequential_options options = task->options;
  options.semantics.replace = nesting_replace;
  options.semantics.data = task->nesting;
  do {
    if (task->graph) arena_free(task->graph->arena);
    task->graph = graph_of_component(task->arena, task->process, &options);
  } while (nesting_take_change(task->nesting));
}

static struct graph *build_component(struct arena *arena, const struct component *component,
                                     const struct job *job) {
  struct component_task task = {.arena = arena_new(arena),
                                .process = component->junction->process,
                                .options = plain_options(&job->request, component->name)};
  if (job->request.reduction.fidelity != KEEP_EVERYTHING && !job->request.observes) {
    task.nesting =
        nesting_new(task.arena, build_nested, ARENA_COPY(task.arena, struct job, job, 1));
    struct failure failure;
    if (attempt(build_with_machines, &task, job, &failure)) return task.graph;
    if (!nesting_was_used(task.nesting)) failure_raise(&failure);
    arena_clear(task.arena);
  }
  return graph_of_component(task.arena, task.process, &task.options);
}

static void reduce(struct graph *graph, const struct reduction *reduction) {
  if (reduction->fidelity != KEEP_EVERYTHING) graph_reduce(graph, reduction);
}

struct network_task {
  struct arena *arena;
  const struct job *job;
  const struct network *network;
  struct graph **graphs;
};

static bool keeps_types(const struct junction *junction) {
  if (!junction || !junction->kids[0]) return true;
  term process = junction->process, relation = term_last_kid(process);
  bool is_link = process_is(process, PROCESS_LINKED);
  bool relates = is_link || process_is(process, PROCESS_RENAME);
  for (size_t i = 0; relates && i + 1 < term_count(relation); i += 2) {
    if (dot_is_complete(term_kid(relation, i))) continue;
    term from = dot_extensions(term_kid(relation, i)),
         to = dot_extensions(term_kid(relation, i + 1));
    if (from != to && (is_link || set_subset(from, to) != TERM_TRUE)) return false;
  }
  return keeps_types(junction->kids[0]) && keeps_types(junction->kids[1]);
}

static void build_components(void *data) {
  struct network_task *task = data;
  /* Synchronisation rules show no faults, so the operational rules must take over. */
  if (task->job->request.shows_faults && !keeps_types(task->network->root))
    fail(FAILURE_LIMIT, (struct span){}, "a renaming may leave a channel's type");
  struct reduction as_part = task->job->request.reduction;
  as_part.is_part = true;
  for (size_t i = 0; i < task->network->components.count; i++) {
    task->graphs[i] = build_component(task->arena, &task->network->components.items[i], task->job);
    if (task->network->is_parallel) reduce(task->graphs[i], &as_part);
  }
}

static struct graph *compose(struct arena *parent, const struct network_task *task) {
  const struct graph_request *request = &task->job->request;
  struct assembly assembly =
      assembly_of_network(task->arena, task->network, task->graphs, request->assumption);
  struct product_options options = {.reduction = &request->reduction,
                                    .hastens_choices = request->reduction.fidelity == KEEP_FAILURES,
                                    .most_states = request->most_states,
                                    .depth = request->depth};
  struct graph *graph = graph_compose(parent, &assembly, &options);
  if (!graph)
    fail(FAILURE_LIMIT, (struct span){},
         "the graph of these %zu components has more than %" PRIu64 " states",
         task->network->components.count, request->most_states);
  return graph;
}

void graph_start_in_fault(struct graph *graph, term hazard, term process) {
  if (hazard == TERM_FALSE || solver_refutes(logic_and(graph->assumption, hazard))) return;
  struct transition arrow = {.label = {.guard = hazard, .event = EVENT_TAU},
                             .to = graph_error_state(graph, process_fault(process_span(process))),
                             .location = LOCATION_IDLE};
  graph_add_transition(graph, &graph->initial, &arrow);
}

static const struct network *network_of(struct arena *arena, term process, const struct job *job) {
  if (job->request.shows_faults) return network_split_watched(arena, process);
  if (job->level == 0 && job->request.network) return job->request.network;
  return network_split(arena, process, false);
}

static struct graph *run_job(struct arena *parent, term process, const struct job *job) {
  struct arena *arena = arena_new(parent);
  struct network_task task = {arena, job, network_of(arena, process, job), nullptr};
  task.graphs = ARENA_ARRAY(arena, struct graph *, task.network->components.count);
  struct graph *graph = nullptr;
  struct failure failure;
  if (attempt(build_components, &task, job, &failure)) {
    graph = compose(parent, &task);
    graph_start_in_fault(graph, task.network->hazard, process);
  } else {
    /* A component may need values, or bounds, that only its partners supply. Or a parameter
     * decides what the components are, and can be spelled out. */
    const struct junction *root = task.network->root;
    if (!root->kids[0] && !error_needed(root->process)) failure_raise(&failure);
    arena_clear(arena);
    struct sequential_options options = plain_options(&job->request, nullptr);
    graph = graph_of_component(parent, process, &options);
    reduce(graph, &job->request.reduction);
  }
  arena_free(arena);
  return graph;
}

struct graph *graph_of_process(struct arena *parent, term process,
                               const struct graph_request *request) {
  uint64_t nesting_effort = NESTING_MILLISECONDS_WITH_DEPTH * EFFORT_MILLISECOND;
  struct job job = {.request = *request, .nesting_effort = &nesting_effort};
  if (!job.request.assumption) job.request.assumption = TERM_TRUE;
  return run_job(parent, process, &job);
}
