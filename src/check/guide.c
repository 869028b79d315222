#include "check/guide.h"

struct watcher watcher_along(struct arena *arena, number_vec trace) {
  struct watcher watcher = {.node_count = (uint32_t)trace.count + 1};
  VEC_APPEND(arena, &watcher.demands, &trace);
  VEC_PUSH(arena, &watcher.demands, LABEL_TAU);
  return watcher;
}

size_t moves_keep_only(struct successors *moves, uint32_t label) {
  size_t kept = moves->first;
  size_t found = SIZE_MAX;
  for (size_t i = moves->first; i < moves->count; i++) {
    if (moves->actions[i].label != LABEL_TAU) {
      if (moves->actions[i].label != label) continue;
      found = kept;
    }
    successor_move(moves, kept++, i);
  }
  moves->count = kept;
  return found;
}

void moves_advance(struct successors *moves, const struct field *field, uint32_t node) {
  for (size_t i = moves->first; i < moves->count; i++)
    if (moves->actions[i].label != LABEL_TAU) field_set(field, successor_target(moves, i), node);
}

enum stability moves_stability(const struct successors *moves) {
  enum stability stability = STABLE;
  for (size_t i = moves->first; i < moves->count; i++) {
    if (moves->actions[i].label == LABEL_TICK) return TERMINATING;
    if (moves->actions[i].label == LABEL_TAU) stability = UNSTABLE;
  }
  return stability;
}

static enum finding judge(const struct watcher *watcher, const struct field *field,
                          struct successors *moves) {
  const struct guide *guide = (const struct guide *)watcher;
  uint32_t position = field_get(field, moves->source);
  field_set(field, moves->source, guide->nodes[position]);
  enum finding finding = guide->inner->judge(guide->inner, field, moves);
  field_set(field, moves->source, position);
  if (finding == FOUND_UNPREPARED) return finding;
  if (finding == FOUND_BAD_MOVE && guide->ignores_bad_moves) finding = FOUND_NOTHING;
  size_t next = moves_keep_only(moves, watcher->demands.items[position]);
  if (next == SIZE_MAX) return finding;
  guide->nodes[position + 1] = field_get(field, successor_target(moves, next));
  moves_advance(moves, field, position + 1);
  return finding;
}

/* The one field holds the nodes of both in turn. */
static void count_nodes(struct guide *guide) {
  if (guide->inner->node_count > guide->watcher.node_count)
    guide->watcher.node_count = guide->inner->node_count;
}

static void prepare(struct watcher *watcher, uint32_t position, const struct successors *moves) {
  struct guide *guide = (struct guide *)watcher;
  guide->inner->prepare(guide->inner, guide->nodes[position], moves);
  count_nodes(guide);
}

struct guide *guide_new(struct arena *arena, struct watcher *inner, number_vec trace) {
  struct guide *guide = ARENA_NEW(arena, struct guide);
  guide->inner = inner;
  guide->nodes = ARENA_ARRAY(arena, _Atomic uint32_t, trace.count + 1);
  guide->watcher = watcher_along(arena, trace);
  guide->watcher.judge = judge;
  guide->watcher.prepare = prepare;
  guide->watcher.has_bad_states = inner->has_bad_states;
  guide->watcher.forbids_divergence = inner->forbids_divergence;
  count_nodes(guide);
  return guide;
}
