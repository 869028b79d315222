#include "explore/sweep.h"

#include "base/budget.h"
#include "base/progress.h"
#include "explore/cycle.h"
#include "explore/worker.h"

enum {
  LEAST_SHARED_STATES = 512,
  LEAST_ROUND_STATES = 16,
  MOST_ROUND_STATES = 1024 * 1024,
};

struct sweep {
  struct arena *arena;
  struct space *space;
  struct search_counts *counts;
  VEC(struct worker) workers;
  struct round round;
  struct region *degrees;
  number_vec queue;
  struct discovery discovery;
  struct failure error; /* the first in this level */
  uint32_t preparing;
};

static void run_worker(void *data, unsigned member) {
  struct sweep *sweep = data;
  worker_run(&sweep->workers.items[member], &sweep->round);
}

static void fit_degrees(struct sweep *sweep) {
  if (!sweep->space->watcher->forbids_divergence) return;
  region_reserve(sweep->degrees, sweep->space->store->limit * sizeof *sweep->round.degrees);
  sweep->round.degrees = sweep->degrees->memory;
}

static void collect(struct sweep *sweep, struct worker *worker) {
  struct space *space = sweep->space;
  while (worker->batch.count && !worker_flush(worker, &sweep->round)) {
    store_reserve(space->store, worker->batch.count);
    fit_degrees(sweep);
  }
  sweep->counts->states = space->store->count += worker->states;
  sweep->counts->transitions += worker->transitions;
  worker->states = worker->transitions = 0;
  space_note_sample(space, worker->sampled);
  if (worker->discovery.finding > sweep->discovery.finding) sweep->discovery = worker->discovery;
}

static void prepare_state(void *data) {
  struct sweep *sweep = data;
  space_prepare(sweep->space, sweep->preparing, true);
}

/* An evaluation error waits for the end of its level, so that the verdict does not depend on the
 * order within one. */
static void prepare_states(struct sweep *sweep, struct worker *worker) {
  struct failure failure;
  VEC_EACH (state, &worker->unprepared) {
    sweep->preparing = *state;
    if (failure_catch(prepare_state, sweep, &failure))
      VEC_PUSH(worker->arena, &worker->now, *state);
    else if (failure.kind != FAILURE_INPUT)
      failure_raise(&failure);
    else if (!sweep->error.kind)
      sweep->error = failure;
  }
  worker->unprepared.count = 0;
}

static bool is_decided(const struct sweep *sweep) {
  const struct watcher *watcher = sweep->space->watcher;
  return sweep->discovery.finding > FOUND_BAD_MOVE ||
         (sweep->discovery.finding == FOUND_BAD_MOVE && !watcher->has_bad_states &&
          !watcher->forbids_divergence);
}

/* Returns how many of the states were taken. A round is short enough for limits to be noticed. */
static size_t run_round(struct sweep *sweep, const uint32_t *states, size_t count) {
  struct round *round = &sweep->round;
  size_t most = sweep->space->store->count / 8 + LEAST_ROUND_STATES;
  if (most > MOST_ROUND_STATES) most = MOST_ROUND_STATES;
  round->states = states;
  round->count = count < most ? count : most;
  round->taken = 0;
  round->must_stop = false;
  round->has_bad_move = sweep->discovery.finding == FOUND_BAD_MOVE;
  round->is_shared = sweep->workers.count > 1 && round->count >= LEAST_SHARED_STATES;
  fit_degrees(sweep);
  if (round->is_shared)
    team_run(sweep->space->attempt->team, run_worker, sweep);
  else
    run_worker(sweep, 0);
  VEC_EACH (worker, &sweep->workers) collect(sweep, worker);
  if (is_decided(sweep)) return count;
  space_poll(sweep->space);
  VEC_EACH (worker, &sweep->workers) prepare_states(sweep, worker);
  progress_set(sweep->counts->states, sweep->counts->depth);
  return round->taken < round->count ? round->taken : round->count;
}

static void append(struct arena *arena, number_vec *to, number_vec *from) {
  if (!from->count) return;
  VEC_RESERVE(arena, to, to->count + from->count);
  memcpy(to->items + to->count, from->items, from->count * sizeof *from->items);
  to->count += from->count;
  from->count = 0;
}

