/* Tarjan's algorithm, with an explicit stack. */
#include "base/edges.h"

#include "base/budget.h"

#define UNASSIGNED UINT32_MAX

struct search {
  size_t *next, *end; /* each state's successors that are yet to be followed */
  uint32_t *successors;
  uint32_t *order, *low; /* order 0 is unvisited */
  uint32_t *path, *open;
  uint32_t visited, path_count, open_count;
  struct strong_components result;
};

static void list_successors(struct arena *arena, struct search *search, uint32_t state_count,
                            const struct edge *edges, size_t edge_count, uint32_t label) {
  search->next = ARENA_ARRAY(arena, size_t, state_count);
  search->end = ARENA_ARRAY(arena, size_t, state_count);
  for (size_t i = 0; i < edge_count; i++) search->end[edges[i].from] += edges[i].label == label;
  size_t total = 0;
  for (uint32_t state = 0; state < state_count; state++) {
    search->next[state] = total;
    total += search->end[state];
    search->end[state] = search->next[state];
  }
  search->successors = ARENA_ARRAY(arena, uint32_t, total);
  for (size_t i = 0; i < edge_count; i++)
    if (edges[i].label == label) search->successors[search->end[edges[i].from]++] = edges[i].to;
}

static void enter(struct search *search, uint32_t state) {
  budget_poll();
  search->order[state] = search->low[state] = ++search->visited;
  search->result.of_state[state] = UNASSIGNED;
  search->path[search->path_count++] = state;
  search->open[search->open_count++] = state;
}

static void leave(struct search *search, uint32_t state) {
  search->path_count--;
  if (search->low[state] != search->order[state]) {
    uint32_t *above = &search->low[search->path[search->path_count - 1]];
    if (search->low[state] < *above) *above = search->low[state];
    return;
  }
  uint32_t member = UNASSIGNED;
  while (member != state) {
    member = search->open[--search->open_count];
    search->result.of_state[member] = search->result.count;
  }
  search->result.count++;
}

static void search_from(struct search *search, uint32_t root) {
  enter(search, root);
  while (search->path_count > 0) {
    uint32_t state = search->path[search->path_count - 1];
    if (search->next[state] == search->end[state]) {
      leave(search, state);
      continue;
    }
    uint32_t to = search->successors[search->next[state]++];
    if (search->order[to] == 0)
      enter(search, to);
    else if (search->result.of_state[to] == UNASSIGNED && search->order[to] < search->low[state])
      search->low[state] = search->order[to];
  }
}

struct strong_components strong_components_of(struct arena *arena, uint32_t state_count,
                                              const struct edge *edges, size_t edge_count,
                                              uint32_t label) {
  struct arena *scratch = arena_new(arena);
  struct search search = {.order = ARENA_ARRAY(scratch, uint32_t, state_count),
                          .low = ARENA_ARRAY(scratch, uint32_t, state_count),
                          .path = ARENA_ARRAY(scratch, uint32_t, state_count),
                          .open = ARENA_ARRAY(scratch, uint32_t, state_count),
                          .result.of_state = ARENA_ARRAY(arena, uint32_t, state_count)};
  list_successors(scratch, &search, state_count, edges, edge_count, label);
  for (uint32_t state = 0; state < state_count; state++)
    if (search.order[state] == 0) search_from(&search, state);
  arena_free(scratch);

  struct strong_components result = search.result;
  result.is_cyclic = ARENA_ARRAY(arena, bool, result.count);
  for (size_t i = 0; i < edge_count; i++)
    if (edges[i].label == label && result.of_state[edges[i].from] == result.of_state[edges[i].to])
      result.is_cyclic[result.of_state[edges[i].to]] = true;
  return result;
}
