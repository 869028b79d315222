#include "explore/cycle.h"

struct dive {
  struct space *space;
  struct cycle_finder finder;
  edge_vec pending;
  uint32_t state;
  struct discovery discovery;
};

static void visit(void *data) {
  struct dive *dive = data;
  struct space *space = dive->space;
  enum finding finding = space_edges(space, dive->state, false, space->arena, &dive->pending);
  const struct successors *own = &space->own;
  dive->discovery =
      (struct discovery){.finding = finding, .state = dive->state, .label = own->bad_label};
  if (finding == FOUND_NOTHING && space->watcher->forbids_divergence && own->may_diverge &&
      own->count)
    dive->discovery = cycle_find(&dive->finder, dive->state);
}

struct discovery space_dive(struct space *space) {
  struct dive dive = {.space = space, .finder.space = space};
  VEC(bool) is_seen = {};
  struct failure error = {};
  struct failure failure;
  VEC_PUSH(space->arena, &dive.pending, (struct edge){});
  while (dive.pending.count && dive.discovery.finding == FOUND_NOTHING) {
    dive.state = dive.pending.items[--dive.pending.count].to;
    VEC_RESERVE(space->arena, &is_seen, (size_t)dive.state + 1);
    if (is_seen.items[dive.state]) continue;
    is_seen.items[dive.state] = true;
    if (failure_catch(visit, &dive, &failure)) continue;
    if (failure.kind != FAILURE_INPUT) failure_raise(&failure);
    if (!error.kind) error = failure;
    cycle_forget(&dive.finder);
  }
  if (dive.discovery.finding != FOUND_NOTHING) return dive.discovery;
  if (error.kind) failure_raise(&error);
  if (space->sampled) raise_reached(space->sampled);
  return dive.discovery;
}
