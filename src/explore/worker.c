#include "explore/worker.h"

#include "base/budget.h"

enum {
  BATCH_MOVES = 256,
  SHARE_STATES = 128,
  LEASE_NUMBERS = 16 * 1024,
  MOST_UNPREPARED = 1024,
};

INLINE void prefetch_batch(size_t words, struct worker *worker, const struct store *store) {
  const struct successors *batch = &worker->batch;
  uint64_t *hashes = worker->hashes.items;
  for (size_t i = 0; i < batch->count; i++) {
    hashes[i] = store_hash(words, batch->targets + i * words);
    store_prefetch_slot(store, hashes[i]);
  }
  for (size_t i = 0; i < batch->count; i++) store_prefetch_record(store, hashes[i]);
}

/* A state that was left for the next level belongs to this one after all, if a tau reaches it. */
INLINE bool promote(const struct store *store, uint32_t state, uint32_t link) {
  uint32_t former = atomic_load_explicit(store_link(store, state), memory_order_relaxed);
  return !(former & LINK_SETTLED) &&
         atomic_compare_exchange_strong(store_link(store, state), &former, link);
}

INLINE void store_batch(size_t words, struct worker *worker, const struct round *round) {
  struct store *store = round->space->store;
  const struct successors *batch = &worker->batch;
  prefetch_batch(words, worker, store);
  struct lease lease = worker->lease;
  size_t index = 0;
  VEC_EACH (source, &worker->sources) {
    for (; index < source->end; index++) {
      bool is_tau = batch->actions[index].label == LABEL_TAU;
      uint32_t link = (source->state + 1) | (is_tau ? LINK_SETTLED : 0);
      uint32_t fresh = lease.next;
      uint32_t target = store_insert(words, store, batch->targets + index * words,
                                     worker->hashes.items[index], &lease, link);
      number_vec *list = is_tau ? &worker->now : &worker->later;
      if (lease.next != fresh || (is_tau && promote(store, target, link)))
        list->items[list->count++] = target;
      if (!source->is_suspect || !is_tau) continue;
      atomic_fetch_add_explicit(&round->degrees[target], 1, memory_order_relaxed);
      worker->has_backward_tau |= target <= source->state;
    }
  }
  worker->states += lease.next - worker->lease.next;
  worker->transitions += batch->count;
  worker->lease = lease;
}

INLINE void peel_batch(size_t words, struct worker *worker, const struct round *round) {
  struct store *store = round->space->store;
  const struct successors *batch = &worker->batch;
  uint64_t *hashes = worker->hashes.items;
  prefetch_batch(words, worker, store);
  for (size_t i = 0; i < batch->count; i++) {
    hashes[i] = store_insert(words, store, batch->targets + i * words, hashes[i], nullptr, 0);
    __builtin_prefetch(&round->degrees[hashes[i]]);
  }
  for (size_t i = 0; i < batch->count; i++) {
    _Atomic uint32_t *degree = &round->degrees[hashes[i]];
    if (!(*degree & DEGREE_SUSPECT) || --*degree != DEGREE_SUSPECT) continue;
    atomic_store_explicit(degree, 0, memory_order_relaxed);
    worker->now.items[worker->now.count++] = (uint32_t)hashes[i];
  }
}

bool worker_flush(struct worker *worker, struct round *round) {
  struct successors *batch = &worker->batch;
  if (!round->is_peeling && !store_lease(round->space->store, &worker->lease, batch->count,
                                         round->is_shared ? LEASE_NUMBERS : 0))
    return false;
  VEC_RESERVE(worker->arena, &worker->hashes, batch->count);
  VEC_RESERVE(worker->arena, &worker->now, worker->now.count + batch->count);
  VEC_RESERVE(worker->arena, &worker->later, worker->later.count + batch->count);
  if (round->is_peeling)
    BY_WIDTH(batch->words, peel_batch, worker, round);
  else
    BY_WIDTH(batch->words, store_batch, worker, round);
  batch->count = worker->sources.count = 0;
  return true;
}

static void keep_taus(struct successors *batch) {
  size_t kept = batch->first;
  for (size_t i = batch->first; i < batch->count; i++) {
    bool is_tau = batch->actions[i].label == LABEL_TAU;
    successor_move(batch, kept, i);
    kept += is_tau;
  }
  batch->count = kept;
}

static bool has_tau(const struct successors *batch) {
  bool found = false;
  for (size_t i = batch->first; i < batch->count; i++)
    found |= batch->actions[i].label == LABEL_TAU;
  return found;
}

static void note_finding(struct worker *worker, struct round *round, uint32_t state,
                         enum finding finding) {
  if (finding == FOUND_UNPREPARED) {
    VEC_PUSH(worker->arena, &worker->unprepared, state);
    if (worker->unprepared.count > MOST_UNPREPARED) round->must_stop = true;
  } else if (finding > worker->discovery.finding) {
    worker->discovery =
        (struct discovery){.finding = finding, .state = state, .label = worker->batch.bad_label};
    round->must_stop = true;
  }
}

INLINE void expand(struct worker *worker, struct round *round, uint32_t state) {
  struct successors *batch = &worker->batch;
  enum finding finding = space_expand(round->space, state, !round->is_peeling, batch);
  if (finding != FOUND_NOTHING) note_finding(worker, round, state, finding);
  if (batch->sampled && finding != FOUND_UNPREPARED) worker->sampled = batch->sampled;
  if (round->is_peeling || round->has_bad_move) keep_taus(batch);
  if (round->is_peeling) return;
  bool is_suspect = round->degrees && batch->may_diverge && has_tau(batch);
  if (is_suspect) VEC_PUSH(worker->arena, &worker->suspects, state);
  VEC_PUSH(worker->arena, &worker->sources,
           (struct expansion){state, (uint32_t)batch->count, is_suspect});
}

void worker_run(struct worker *worker, struct round *round) {
  successors_reset(&worker->batch, round->space->store->words);
  while (!round->must_stop) {
    budget_poll();
    size_t index = atomic_fetch_add(&round->taken, SHARE_STATES);
    if (index >= round->count) break;
    size_t end = round->count - index < SHARE_STATES ? round->count : index + SHARE_STATES;
    for (size_t i = index; i < end; i++)
      __builtin_prefetch(store_record(round->space->store, round->states[i]));
    while (index < end) {
      expand(worker, round, round->states[index++]);
      if (worker->batch.count < BATCH_MOVES || worker_flush(worker, round)) continue;
      while (index < end) VEC_PUSH(worker->arena, &worker->now, round->states[index++]);
      round->must_stop = true;
    }
  }
  worker_flush(worker, round);
}
