#include "check/tracer.h"

#include "check/guide.h"

static enum finding judge(const struct watcher *watcher, const struct field *field,
                          struct successors *moves) {
  struct tracer *tracer = (struct tracer *)watcher;
  uint32_t position = field_get(field, moves->source);
  uint32_t left = watcher->node_count - 1 - position;
  for (uint32_t known = tracer->farthest; known < position;)
    atomic_compare_exchange_weak(&tracer->farthest, &known, position);
  /* The one value that matters has been asked for. */
  if (!left || !moves->beyond_demand) moves->sampled = nullptr;
  if (!left) {
    moves->count = moves->first;
    return tracer->quarry == QUARRY_END ? FOUND_BAD_STATE : FOUND_NOTHING;
  }
  uint32_t label = watcher->demands.items[position];
  enum stability stability = moves_stability(moves);
  bool is_offered = moves_keep_only(moves, label) != SIZE_MAX;
  moves_advance(moves, field, position + 1);
  bool refuses = stability == TERMINATING ? label != LABEL_TICK
                                          : stability == STABLE && !is_offered && !moves->sampled;
  bool matters =
      tracer->quarry == QUARRY_ANY_REFUSED || (tracer->quarry == QUARRY_LAST_REFUSED && left == 1);
  return refuses && matters ? FOUND_BAD_STATE : FOUND_NOTHING;
}

struct tracer *tracer_new(struct arena *arena, number_vec trace, enum quarry quarry) {
  struct tracer *tracer = ARENA_NEW(arena, struct tracer);
  tracer->watcher = watcher_along(arena, trace);
  tracer->watcher.judge = judge;
  tracer->watcher.has_bad_states = true;
  tracer->quarry = quarry;
  return tracer;
}

struct counterexample *tracer_replay(const struct inquiry *inquiry, number_vec trace,
                                     enum quarry quarry) {
  struct sighting found =
      inquiry_dive(inquiry, &tracer_new(inquiry->attempt->arena, trace, quarry)->watcher);
  if (!found.space) fail_to_retrace();
  return inquiry_replay(inquiry, &found,
                        quarry == QUARRY_END ? VIOLATION_MISSING : VIOLATION_REFUSAL);
}
