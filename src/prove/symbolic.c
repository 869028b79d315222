/* The symbolic engine. It looks at a claim in several views, each a graph with alarms. In rounds of
 * growing effort it tries on each to rule the alarms out and to find a run that sets one off. */
#include "base/effort.h"
#include "check/inquiry.h"
#include "data/error.h"
#include "explore/sample.h"
#include "prove/claim_graph.h"
#include "prove/explicit.h"
#include "prove/horn.h"
#include "prove/proof_text.h"
#include "prove/pursuit.h"
#include "prove/relations.h"
#include "prove/unfolding.h"

#include <glib.h>

enum {
  FIRST_ROUND = 16 * 1000,
  GROWTH = 3,
  LAST_OPEN_ENDED_ROUND = 4 * 1000 * 1000,
  MOST_UNFINISHED_STATES_FOR_HORN = 40,
  TASKS_IN_A_ROUND = 4,
  FIRST_SHAPES = 16,
  MOST_SHAPES = 2000,
  CONFIRMATION_EFFORT = 500,
  MOST_FALSE_ALARMS = 40,
  LEAST_CONFIRMING = 100 * 1000,
};

enum view_kind {
  VIEW_PLAIN,    /* every variable stays one */
  VIEW_IN_STEP,  /* the same, for a specification that has the process's internal steps */
  VIEW_UNFOLDED, /* known values and lengths are part of the state */
  VIEW_TOTAL
};

enum task {
  TASK_BUILD,
  TASK_GUESS,
  TASK_RANK,
  TASK_RELATE,
  TASK_PURSUE,
  TASK_COMPARE,
  TASK_HORN,
  TASK_TOTAL
};

struct view {
  enum view_kind kind;
  struct arena *arena;
  struct graph *graph;
  size_t most_shapes;
  bool is_exact;
  bool is_tried[TASK_TOTAL];
  bool is_done[TASK_TOTAL]; /* more effort would not help it */
  struct ranking ranking;
  unsigned false_alarms;
};

struct prover_state {
  struct turn *turn;
  struct answer *answer;
  struct oracle oracle;
  uint64_t effort; /* of the round */
  struct graph *process, *specification;
  struct view views[VIEW_TOTAL], *view;
  enum task task;
  struct arena *scratch; /* of that task */
  struct map tried;      /* the runs that were not confirmed */
  const char *obstacle;  /* why one was not, or a task failed */
};

static const struct claim *claim_of(const struct prover_state *state) {
  return &state->turn->question->claim;
}

static bool is_decided(const struct prover_state *state) {
  return state->answer->result.verdict != VERDICT_UNKNOWN;
}

static bool forbids_divergence(const struct claim *claim) {
  return claim->kind == CLAIM_DIVERGENCE_FREE || claim->formula ||
         (claim->kind < CLAIM_INVARIANT && claim_counts_divergence(claim));
}

static void build_graphs(void *data) {
  struct prover_state *state = data;
  const struct claim *claim = claim_of(state);
  struct arena *keep = state->turn->keep;
  if (claim->kind == CLAIM_REFINES && !state->specification)
    state->specification = graph_copy(keep, graph_of_specification(state->scratch, state->turn));
  state->process =
      graph_copy(state->views[VIEW_PLAIN].arena, graph_of_claim(state->scratch, state->turn));
}

static bool has_graphs(struct prover_state *state) {
  enum { GRAPH_UNITS_PER_EFFORT = EFFORT_MILLISECOND / 1000 };
  if (state->process) return true;
  uint64_t effort = state->effort * GRAPH_UNITS_PER_EFFORT;
  struct failure failure;
  if (effort_try(&effort, build_graphs, state, &failure) == EFFORT_FAILED) failure_raise(&failure);
  arena_clear(state->scratch);
  return state->process;
}

static void give_up_view(struct view *view) {
  for (enum task task = 0; task < TASK_TOTAL; task++) view->is_done[task] = true;
}

