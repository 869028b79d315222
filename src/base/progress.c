#include "base/progress.h"

#include "base/budget.h"

static struct {
  progress_listener *listener;
  void *data;
  uint64_t states;
  double shown_at;
} progress;

void progress_listen(progress_listener *listener, void *data) {
  progress = (typeof(progress)){.listener = listener, .data = data};
}

void progress_set(uint64_t states, uint64_t depth) {
  if (!progress.listener) return;
  double now = budget_elapsed();
  if (now < progress.shown_at) progress.shown_at = 0; /* the clock has been started again */
  if (now < progress.shown_at + 1) return;
  progress.shown_at = now;
  progress.listener(progress.data, states, depth);
}

void progress_add(uint64_t states) {
  if (progress.listener) progress_set(progress.states += states, 0);
}
