/* Building the graph that a request asks for, and saying what came of it. */
#include "api/view.h"

#include "api/reduced.h"
#include "api/verdict.h"
#include "base/effort.h"
#include "data/error.h"
#include "explore/concrete.h"
#include "graph/traces.h"
#include "reduce/machine.h"

#include <glib.h>

enum {
  MOST_WARNINGS = 10,
  MILLISECONDS_TO_REDUCE_A_START = 500,
  MOST_STATES_FOR_TRACES = 20 * 1000 * 1000,
};

/* Ignores case, and takes a hyphen or an underscore for a space. */
static unsigned bit_of_named_law(struct arena *arena, const char *name) {
  if (!name || !*name) return 0;
  const char *words = g_strdelimit(arena_format(arena, "%s", name), "-_", ' ');
  for (unsigned law = 0; law < LAW_TOTAL; law++)
    if (g_ascii_strcasecmp(words, law_name(law)) == 0) return 1U << law;
  fail(FAILURE_INPUT, (struct span){}, "there is no law '%s' to weaken", name);
}

struct attempt {
  struct arena *arena;
  term process;
  struct graph_request symbolic;
  struct concrete_request concrete;
  struct graph *graph;
};

static void attempt_symbolic(void *data) {
  struct attempt *attempt = data;
  attempt->graph = graph_of_process(attempt->arena, attempt->process, &attempt->symbolic);
}

static void attempt_concrete(void *data) {
  struct attempt *attempt = data;
  attempt->graph = concrete_graph(attempt->arena, attempt->process, &attempt->concrete);
}

static bool succeeds(void (*work)(void *), struct attempt *attempt) {
  struct failure failure;
  if (failure_try(work, attempt, &failure)) return true;
  arena_clear(attempt->arena);
  return false;
}

/* Reducing may take the whole of a subsystem, and the first few steps should not wait for that. */
static struct graph *build_start(struct job *job, term process,
                                 const struct graph_request *request) {
  struct attempt attempt = {
      .arena = arena_new(job->arena), .process = process, .symbolic = *request};
  uint64_t effort = MILLISECONDS_TO_REDUCE_A_START * EFFORT_MILLISECOND;
  struct failure failure;
  if (effort_try(&effort, attempt_symbolic, &attempt, &failure) == EFFORT_FINISHED) {
    if (request->reduction.account) account_print(&job->summary, request->reduction.account);
    return attempt.graph;
  }
  arena_clear(attempt.arena);
  attempt.symbolic.reduction = (struct reduction){.fidelity = KEEP_EVERYTHING};
  attempt_symbolic(&attempt);
  text_add(&job->summary, "These steps are not reduced: that would take much longer.\n");
  return attempt.graph;
}

static struct graph *build_symbolic(struct job *job, const struct symcsp_view *view,
                                    const struct subject *subject) {
  struct graph_request request = {
      .reduction = {.fidelity = view->no_reduce ? KEEP_EVERYTHING : KEEP_FAILURES,
                    .weakened = bit_of_named_law(job->arena, view->weaken),
                    .account = view->explain ? account_new(job->arena) : nullptr},
      .assumption = subject->assumption,
      .most_states = budget_max_states(DEFAULT_MOST_STATES),
      .depth = (uint32_t)MIN(view->depth, UINT32_MAX)};
  if (view->depth && !view->no_reduce) return build_start(job, subject->process, &request);
  /* A call does not show that its definition uses a symbolic constant. */
  bool only_symbolic = view->symbolic || subject->parameters.count > 0;
  return reduced_graph(job->arena, subject->process, &request, only_symbolic, &job->summary);
}

term view_shortcut(struct job *job, const struct subject *subject) {
  enum { MOST_STATES = 2000 };
  struct attempt attempt = {.arena = arena_new(job->arena),
                            .process = subject->process,
                            .symbolic = {.reduction.is_part = true,
                                         .assumption = subject->assumption,
                                         .most_states = MOST_STATES}};
  term process = nullptr;
  if (succeeds(attempt_symbolic, &attempt))
    process = graph_machine_start(graph_machine_new(attempt.graph, &(term_vec){}), attempt.arena,
                                  nullptr);
  arena_free(attempt.arena);
  return process;
}

static void refuse_for_values(const struct symcsp_view *view, const struct subject *subject,
                              const char *option) {
  if (subject->parameters.count > 0)
    fail(FAILURE_INPUT, subject->parameters.items[0]->span, "%s needs a value for '%s'", option,
         subject->parameters.items[0]->name);
  if (view->explain)
    fail(FAILURE_INPUT, (struct span){}, "--explain cannot be used with %s", option);
}

static struct concrete_request search_for(struct job *job, const struct symcsp_view *view,
                                          bool bare) {
  return (struct concrete_request){
      .search =
          job_prove_options(job, &(struct symcsp_checking){.no_reduce = view->no_reduce}).search,
      .minimise = view->minimise,
      .bare = bare};
}

