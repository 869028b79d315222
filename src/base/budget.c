#include "base/budget.h"

#include "base/failure.h"
#include "base/machine.h"

#include <pthread.h>
#include <stdatomic.h>
#include <stdckdint.h>
#include <time.h>

enum {
  KIB = 1024,
  MIB = KIB * KIB,
  /* Granted once the limit has been met, so that the failure can still be reported. */
  RESERVE_BYTES = MIB,
};

static _Atomic uint64_t max_states;
static _Atomic size_t max_memory, reserve, foreign;
static _Atomic double started, timeout;
static atomic_bool interrupted;

/* On a cache line of its own, since it changes all the time while other threads poll. */
static struct {
  alignas(64) _Atomic size_t bytes;
} used;

static size_t default_memory;

static void measure_default_memory(void) { default_memory = machine_memory() / 4 * 3; }

static size_t memory_limit(void) {
  static pthread_once_t once = PTHREAD_ONCE_INIT;
  size_t limit = max_memory;
  if (limit) return limit;
  pthread_once(&once, measure_default_memory);
  return default_memory;
}

static double read_clock(clockid_t clock) {
  struct timespec now;
  clock_gettime(clock, &now);
  return (double)now.tv_sec + (double)now.tv_nsec * 1e-9;
}

void budget_start(const struct limits *limits) {
  max_states = limits->max_states;
  max_memory = limits->max_memory;
  reserve = 0;
  started = read_clock(CLOCK_MONOTONIC) - limits->seconds_spent;
  timeout = limits->timeout;
}

uint64_t budget_max_states(uint64_t fallback) { return max_states ? max_states : fallback; }

double budget_elapsed(void) { return read_clock(CLOCK_MONOTONIC) - started; }

void budget_interrupt(void) { interrupted = true; }

void budget_clear_interrupt(void) { interrupted = false; }

/* The coarse clock lags by a few milliseconds, but is far cheaper to read. */
static void check_deadline(void) {
  if (read_clock(CLOCK_MONOTONIC_COARSE) - started > timeout)
    fail(FAILURE_EXHAUSTED, (struct span){},
         "the time limit of %g s was reached; --timeout raises it", timeout);
}

void budget_poll(void) {
  if (interrupted) fail(FAILURE_EXHAUSTED, (struct span){}, "interrupted");
  if (timeout > 0) check_deadline();
}

static void poll_once(void *) { budget_poll(); }

bool budget_has_run_out(struct failure *why) { return !failure_catch(poll_once, nullptr, why); }

[[noreturn]] static void fail_memory_limit(void) {
  size_t limit = memory_limit();
  bool small = limit < MIB;
  reserve = RESERVE_BYTES;
  fail(FAILURE_EXHAUSTED, (struct span){},
       "the memory limit of %.5g %s was reached; --max-memory raises it",
       (double)limit / (small ? KIB : MIB), small ? "KiB" : "MiB");
}

static size_t own_limit(void) {
  size_t limit = memory_limit();
  size_t held = foreign;
  return held < limit ? limit - held : 0;
}

void budget_charge(size_t bytes) {
  size_t limit = own_limit();
  size_t before = used.bytes;
  size_t after;
  do {
    if (ckd_add(&after, before, bytes) || (bytes && after > limit && after - limit > reserve))
      fail_memory_limit();
  } while (!atomic_compare_exchange_weak(&used.bytes, &before, after));
}

void budget_refund(size_t bytes) { used.bytes -= bytes; }

void budget_set_foreign(size_t bytes) { foreign = bytes; }

void budget_check_memory(void) {
  if (used.bytes > own_limit()) fail_memory_limit();
}

size_t budget_memory_used(void) { return used.bytes; }

size_t budget_memory_left(void) {
  size_t limit = own_limit();
  size_t taken = used.bytes;
  return taken < limit ? limit - taken : 0;
}
