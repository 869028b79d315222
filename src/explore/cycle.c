#include "explore/cycle.h"

enum mark { UNSEEN, ON_PATH, FINISHED };

static uint8_t *mark_of(struct cycle_finder *finder, uint32_t state) {
  VEC_RESERVE(finder->space->arena, &finder->marks, (size_t)state + 1);
  return &finder->marks.items[state];
}

static bool is_admitted(const struct cycle_finder *finder, uint32_t state) {
  return !finder->admits || finder->admits(finder->data, state);
}

/* An edge with no label says that its source is finished. */
static uint32_t state_on_cycle(struct cycle_finder *finder, struct arena *scratch, uint32_t start) {
  edge_vec pending = {};
  VEC_PUSH(scratch, &pending, (struct edge){start, LABEL_TAU, start});
  while (pending.count) {
    struct edge edge = pending.items[--pending.count];
    if (edge.label == NO_NUMBER) {
      *mark_of(finder, edge.from) = FINISHED;
    } else if (*mark_of(finder, edge.to) == ON_PATH) {
      return edge.to;
    } else if (*mark_of(finder, edge.to) == UNSEEN && is_admitted(finder, edge.to)) {
      *mark_of(finder, edge.to) = ON_PATH;
      VEC_PUSH(scratch, &pending, (struct edge){edge.to, NO_NUMBER, edge.to});
      space_edges(finder->space, edge.to, true, scratch, &pending);
    }
  }
  return NO_NUMBER;
}

/* Breadth first while that is cheap. Otherwise it keeps to the path on which the cycle was met. */
static edge_vec shortest_cycle(struct cycle_finder *finder, struct arena *scratch, uint32_t state) {
  enum { MOST_STATES_OFF_PATH = 10 * 1000 };
  struct map arrivals = {.arena = scratch};
  edge_vec queue = {};
  space_edges(finder->space, state, true, scratch, &queue);
  size_t next = 0;
  for (; queue.items[next].to != state; next++) {
    uint32_t to = queue.items[next].to;
    if (map_get(&arrivals, boxed(to)) || !is_admitted(finder, to) ||
        (arrivals.count > MOST_STATES_OFF_PATH && *mark_of(finder, to) != ON_PATH))
      continue;
    map_put(&arrivals, boxed(to), boxed((uint32_t)next));
    space_edges(finder->space, to, true, scratch, &queue);
  }
  edge_vec backwards = {};
  for (struct edge edge = queue.items[next];;
       edge = queue.items[unboxed(map_get(&arrivals, boxed(edge.from)))]) {
    VEC_PUSH(scratch, &backwards, edge);
    if (edge.from == state) break;
  }
  edge_vec cycle = {};
  while (backwards.count)
    VEC_PUSH(finder->space->arena, &cycle, backwards.items[--backwards.count]);
  return cycle;
}

struct discovery cycle_find(struct cycle_finder *finder, uint32_t start) {
  struct arena *scratch = arena_new(finder->space->arena);
  struct discovery discovery = {.state = state_on_cycle(finder, scratch, start)};
  if (discovery.state != NO_NUMBER) {
    discovery.finding = FOUND_DIVERGENCE;
    discovery.cycle = shortest_cycle(finder, scratch, discovery.state);
  }
  arena_free(scratch);
  return discovery;
}

void cycle_forget(struct cycle_finder *finder) {
  for (size_t state = 0; state < finder->marks.capacity; state++)
    if (finder->marks.items[state] == ON_PATH) finder->marks.items[state] = UNSEEN;
}
