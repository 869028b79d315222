#include "explore/cycle.h"

struct discovery space_dive(struct space *space) {
  struct cycle_finder finder = {.space = space};
  VEC(bool) is_seen = {0};
  edge_vec pending = {0};
  VEC_PUSH(space->arena, &pending, (struct edge){0});
  while (pending.count) {
    uint32_t state = pending.items[--pending.count].to;
    VEC_RESERVE(space->arena, &is_seen, (size_t)state + 1);
    if (is_seen.items[state]) continue;
    is_seen.items[state] = true;
    enum finding finding = space_edges(space, state, false, space->arena, &pending);
    if (finding != FOUND_NOTHING)
      return (struct discovery){.finding = finding, .state = state, .label = space->own.bad_label};
    if (!space->watcher->forbids_divergence || !space->own.may_diverge) continue;
    struct discovery discovery = cycle_find(&finder, state);
    if (discovery.finding != FOUND_NOTHING) return discovery;
  }
  return (struct discovery){0};
}
