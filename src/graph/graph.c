#include "graph/graph.h"

#include "base/budget.h"
#include "base/map.h"

#include <string.h>

const struct standing *standing_pair(struct map *known, const struct standing *left,
                                     const struct standing *right) {
  struct standing *whole = map_get2(known, left, right);
  if (whole) return whole;
  const struct standing *parts[] = {left, right};
  whole = ARENA_NEW(term_store_arena(), struct standing);
  whole->count = COUNT_OF(parts);
  whole->parts = ARENA_COPY(term_store_arena(), const struct standing *, parts, whole->count);
  map_put2(known, left, right, whole);
  return whole;
}

struct graph *graph_new(struct arena *parent) {
  struct arena *arena = arena_new(parent);
  struct graph *graph = ARENA_NEW(arena, struct graph);
  graph->arena = arena;
  graph->assumption = TERM_TRUE;
  return graph;
}

uint32_t graph_add_state(struct graph *graph, enum state_kind kind, size_t variable_count,
                         const char *const *names) {
  struct state state = {.kind = kind, .variable_count = variable_count, .invariant = TERM_TRUE};
  if (names) state.names = ARENA_COPY(graph->arena, const char *, names, variable_count);
  VEC_PUSH(graph->arena, &graph->states, state);
  return (uint32_t)graph->states.count - 1;
}

void graph_add_transition(struct graph *graph, transition_vec *list,
                          const struct transition *transition) {
  struct transition copy = *transition;
  copy.label.choices =
      ARENA_COPY(graph->arena, struct choice, copy.label.choices, copy.label.choice_count);
  copy.values = ARENA_COPY(graph->arena, term, copy.values, transition_width(graph, transition));
  VEC_PUSH(graph->arena, list, copy);
}

uint32_t graph_error_state(struct graph *graph, term error) {
  for (size_t i = graph->states.count; i-- > 0;)
    if (graph->states.items[i].kind == STATE_ERROR && graph->states.items[i].error == error)
      return (uint32_t)i;
  uint32_t state = graph_add_state(graph, STATE_ERROR, 0, nullptr);
  graph->states.items[state].error = error;
  return state;
}

size_t graph_transition_count(const struct graph *graph) {
  size_t count = 0;
  VEC_EACH (state, &graph->states) count += state->transitions.count;
  return count;
}

struct graph *graph_copy(struct arena *parent, const struct graph *graph) {
  struct graph *copy = graph_new(parent);
  copy->assumption = graph->assumption;
  VEC_EACH (state, &graph->states) {
    struct state bare = *state;
    if (state->names)
      bare.names = ARENA_COPY(copy->arena, const char *, state->names, state->variable_count);
    bare.transitions = (transition_vec){};
    VEC_PUSH(copy->arena, &copy->states, bare);
  }
  VEC_EACH (arrow, &graph->initial) graph_add_transition(copy, &copy->initial, arrow);
  for (size_t i = 0; i < graph->states.count; i++) {
    budget_poll();
    VEC_EACH (transition, &graph->states.items[i].transitions)
      graph_add_transition(copy, &copy->states.items[i].transitions, transition);
  }
  return copy;
}

static void remove_repeats(struct arena *scratch, const struct graph *graph, transition_vec *list) {
  if (list->count < 2) return;
  struct numbering seen = {.arena = scratch};
  term_vec key = {};
  size_t kept = 0;
  VEC_EACH (transition, list) {
    transition_key(scratch, graph, transition, &key);
    VEC_PUSH(scratch, &key, transition->label.guard);
    uint32_t number = numbering_add(&seen, (const void *)key.items, key.count * sizeof(term));
    struct transition *first = &list->items[number];
    if (number == kept)
      list->items[kept++] = *transition;
    else if (first->origin != transition->origin)
      first->origin = origin_join(ORIGIN_EITHER, first->origin, transition->origin);
  }
  list->count = kept;
  arena_clear(scratch);
}

/* The states that have been reached, in order, and one more than the new number of each. */
struct renumbering {
  struct state *reached;
  size_t count;
  uint32_t *successor;
};

static void renumber_targets(const struct graph *graph, struct renumbering *renumbering,
                             const transition_vec *list) {
  VEC_EACH (transition, list) {
    uint32_t *successor = &renumbering->successor[transition->to];
    if (*successor == 0) {
      renumbering->reached[renumbering->count++] = graph->states.items[transition->to];
      *successor = (uint32_t)renumbering->count;
    }
    transition->to = *successor - 1;
  }
}

void graph_tidy(struct graph *graph) {
  struct arena *arena = arena_new(graph->arena);
  struct arena *scratch = arena_new(arena);
  struct renumbering renumbering = {.reached =
                                        ARENA_ARRAY(arena, struct state, graph->states.count),
                                    .successor = ARENA_ARRAY(arena, uint32_t, graph->states.count)};
  remove_repeats(scratch, graph, &graph->initial);
  renumber_targets(graph, &renumbering, &graph->initial);
  for (size_t i = 0; i < renumbering.count; i++) {
    budget_poll();
    remove_repeats(scratch, graph, &renumbering.reached[i].transitions);
    renumber_targets(graph, &renumbering, &renumbering.reached[i].transitions);
  }
  if (renumbering.count > 0)
    memcpy(graph->states.items, renumbering.reached, renumbering.count * sizeof(struct state));
  graph->states.count = renumbering.count;
  arena_free(arena);
}