static void induce_plainly(struct prover_state *state, struct graph *graph,
                           struct guesses guesses) {
  guess_plainly(&guesses, graph, &state->oracle);
  induce(graph, &guesses, &state->oracle);
  graph_tidy(graph);
}

/* Keeping in step does not visit all of the specification, so it would miss a fault there. */
static bool may_keep_in_step(struct prover_state *state) {
  struct graph *graph = state->specification;
  if (graph_first_alarm(graph)) induce_plainly(state, graph, guesses_new(state->scratch, graph));
  return !graph_first_alarm(graph);
}

static void build(struct prover_state *state) {
  struct view *view = state->view;
  if (view->kind == VIEW_PLAIN && !state->specification) {
    view->graph = state->process;
    view->is_exact = !graph_has_data(view->graph);
    return;
  }
  if (view->kind == VIEW_IN_STEP && !may_keep_in_step(state)) {
    give_up_view(view);
    return;
  }
  const struct claim *claim = claim_of(state);
  struct specification specification = {.graph = state->specification,
                                        .has_failures = claim->model != MODEL_T,
                                        .has_divergences = claim_counts_divergence(claim),
                                        .keeps_in_step = view->kind == VIEW_IN_STEP};
  struct unfolding_request request = {state->process,
                                      state->specification ? &specification : nullptr,
                                      view->most_shapes, most_symbolic_states()};
  struct unfolded unfolded = graph_unfold(state->scratch, &request, &state->oracle);
  view->graph = graph_copy(view->arena, unfolded.graph);
  view->is_exact = unfolded.is_exact;
}

static void strengthen(struct prover_state *state, enum task task) {
  struct view *view = state->view;
  if (task != TASK_GUESS && !graph_first_alarm(view->graph) && !view->ranking.may_diverge) return;
  struct guesses guesses = guesses_new(state->scratch, view->graph);
  if (task == TASK_RELATE || task == TASK_COMPARE)
    guess_relations(&guesses, view->graph, task == TASK_COMPARE, &state->oracle);
  if (task == TASK_HORN && graph_first_alarm(view->graph))
    guess_by_horn_clauses(&guesses, view->graph, &state->oracle);
  if (task != TASK_GUESS && guesses.known.count == 0) return;
  /* An invariant that was hard to find is worth checking. */
  if (task == TASK_HORN) state->oracle.effort += state->effort;
  induce_plainly(state, view->graph, guesses);
  view->ranking = (struct ranking){};
  view->is_done[TASK_RANK] = false;
}

static void rank(struct prover_state *state) {
  struct view *view = state->view;
  if (view->kind != VIEW_IN_STEP && forbids_divergence(claim_of(state)))
    view->ranking = ranking_find(view->arena, view->graph, &state->oracle);
  if (view->ranking.may_diverge) view->is_done[TASK_PURSUE] = false;
}

static bool confirm(void *data, term_vec values, term_vec trace) {
  struct prover_state *state = data;
  const struct turn *turn = state->turn;
  term instance = term_make(TERM_TUPLE, 0, values.count, values.items);
  term events = term_make(TERM_TUPLE, 0, trace.count, trace.items);
  if (map_get2(&state->tried, instance, events)) return false;
  oracle_spend(&state->oracle, CONFIRMATION_EFFORT);
  struct answer answer = *state->answer;
  /* The trace does not show what a hidden input takes, and a formula's search ignores it. */
  struct arena *favour = arena_new(state->scratch);
  samples_favour(favour, term_tuple(2, (term[]){instance, events}));
  search_instance(turn, values.items, &trace, MAX(state->effort, LEAST_CONFIRMING), &answer);
  arena_free(favour);
  if (answer.result.verdict != VERDICT_UNKNOWN) {
    *state->answer = answer;
    return true;
  }
  oracle_spend(&state->oracle,
               answer.result.out_of_states ? UINT64_MAX : answer.result.counts.states);
  map_put2(&state->tried, instance, events, events);
  if (!state->obstacle)
    state->obstacle =
        arena_format(turn->keep, "a run of %zu event%s was not confirmed: %s", trace.count,
                     plural(trace.count), answer.result.reason->cause.message);
  return ++state->view->false_alarms == MOST_FALSE_ALARMS;
}

