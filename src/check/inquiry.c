#include "check/inquiry.h"

#include "check/guide.h"
#include "check/replay.h"

number_vec path_trace(struct arena *arena, edge_vec path) {
  number_vec trace = {};
  VEC_EACH (edge, &path)
    if (edge->label != LABEL_TAU) VEC_PUSH(arena, &trace, edge->label);
  return trace;
}

number_vec trace_labels(struct attempt *attempt, term_vec trace) {
  number_vec labels = {};
  VEC_EACH (event, &trace) VEC_PUSH(attempt->arena, &labels, label_of(attempt->labels, *event));
  return labels;
}

struct sighting sighting_of(struct space *space, struct discovery discovery) {
  if (discovery.finding == FOUND_NOTHING) {
    arena_free(space->arena);
    return (struct sighting){};
  }
  edge_vec path = space_path(space, space->arena, discovery.state);
  return (struct sighting){space, discovery, path, space_node(space, discovery.state)};
}

struct sighting inquiry_dive(const struct inquiry *inquiry, struct watcher *watcher) {
  struct attempt *attempt = inquiry->attempt;
  struct space *space =
      space_new(attempt->arena, attempt, inquiry->process, SHRINK_BY_CONFLUENCE, watcher);
  struct discovery discovery = space_dive(space);
  if (!attempt->counts.states) attempt->counts.states = space->store->count;
  return sighting_of(space, discovery);
}

static struct sighting dive_along(const struct inquiry *inquiry, struct watcher *watcher,
                                  number_vec trace, bool ignores_bad_moves) {
  struct guide *guide = guide_new(inquiry->attempt->arena, watcher, trace);
  guide->ignores_bad_moves = ignores_bad_moves;
  struct sighting found = inquiry_dive(inquiry, &guide->watcher);
  found.node = guide->nodes[found.node];
  return found;
}

struct sighting inquiry_search(const struct inquiry *inquiry, struct watcher *watcher,
                               enum shrinking shrinking) {
  struct attempt *attempt = inquiry->attempt;
  if (inquiry->along)
    return dive_along(inquiry, watcher, trace_labels(attempt, *inquiry->along), false);
  struct space *space = space_new(attempt->arena, attempt, inquiry->process, shrinking, watcher);
  struct discovery discovery = space_sweep(space, &attempt->counts);
  if (discovery.finding == FOUND_NOTHING || !space->hides_events)
    return sighting_of(space, discovery);
  arena_free(space->arena);
  return inquiry_search(inquiry, watcher, SHRINK_BY_MINIMISING);
}

struct counterexample *inquiry_replay(const struct inquiry *inquiry, struct sighting *found,
                                      enum violation bad_state) {
  if (found->space->is_abstract) {
    struct watcher *watcher = found->space->watcher;
    number_vec trace = path_trace(inquiry->attempt->arena, found->path);
    arena_free(found->space->arena);
    /* A bad move would make the trace longer by its own event. */
    *found = dive_along(inquiry, watcher, trace, found->discovery.finding != FOUND_BAD_MOVE);
    if (!found->space) fail_to_retrace();
  }
  struct counterexample *example = ARENA_NEW(inquiry->arena, struct counterexample);
  struct replay *replay = replay_start(inquiry->arena, found->space);
  replay_edges(replay, found->path, &example->steps);
  replay_look(replay, found->discovery.state, example);
  example->kind = bad_state;
  if (found->discovery.finding == FOUND_DIVERGENCE) {
    example->kind = VIOLATION_DIVERGENCE;
    replay_edges(replay, found->discovery.cycle, &example->cycle);
  } else if (found->discovery.finding == FOUND_BAD_MOVE) {
    struct edge edge = {found->discovery.state, found->discovery.label, NO_NUMBER};
    example->kind = VIOLATION_TRACE;
    example->event = label_event(inquiry->attempt->labels, edge.label);
    replay_edges(replay, (edge_vec){&edge, 1, 1}, &example->steps);
  } else if (bad_state == VIOLATION_DEADLOCK
                 ? example->offers.count || !replay_is_stable(replay)
                 : bad_state != VIOLATION_MISSING && !replay_is_stable(replay)) {
    fail_to_retrace();
  }
  return example;
}
