#include "base/effort.h"

static thread_local uint64_t left = EFFORT_UNBOUNDED;

void effort_spend(uint64_t units) {
  if (units < left) {
    left -= units;
    return;
  }
  left = 0;
  fail(FAILURE_EXHAUSTED, (struct span){}, "the effort allowed has been spent");
}

enum effort_outcome effort_try(uint64_t *effort, void (*work)(void *), void *data,
                               struct failure *failure) {
  uint64_t outer = left;
  uint64_t granted = left = *effort < outer ? *effort : outer;
  bool has_finished = failure_catch(work, data, failure);
  uint64_t spent = granted - left;
  *effort -= spent;
  left = outer - spent;
  if (has_finished) return EFFORT_FINISHED;
  if (failure->kind != FAILURE_EXHAUSTED) return EFFORT_FAILED;
  if (spent < granted || left == 0) failure_raise(failure);
  return EFFORT_RAN_OUT;
}