/* Expands the queue, and whatever that adds to this level. */
static void drain(struct sweep *sweep) {
  number_vec *queue = &sweep->queue;
  while (queue->count && !is_decided(sweep)) {
    for (size_t done = 0; done < queue->count && !is_decided(sweep);)
      done += run_round(sweep, queue->items + done, queue->count - done);
    queue->count = 0;
    VEC_EACH (worker, &sweep->workers) append(sweep->arena, queue, &worker->now);
  }
}

static bool is_suspect(const void *data, uint32_t state) {
  const struct sweep *sweep = data;
  return state < sweep->degrees->bytes / sizeof(uint32_t) &&
         sweep->round.degrees[state] & DEGREE_SUSPECT;
}

/* Takes away the suspects that no tau leads to, again and again. Any that stay have a cycle. */
static void peel(struct sweep *sweep) {
  _Atomic uint32_t *degrees = sweep->round.degrees;
  VEC_EACH (worker, &sweep->workers)
    VEC_EACH (state, &worker->suspects) {
      uint32_t degree = degrees[*state];
      if (degree)
        atomic_store_explicit(&degrees[*state], degree | DEGREE_SUSPECT, memory_order_relaxed);
      else
        VEC_PUSH(sweep->arena, &sweep->queue, *state);
    }
  sweep->round.is_peeling = true;
  drain(sweep);
  sweep->round.is_peeling = false;
  struct cycle_finder finder = {.space = sweep->space, .admits = is_suspect, .data = sweep};
  VEC_EACH (worker, &sweep->workers)
    VEC_EACH (state, &worker->suspects) {
      if (!is_suspect(sweep, *state)) continue;
      struct discovery discovery = cycle_find(&finder, *state);
      if (discovery.finding == FOUND_NOTHING) continue;
      sweep->discovery = discovery;
      return;
    }
}

static void seek_divergence(struct sweep *sweep) {
  bool has_backward_tau = false;
  VEC_EACH (worker, &sweep->workers) has_backward_tau |= worker->has_backward_tau;
  if (has_backward_tau) peel(sweep);
  VEC_EACH (worker, &sweep->workers) {
    worker->has_backward_tau = false;
    worker->suspects.count = 0;
  }
}

static void settle(struct sweep *sweep, uint32_t state) {
  _Atomic uint32_t *link = store_link(sweep->space->store, state);
  uint32_t former = atomic_load_explicit(link, memory_order_relaxed);
  if (former & LINK_SETTLED) return;
  atomic_store_explicit(link, former | LINK_SETTLED, memory_order_relaxed);
  VEC_PUSH(sweep->arena, &sweep->queue, state);
}

static void sweep_levels(void *data) {
  struct sweep *sweep = data;
  for (settle(sweep, 0); sweep->queue.count; sweep->counts->depth++) {
    drain(sweep);
    if (!is_decided(sweep)) seek_divergence(sweep);
    if (sweep->discovery.finding != FOUND_NOTHING) return;
    if (sweep->error.kind) failure_raise(&sweep->error);
    VEC_EACH (worker, &sweep->workers) {
      VEC_EACH (state, &worker->later) settle(sweep, *state);
      worker->later.count = 0;
    }
  }
  if (sweep->space->sampled) raise_reached(sweep->space->sampled);
}

struct discovery space_sweep(struct space *space, struct search_counts *counts) {
  struct arena *arena = arena_new(space->arena);
  struct sweep *sweep = ARENA_NEW(arena, struct sweep);
  sweep->arena = arena;
  sweep->space = sweep->round.space = space;
  sweep->counts = counts;
  sweep->degrees = region_new(arena);
  *counts = (struct search_counts){.states = 1};
  for (unsigned i = 0; i < team_size(space->attempt->team); i++) {
    struct arena *own = arena_new(arena);
    VEC_PUSH(arena, &sweep->workers, (struct worker){.arena = own, .batch.arena = own});
  }
  struct failure failure;
  bool has_finished = failure_catch(sweep_levels, sweep, &failure);
  struct discovery discovery = sweep->discovery;
  /* A limit that cuts a level short takes nothing from what the level has shown already. */
  bool may_conclude = failure.kind == FAILURE_LIMIT && !space->attempt->is_outgrown;
  if (!has_finished && may_conclude && sweep->error.kind && !discovery.finding)
    failure = sweep->error;
  arena_free(arena);
  if (!has_finished && !(may_conclude && discovery.finding)) failure_raise(&failure);
  return discovery;
}
