/* The budget's share in recursion: a deep stack, and a check before it overflows. */
#include "base/budget.h"
#include "base/effort.h"
#include "base/failure.h"
#include "base/machine.h"

#include <pthread.h>
#include <signal.h>
#include <string.h>
#include <sys/mman.h>

#define DEEP_STACK_BYTES ((size_t)2 << 30)

enum {
  ADDRESS_SPACE_SHARE = 6,
  GUARD_BYTES = 64 * 1024,
  /* Left for the libraries that the deepest frame may call. */
  MARGIN_BYTES = 8 * 1024 * 1024,
  STRIDE_BYTES = 1024 * 1024,
  DESCENTS_PER_POLL = 16, /* to read the clock costs as much as a call of a function */
};

/* The stack grows down from `top` towards `floor`, and is known to be usable as far as `checked`.
 */
static thread_local struct {
  uintptr_t top, floor, checked;
  unsigned descents;
  bool deep;
} stack = {.checked = UINTPTR_MAX};

struct job {
  void (*work)(void *);
  void *data;
  bool finished;
  struct failure failure;
};

static void measure_stack(void) {
  pthread_attr_t attributes;
  int error = pthread_getattr_np(pthread_self(), &attributes);
  if (error)
    fail(FAILURE_EXHAUSTED, (struct span){}, "cannot measure the stack: %s", strerror(error));
  void *bottom;
  size_t bytes;
  pthread_attr_getstack(&attributes, &bottom, &bytes);
  pthread_attr_destroy(&attributes);
  stack.top = (uintptr_t)bottom + bytes;
  stack.floor = (uintptr_t)bottom + (bytes / 4 < MARGIN_BYTES ? bytes / 4 : MARGIN_BYTES);
}

static void check_depth(struct span span, uintptr_t frame) {
  if (!stack.top) measure_stack();
  size_t depth = stack.top - frame;
  if (frame < stack.floor)
    fail(FAILURE_LIMIT, span, "the recursion or nesting here is too deep, and may never end");
  if (depth > STRIDE_BYTES && depth > budget_memory_left())
    fail(FAILURE_LIMIT, span, "the recursion or nesting here is too deep for the memory limit");
  stack.checked = frame - stack.floor > STRIDE_BYTES ? frame - STRIDE_BYTES : stack.floor;
}

void budget_descend(struct span span) {
  uintptr_t frame = (uintptr_t)__builtin_frame_address(0);
  if (frame < stack.checked) check_depth(span, frame);
  effort_spend(2);
  if (++stack.descents % DESCENTS_PER_POLL == 0) budget_poll();
}

bool budget_is_nearly_too_deep(void) {
  enum { LAST_SHARE = 8 };
  uintptr_t left = (uintptr_t)__builtin_frame_address(0) - stack.floor;
  return left < (stack.top - stack.floor) / LAST_SHARE;
}

static void *run_job(void *data) {
  struct job *job = data;
  stack.deep = true;
  job->finished = failure_catch(job->work, job->data, &job->failure);
  return nullptr;
}

/* Signals go to the worker meanwhile, so that they break its system calls. */
static void await(pthread_t worker) {
  sigset_t all;
  sigset_t former;
  sigfillset(&all);
  pthread_sigmask(SIG_BLOCK, &all, &former);
  pthread_join(worker, nullptr);
  pthread_sigmask(SIG_SETMASK, &former, nullptr);
}

/* False if the system refuses such a stack, or a thread. */
static bool run_on_stack(struct job *job, size_t bytes) {
  void *memory = mmap(nullptr, bytes, PROT_READ | PROT_WRITE,
                      MAP_PRIVATE | MAP_ANONYMOUS | MAP_NORESERVE | MAP_STACK, -1, 0);
  if (memory == MAP_FAILED) return false;
  mprotect(memory, GUARD_BYTES, PROT_NONE);
  /* Huge pages bring a runaway recursion to its end sooner; a shallow job never reaches them. */
  machine_prefer_huge_pages(memory, bytes - MARGIN_BYTES);
  pthread_attr_t attributes;
  pthread_attr_init(&attributes);
  pthread_attr_setstack(&attributes, memory, bytes);
  pthread_t worker;
  bool started = pthread_create(&worker, &attributes, run_job, job) == 0;
  pthread_attr_destroy(&attributes);
  if (started) await(worker);
  munmap(memory, bytes);
  return started;
}

static bool run_on_deepest_stack(struct job *job) {
  size_t share = machine_address_space() / ADDRESS_SPACE_SHARE / STRIDE_BYTES * STRIDE_BYTES;
  for (size_t bytes = share < DEEP_STACK_BYTES ? share : DEEP_STACK_BYTES; bytes > MARGIN_BYTES;
       bytes /= 2)
    if (run_on_stack(job, bytes)) return true;
  return false;
}

void budget_on_deep_stack(void (*work)(void *), void *data) {
  struct job job = {.work = work, .data = data};
  if (stack.deep || !run_on_deepest_stack(&job))
    work(data);
  else if (!job.finished)
    failure_raise(&job.failure);
}
