#include "prove/slice_loosen.h"

#include "data/set.h"
#include "graph/sequential.h"

enum { MOST_STATES = 200, GRAPH_EFFORT = 5000 };

struct building {
  struct arena *arena;
  term process;
  const struct graph *graph;
};

static void build(void *data) {
  struct building *job = data;
  struct sequential_options options = {
      .semantics = {.fidelity = KEEP_EVERYTHING, .shows_faults = true}, .most_states = MOST_STATES};
  job->graph = graph_of_component(job->arena, job->process, &options);
}

static bool may_fail(const struct graph *graph, transition_vec transitions, struct oracle *oracle) {
  VEC_EACH (transition, &transitions)
    if (graph->states.items[transition->to].kind == STATE_ERROR &&
        !oracle_refutes(oracle, label_enabled(&transition->label)))
      return true;
  return false;
}

term process_loosened(struct arena *scratch, term process, struct oracle *oracle) {
  oracle_spend(oracle, GRAPH_EFFORT);
  struct building job = {.arena = scratch, .process = process};
  struct failure failure;
  if (!failure_try(build, &job, &failure) || may_fail(job.graph, job.graph->initial, oracle))
    return nullptr;
  term_vec prefixes = {};
  bool may_terminate = false;
  VEC_EACH (state, &job.graph->states) {
    if (may_fail(job.graph, state->transitions, oracle)) return nullptr;
    may_terminate |= state->kind == STATE_DONE;
    VEC_EACH (transition, &state->transitions)
      if (event_is_visible(transition->label.event))
        VEC_PUSH(scratch, &prefixes, event_closed_prefix(transition->label.event));
  }
  term run = PROCESS_OF(PROCESS_RUN, set_productions(prefixes.count, prefixes.items));
  if (!may_terminate) return run;
  return PROCESS_OF(PROCESS_INTERRUPT, run, process_constant(PROCESS_SKIP), set_of(0, nullptr));
}
