/* Freedom from deadlock and divergence. */
#include "check/inquiry.h"

static enum finding judge_deadlock(const struct watcher *, const struct field *,
                                   struct successors *moves) {
  return moves->count == moves->first && !moves->has_terminated && !moves->sampled ? FOUND_BAD_STATE
                                                                                   : FOUND_NOTHING;
}

static enum finding judge_divergence(const struct watcher *, const struct field *,
                                     struct successors *moves) {
  if (moves->stays_calm) moves->count = moves->first;
  return FOUND_NOTHING;
}

struct counterexample *decide_freedom(const struct inquiry *inquiry) {
  bool seeks_deadlock = inquiry->claim->kind == CLAIM_DEADLOCK_FREE;
  struct watcher watcher = {.judge = seeks_deadlock ? judge_deadlock : judge_divergence,
                            .node_count = 1,
                            .has_bad_states = seeks_deadlock,
                            .forbids_divergence =
                                !seeks_deadlock || claim_counts_divergence(inquiry->claim)};
  struct sighting found = inquiry_search(
      inquiry, &watcher, watcher.forbids_divergence ? SHRINK_TO_SAFE_DEADLOCK : SHRINK_TO_DEADLOCK);
  return found.space ? inquiry_replay(inquiry, &found, VIOLATION_DEADLOCK) : nullptr;
}
