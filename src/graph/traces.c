/* The subset construction, and then strong bisimulation, which on a deterministic graph is equality
 * of traces. */
#include "graph/traces.h"

#include "base/budget.h"
#include "base/map.h"
#include "graph/partition.h"
#include "graph/sort.h"

#include <inttypes.h>

struct determiniser {
  struct arena *arena;
  const struct graph *graph;
  term_vec events;   /* in order */
  struct map labels; /* from an event to its position, as a term */
  struct numbering subsets;
  bool *is_in;      /* all false between calls of `subset_from` */
  pair_vec members; /* of the subset being closed */
  edge_vec edges;
};

static void number_events(struct determiniser *work) {
  VEC_EACH (state, &work->graph->states) {
    VEC_EACH (move, &state->transitions) {
      term event = move->label.event;
      if (event == EVENT_TAU || !map_add(&work->labels, event)) continue;
      VEC_PUSH(work->arena, &work->events, event);
    }
  }
  term_sort(work->events.items, work->events.count);
  for (size_t i = 0; i < work->events.count; i++)
    map_put(&work->labels, work->events.items[i], term_small((int64_t)i));
}

static void add_member(struct determiniser *work, uint32_t state) {
  if (!work->is_in[state]) VEC_PUSH(work->arena, &work->members, state);
  work->is_in[state] = true;
}

/* Takes the members, with all that they reach by internal steps. */
static uint32_t close_subset(struct determiniser *work) {
  pair_vec *members = &work->members;
  for (size_t i = 0; i < members->count; i++) {
    VEC_EACH (move, &work->graph->states.items[members->items[i]].transitions)
      if (move->label.event == EVENT_TAU) add_member(work, move->to);
  }
  VEC_EACH (member, members) work->is_in[*member] = false;
  pairs_sort(work->arena, members);
  size_t bytes = members->count * sizeof *members->items;
  members->count = 0;
  return numbering_add(&work->subsets, members->items, bytes);
}

static void expand(struct determiniser *work, struct arena *scratch, uint32_t subset) {
  size_t bytes;
  const uint64_t *states = numbering_key(&work->subsets, subset, &bytes);
  pair_vec moves = {};
  for (size_t i = 0; i < bytes / sizeof *states; i++) {
    VEC_EACH (move, &work->graph->states.items[states[i]].transitions) {
      term label = map_get(&work->labels, move->label.event);
      if (label) VEC_PUSH(scratch, &moves, pair_of((uint32_t)term_small_value(label), move->to));
    }
  }
  pairs_sort(scratch, &moves);
  for (size_t i = 0; i < moves.count; i++) {
    uint32_t label = pair_high(moves.items[i]);
    add_member(work, pair_low(moves.items[i]));
    if (i + 1 == moves.count || pair_high(moves.items[i + 1]) != label)
      VEC_PUSH(work->arena, &work->edges, (struct edge){subset, label, close_subset(work)});
  }
}

/* Only a tick leads to the state after termination, so that one stays apart from a deadlock. */
static struct graph *minimise(struct arena *parent, const struct determiniser *work) {
  uint32_t count = (uint32_t)work->subsets.keys.count;
  uint32_t *kinds = ARENA_ARRAY(work->arena, uint32_t, count);
  VEC_EACH (edge, &work->edges)
    if (work->events.items[edge->label] == EVENT_TICK) kinds[edge->to] = STATE_DONE;
  struct partition_problem problem = {count, work->edges.items, work->edges.count, NO_LABEL, kinds};
  struct partition partition = partition_refine(work->arena, &problem);
  struct graph *graph = graph_new(parent);
  for (uint32_t block = 0; block < partition.block_count; block++)
    graph_add_state(graph, kinds[partition.bottom[block]], 0, nullptr);
  struct transition move = {.label = {.guard = TERM_TRUE, .event = EVENT_TAU}};
  graph_add_transition(graph, &graph->initial, &move);
  edge_vec edges = partition_quotient(work->arena, &problem, &partition);
  VEC_EACH (edge, &edges) {
    move.label.event = work->events.items[edge->label];
    move.to = edge->to;
    graph_add_transition(graph, &graph->states.items[edge->from].transitions, &move);
  }
  graph_tidy(graph);
  return graph;
}

struct graph *graph_of_traces(struct arena *parent, const struct graph *graph,
                              uint64_t most_states) {
  struct arena *arena = arena_new(parent);
  struct arena *scratch = arena_new(arena);
  struct determiniser work = {.arena = arena,
                              .graph = graph,
                              .labels.arena = arena,
                              .subsets.arena = arena,
                              .is_in = ARENA_ARRAY(arena, bool, graph->states.count)};
  number_events(&work);
  VEC_EACH (arrow, &graph->initial) add_member(&work, arrow->to);
  close_subset(&work);
  for (uint32_t subset = 0; subset < work.subsets.keys.count; subset++) {
    budget_poll();
    if (subset == most_states)
      fail(FAILURE_LIMIT, (struct span){},
           "the deterministic graph of the traces has more than %" PRIu64 " states", most_states);
    expand(&work, scratch, subset);
    arena_clear(scratch);
  }
  struct graph *smallest = minimise(parent, &work);
  arena_free(arena);
  return smallest;
}