static struct graph *build_concrete(struct job *job, const struct symcsp_view *view,
                                    const struct subject *subject, bool bare) {
  refuse_for_values(view, subject, view->minimise ? "--minimise" : "--concrete");
  struct concrete_request request = search_for(job, view, bare);
  return concrete_graph(job->arena, subject->process, &request);
}

/* A short search comes first. A system that is too large or infinite for it may reduce to a small
 * graph, and if not the search goes to the limit. */
static struct graph *build_traces(struct job *job, const struct symcsp_view *view,
                                  const struct subject *subject) {
  refuse_for_values(view, subject, "--view traces");
  struct attempt attempt = {.arena = arena_new(job->arena),
                            .process = subject->process,
                            .concrete = search_for(job, view, true)};
  uint64_t most_states = budget_max_states(DEFAULT_MOST_STATES);
  attempt.concrete.minimise = true;
  attempt.concrete.search.most_states = most_states;
  if (!succeeds(attempt_concrete, &attempt)) {
    term shortcut = view->no_reduce ? nullptr : view_shortcut(job, subject);
    if (shortcut) attempt.process = shortcut;
    attempt.concrete.search.most_states = budget_max_states(MOST_STATES_FOR_TRACES);
    attempt_concrete(&attempt);
  }
  struct graph *graph = graph_of_traces(job->arena, attempt.graph, most_states);
  arena_free(attempt.arena);
  return graph;
}

/* It has one initial state, and is numbered breadth first. */
static void cut_at_depth(struct graph *graph, uint64_t depth) {
  size_t inner = 0, reached = 1;
  for (; depth > 0 && inner < reached; depth--)
    for (size_t level_end = reached; inner < level_end; inner++)
      VEC_EACH (move, &graph->states.items[inner].transitions)
        reached = MAX(reached, (size_t)move->to + 1);
  graph->states.count = reached;
  for (size_t i = inner; i < reached; i++) {
    struct state *state = &graph->states.items[i];
    if (state->transitions.count > 0) state->kind = STATE_FRONTIER;
    state->transitions.count = 0;
  }
}

struct graph *view_build(struct job *job, const struct symcsp_view *view,
                         const struct subject *subject, bool bare) {
  if (!subject->keeps_only_traces && !view->concrete && !view->minimise)
    return build_symbolic(job, view, subject);
  struct graph *graph = subject->keeps_only_traces ? build_traces(job, view, subject)
                                                   : build_concrete(job, view, subject, bare);
  if (view->depth) cut_at_depth(graph, view->depth);
  return graph;
}

static void follow_unguarded(struct arena *arena, const transition_vec *transitions, bool *seen,
                             number_vec *queue) {
  VEC_EACH (transition, transitions) {
    const struct label *label = &transition->label;
    if (seen[transition->to] || label->guard != TERM_TRUE || label_enabled(label) != TERM_TRUE)
      continue;
    seen[transition->to] = true;
    VEC_PUSH(arena, queue, transition->to);
  }
}

static void raise_certain_error(struct arena *arena, const struct graph *graph) {
  bool *seen = ARENA_ARRAY(arena, bool, graph->states.count);
  number_vec queue = {};
  follow_unguarded(arena, &graph->initial, seen, &queue);
  for (size_t i = 0; i < queue.count; i++) {
    const struct state *state = &graph->states.items[queue.items[i]];
    if (state->kind == STATE_ERROR) error_raise(state->error);
    follow_unguarded(arena, &state->transitions, seen, &queue);
  }
}

static void report_errors(struct job *job, const struct graph *graph) {
  size_t count = 0;
  for (size_t i = 0; i < graph->states.count; i++) {
    const struct state *state = &graph->states.items[i];
    if (state->kind != STATE_ERROR) continue;
    if (count == 0) raise_certain_error(job->arena, graph);
    if (++count <= MOST_WARNINGS)
      diag_warning(&job->diag, error_span(state->error),
                   "%s; this lies behind a guard, and is state %zu of the graph",
                   error_message(state->error), i);
  }
  if (count > MOST_WARNINGS)
    diag_note(&job->diag, (struct span){}, "the graph has %zu error states in all", count);
}

static void summarise(struct text *out, const struct subject *subject, const struct graph *graph) {
  size_t states = graph->states.count;
  size_t transitions = graph_transition_count(graph);
  text_format(out, "%s: %zu state%s, %zu transition%s", subject->text, states, plural(states),
              transitions, plural(transitions));
  if (subject->keeps_only_traces) text_add(out, "; only its traces are kept");
  if (subject->parameters.count > 0)
    text_format(out, "; parameter%s:", plural(subject->parameters.count));
  for (size_t i = 0; i < subject->parameters.count; i++)
    text_format(out, "%s %s", i ? "," : "", subject->parameters.items[i]->name);
  text_add(out, "\n");
}

struct graph *view_graph(struct job *job, const struct symcsp_view *view,
                         const struct subject *subject, bool bare) {
  struct graph *graph = view_build(job, view, subject, bare);
  report_errors(job, graph);
  summarise(&job->summary, subject, graph);
  return graph;
}
