#include "explore/worker.h"

#include "base/budget.h"

enum {
  BATCH_MOVES = 1024,
  SLOTS_AHEAD = 32,
  RECORDS_AHEAD = 12,
  SHARE_STATES = 128,
  LEASE_NUMBERS = 16 * 1024,
  MOST_UNPREPARED = 1024,
};

/* Lists the moves whose targets must be looked up, and returns how many there are. It has no branch
 * that depends on a state, since none could be predicted. */
INLINE size_t sift_batch(size_t words, struct worker *worker, bool keeps_all) {
  const struct action *actions = worker->batch.actions;
  const uint64_t *targets = worker->batch.targets;
  uint32_t *sources = worker->sources.items;
  struct lookup *lookups = worker->lookups.items;
  struct sieve sieve = worker->sieve;
  size_t count = worker->batch.count;
  uint32_t source = 0;
  for (size_t i = 0; i < count; i++) {
    source = sources[i] | (source & -(uint32_t)!sources[i]);
    sources[i] = 0;
    bool is_tau = actions[i].label == LABEL_TAU;
    uint64_t hash = store_hash(words, targets + i * words);
    bool passes = keeps_all || (sieve_pass(words, sieve, targets + i * words, hash, is_tau) |
                                (is_tau & (source >= SOURCE_SUSPECT)));
    lookups[i] = (struct lookup){hash, (uint32_t)i, source & -(uint32_t)passes};
  }
  /* In a loop of its own, so that no address above has to wait for the sieve. */
  size_t kept = 0;
  for (size_t i = 0; i < count; i++) {
    struct lookup lookup = lookups[i];
    lookups[kept] = lookup;
    kept += keeps_all || lookup.source;
  }
  sources[count] = 0;
  return kept;
}

/* Call it for each index in turn, before that look-up. */
INLINE void look_ahead(const struct store *store, const struct lookup *lookups, size_t index,
                       size_t count) {
  for (size_t i = 0; !index && i < SLOTS_AHEAD && i < count; i++)
    store_prefetch_slot(store, lookups[i].hash);
  for (size_t i = 0; !index && i < RECORDS_AHEAD && i < count; i++)
    store_prefetch_record(store, lookups[i].hash);
  if (index + SLOTS_AHEAD < count) store_prefetch_slot(store, lookups[index + SLOTS_AHEAD].hash);
  if (index + RECORDS_AHEAD < count)
    store_prefetch_record(store, lookups[index + RECORDS_AHEAD].hash);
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
  const struct lookup *lookups = worker->lookups.items;
  size_t count = sift_batch(words, worker, false);
  struct lease lease = {worker->lease.next, worker->lease.end, round->is_shared};
  for (size_t i = 0; i < count; i++) {
    look_ahead(store, lookups, i, count);
    struct lookup lookup = lookups[i];
    bool is_tau = batch->actions[lookup.move].label == LABEL_TAU;
    uint32_t source = lookup.source & ~SOURCE_SUSPECT;
    uint32_t link = source | (is_tau ? LINK_SETTLED : 0);
    uint32_t fresh = lease.next;
    uint32_t target =
        store_insert(words, store, batch->targets + lookup.move * words, lookup.hash, &lease, link);
    number_vec *list = is_tau ? &worker->now : &worker->later;
    if (lease.next != fresh || (is_tau && promote(store, target, link)))
      list->items[list->count++] = target;
    if (lookup.source < SOURCE_SUSPECT || !is_tau) continue;
    atomic_fetch_add_explicit(&round->degrees[target], 1, memory_order_relaxed);
    worker->has_backward_tau |= target < source;
  }
  worker->states += lease.next - worker->lease.next;
  worker->transitions += batch->count;
  worker->lease = lease;
}

INLINE void peel_batch(size_t words, struct worker *worker, const struct round *round) {
  struct store *store = round->space->store;
  const uint64_t *targets = worker->batch.targets;
  struct lookup *lookups = worker->lookups.items;
  size_t count = sift_batch(words, worker, true);
  for (size_t i = 0; i < count; i++) {
    look_ahead(store, lookups, i, count);
    lookups[i].move = store_insert(words, store, targets + i * words, lookups[i].hash, nullptr, 0);
    __builtin_prefetch(&round->degrees[lookups[i].move]);
  }
  for (size_t i = 0; i < count; i++) {
    _Atomic uint32_t *degree = &round->degrees[lookups[i].move];
    if (!(*degree & DEGREE_SUSPECT) || atomic_fetch_sub(degree, 1) != DEGREE_SUSPECT + 1) continue;
    atomic_store_explicit(degree, 0, memory_order_relaxed);
    worker->now.items[worker->now.count++] = lookups[i].move;
  }
}

bool worker_flush(struct worker *worker, struct round *round) {
  struct successors *batch = &worker->batch;
  if (!round->is_peeling && !store_lease(round->space->store, &worker->lease, batch->count,
                                         round->is_shared ? LEASE_NUMBERS : 0))
    return false;
  VEC_RESERVE(worker->arena, &worker->lookups, batch->count);
  VEC_RESERVE(worker->arena, &worker->sources, batch->count + 1);
  VEC_RESERVE(worker->arena, &worker->now, worker->now.count + batch->count);
  VEC_RESERVE(worker->arena, &worker->later, worker->later.count + batch->count);
  if (round->is_peeling)
    BY_WIDTH(batch->words, peel_batch, worker, round);
  else
    BY_WIDTH(batch->words, store_batch, worker, round);
  batch->count = 0;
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
  VEC_RESERVE(worker->arena, &worker->sources, batch->first + 1);
  worker->sources.items[batch->first] = (state + 1) | (is_suspect ? SOURCE_SUSPECT : 0);
}

void worker_run(struct worker *worker, struct round *round) {
  successors_reset(&worker->batch, round->space->store->words);
  sieve_fit(&worker->sieve, worker->arena, round->space->store);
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