static void perform(void *data) {
  struct prover_state *state = data;
  struct view *view = state->view;
  struct quarry quarry = {state->turn->question, view->graph, view->ranking.may_diverge, confirm,
                          state};
  switch (state->task) {
  case TASK_BUILD: build(state); break;
  case TASK_RANK: rank(state); break;
  case TASK_PURSUE: pursue(state->scratch, &quarry, &state->oracle); break;
  default: strengthen(state, state->task); break;
  }
}

static void conclude(struct prover_state *state) {
  const struct view *view = state->view;
  const struct turn *turn = state->turn;
  const char *what = state->specification       ? "the joint graph"
                     : view->kind == VIEW_PLAIN ? "the symbolic graph"
                                                : "the unfolded graph";
  state->answer->proof =
      proof_text(turn->arena, what, view->graph, &view->ranking, turn->options->explain);
  state->answer->result =
      (struct check_result){.verdict = VERDICT_PASS,
                            .counts = {.states = view->graph->states.count,
                                       .transitions = graph_transition_count(view->graph)}};
}

/* The last tasks may go on for ever, but what succeeds mostly does so early. */
static bool is_hopeless(const struct prover_state *state, enum task task) {
  const struct view *view = state->view;
  const struct graph *plain = state->views[VIEW_PLAIN].graph;
  if (task < TASK_PURSUE) return false;
  if (view->is_tried[task] && state->effort > LAST_OPEN_ENDED_ROUND) return true;
  /* It would spend seconds on showing that the edge of a large graph cannot be reached. */
  if (task == TASK_HORN && view->graph->states.count > MOST_UNFINISHED_STATES_FOR_HORN &&
      graph_first_of_kind(view->graph, STATE_FRONTIER))
    return true;
  if (task != TASK_PURSUE)
    return view->kind == VIEW_UNFOLDED &&
           (task == TASK_COMPARE || view->most_shapes > FIRST_SHAPES);
  /* A pursuit knows all values anyway, so unfolding helps only where the plain view ends. */
  return view->kind == VIEW_IN_STEP ||
         (view->kind == VIEW_UNFOLDED && plain && !graph_first_of_kind(plain, STATE_FRONTIER));
}

static void attempt(struct prover_state *state, enum task task) {
  struct view *view = state->view;
  if (view->graph && is_hopeless(state, task)) view->is_done[task] = true;
  if (is_decided(state) || view->is_done[task] || (task != TASK_BUILD && !view->graph)) return;
  state->task = task;
  struct failure failure;
  bool is_essential =
      view->kind == VIEW_PLAIN && (task <= TASK_RANK || (task == TASK_PURSUE && view->is_exact));
  bool has_finished =
      oracle_try(&state->oracle, state->effort / (is_essential ? 1 : TASKS_IN_A_ROUND), perform,
                 state, &failure);
  arena_clear(state->scratch);
  if (!has_finished && !state->oracle.is_spent) {
    state->obstacle = arena_format(state->turn->keep, "%s", failure.cause.message);
    view->is_done[task] = true;
    view->most_shapes = MOST_SHAPES;
    if (task == TASK_BUILD || task == TASK_RANK) give_up_view(view);
    return;
  }
  view->is_tried[task] = true;
  view->is_done[task] = has_finished;
  if (!is_decided(state) && view->graph && view->is_done[TASK_RANK] && !view->ranking.may_diverge &&
      !graph_first_alarm(view->graph))
    conclude(state);
}

static bool is_exhausted(const struct view *view) {
  for (enum task task = 0; task < TASK_TOTAL; task++)
    if (!view->is_done[task]) return false;
  return true;
}

static bool is_of_use(const struct prover_state *state, const struct view *view) {
  const struct graph *specification = state->specification;
  const struct view *plain = &state->views[VIEW_PLAIN];
  if (view->kind == VIEW_UNFOLDED) return !plain->is_exact || specification;
  return view->kind == VIEW_PLAIN || (specification && graph_has_taus_or_guards(specification));
}

