#include "prove/assurance.h"

#include "data/logic.h"
#include "data/solver.h"
#include "prove/horn.h"
#include "prove/ranking.h"
#include "prove/relations.h"

enum {
  EFFORT = 100 * 1000,
  HORN_EFFORT = 50 * 1000,
  MOST_HORN_QUERIES = 4,
  /* In all the queries that run out. The solver's steps take longer the more clauses it has. */
  MOST_WASTED_CLAUSES = 50,
};

struct task {
  struct arena *arena;
  struct oracle oracle;
  const struct graph *original;
  struct graph *graph; /* a copy, whose alarms are the ways to be stuck */
  uint32_t suspect;
  struct ranking ranking;
};

/* Doing without the proof is always right. */
static bool succeeds(struct task *task, uint64_t effort, void (*work)(void *)) {
  struct failure failure;
  return oracle_try(&task->oracle, effort, work, task, &failure);
}

static const struct transition *alarm_of(const struct graph *graph, uint32_t state) {
  VEC_EACH (move, &graph->states.items[state].transitions)
    if (state_is_alarm(&graph->states.items[move->to])) return move;
  return nullptr;
}

static void guess_cheaply(void *data) {
  struct task *task = data;
  struct guesses guesses = guesses_new(task->arena, task->graph);
  guess_plainly(&guesses, task->graph, &task->oracle);
  guess_relations(&guesses, task->graph, false, &task->oracle);
  induce(task->graph, &guesses, &task->oracle);
}

static void guess_for_suspect(void *data) {
  struct task *task = data;
  struct graph *alone = graph_copy(task->arena, task->graph);
  for (uint32_t state = 0; state < alone->states.count; state++)
    if (state != task->suspect && alarm_of(alone, state))
      alone->states.items[state].transitions.count--;
  struct guesses guesses = guesses_new(task->arena, alone);
  guess_by_horn_clauses(&guesses, alone, &task->oracle);
  task->oracle.effort += HORN_EFFORT;
  if (guesses.known.count > 0) induce(task->graph, &guesses, &task->oracle);
}

/* Z3 is not worth starting for a state that can be stuck from the start, or under no condition. */
static bool is_suspect(const struct graph *graph, uint32_t state) {
  const struct transition *alarm = alarm_of(graph, state);
  if (!alarm || !term_has(alarm->label.guard, TERM_HAS_VARIABLE)) return false;
  VEC_EACH (arrow, &graph->initial) {
    struct passage start = {GRAPH_START, arrow};
    if (arrow->to == state &&
        !solver_refutes(
            logic_and(passage_given(graph, start), passage_pull(graph, start, alarm->label.guard))))
      return false;
  }
  return true;
}

static void rule_out_alarms(struct task *task) {
  if (!succeeds(task, EFFORT, guess_cheaply)) return;
  size_t queries = 0, wasted = 0;
  for (; task->suspect < task->graph->states.count; task->suspect++) {
    if (!is_suspect(task->graph, task->suspect)) continue;
    if (!succeeds(task, HORN_EFFORT, guess_for_suspect))
      wasted += graph_transition_count(task->graph);
    if (++queries == MOST_HORN_QUERIES || wasted > MOST_WASTED_CLAUSES) return;
  }
}

void graph_prove_unstuck(struct graph *graph) {
  if (!graph_has_data(graph) || graph_first_of_kind(graph, STATE_FRONTIER)) return;
  struct arena *arena = arena_new(graph->arena);
  struct task task = {.arena = arena, .oracle.arena = arena, .graph = graph_copy(arena, graph)};
  VEC_EACH (state, &task.graph->states)
    if (state->kind == STATE_ERROR) state->kind = STATE_DONE;
  alarms_for_deadlock(task.graph);
  term *stuck = ARENA_ARRAY(arena, term, graph->states.count);
  for (uint32_t state = 0; state < graph->states.count; state++)
    if (alarm_of(task.graph, state)) stuck[state] = alarm_of(task.graph, state)->label.guard;
  if (graph_first_alarm(task.graph)) rule_out_alarms(&task);
  for (uint32_t number = 0; number < graph->states.count; number++) {
    struct state *state = &graph->states.items[number];
    if (stuck[number] && !alarm_of(task.graph, number))
      state->invariant = logic_and(state->invariant, logic_not(stuck[number]));
  }
  arena_free(arena);
}

static void rank(void *data) {
  struct task *task = data;
  task->ranking = ranking_find(task->arena, task->original, &task->oracle);
}

const bool *graph_endless_cycles(struct arena *arena, const struct graph *graph) {
  struct task task = {.arena = arena, .oracle.arena = arena, .original = graph};
  if (!graph_has_data(graph) || !succeeds(&task, EFFORT, rank))
    return graph_tau_cycles(arena, graph);
  const bool *may_diverge = task.ranking.may_diverge;
  return may_diverge ? may_diverge : ARENA_ARRAY(arena, bool, graph->states.count);
}