/* Unfolding further may make exact what has been left to invariants that were not found. */
static void unfold_further(struct view *view) {
  if (!view->graph || view->is_exact || view->most_shapes >= MOST_SHAPES) return;
  arena_clear(view->arena);
  *view = (struct view){view->kind, view->arena, .most_shapes = view->most_shapes * GROWTH};
}

/* Returns whether another round may help. */
static bool play_round(struct prover_state *state) {
  if (!has_graphs(state)) return true;
  for (state->view = state->views; state->view < state->views + VIEW_TOTAL; state->view++) {
    if (!is_of_use(state, state->view)) give_up_view(state->view);
    for (enum task task = 0; task < TASK_COMPARE; task++) {
      attempt(state, task);
      if (task == TASK_RELATE) attempt(state, TASK_RANK);
    }
  }
  bool may_help = false;
  for (state->view = state->views; state->view < state->views + VIEW_TOTAL; state->view++) {
    attempt(state, TASK_COMPARE);
    attempt(state, TASK_HORN);
    attempt(state, TASK_RANK);
    if (state->view->kind == VIEW_UNFOLDED && state->view->is_done[TASK_GUESS])
      unfold_further(state->view);
    may_help |= !is_exhausted(state->view);
  }
  return may_help;
}

static const char *shortfall(const struct prover_state *state) {
  const struct view *view = &state->views[VIEW_PLAIN];
  if (!view->graph) return "the graph is too large to build";
  const struct state *alarm = graph_first_alarm(view->graph);
  if (alarm && alarm->kind == STATE_FRONTIER) return error_message(alarm->error);
  if (!alarm) return "no measure was found that its internal steps lower, and no cycle of them";
  if (alarm->error == violation_error())
    return "no invariant was found that proves the claim, and no run that breaks it";
  struct span span = error_span(alarm->error);
  const char *where =
      span.source ? arena_format(state->scratch, " at line %u", span_line(span)) : "";
  return arena_format(state->scratch, "an error%s was neither ruled out nor reached (%s)", where,
                      error_message(alarm->error));
}

static struct prover_state *state_new(struct arena *keep) {
  struct prover_state *state = ARENA_NEW(keep, struct prover_state);
  *state = (struct prover_state){
      .oracle.arena = keep, .effort = FIRST_ROUND, .scratch = arena_new(keep), .tried.arena = keep};
  for (enum view_kind kind = 0; kind < VIEW_TOTAL; kind++)
    state->views[kind] = (struct view){kind, arena_new(keep),
                                       .most_shapes = kind == VIEW_UNFOLDED ? FIRST_SHAPES : 1};
  return state;
}

static void decide(struct turn *turn, struct answer *answer) {
  if (!turn->memory) turn->memory = state_new(turn->keep);
  struct prover_state *state = turn->memory;
  state->turn = turn;
  state->answer = answer;
  bool may_help = true;
  for (; may_help && !is_decided(state) && state->effort <= turn->effort; state->effort *= GROWTH)
    may_help = play_round(state);
  if (is_decided(state)) return;
  (may_help ? turn_run_out : turn_give_up)(turn, answer, "%s%s%s", shortfall(state),
                                           state->obstacle ? "; " : "",
                                           state->obstacle ? state->obstacle : "");
}

static const char *objection(const struct question *question) {
  const struct claim *claim = &question->claim;
  if (claim->kind != CLAIM_DEADLOCK_FREE && claim->kind != CLAIM_DIVERGENCE_FREE &&
      claim->kind != CLAIM_INVARIANT && claim->kind != CLAIM_REFINES && !claim->pattern &&
      !claim->formula)
    return "it decides only deadlock, divergence, invariants, refinement, patterns and formulas";
  return claim->model > MODEL_FD ? "it knows only the models T, F and FD" : nullptr;
}

const struct prover symbolic_prover = {objection, decide};
