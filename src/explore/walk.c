/* Going through a space by the numbers of its states, on one thread. */
#include "base/budget.h"
#include "base/effort.h"
#include "base/progress.h"
#include "explore/space.h"
#include "graph/sort.h"

/* Stores the targets of the moves of `own` from `first` to `end`, which are those of `state`. */
static void add_edges(struct space *space, uint32_t state, size_t first, size_t end, bool taus_only,
                      struct arena *arena, edge_vec *out) {
  struct successors *own = &space->own;
  pair_vec *pairs = &own->scratch;
  pairs->count = 0;
  for (size_t i = first; i < end; i++) {
    uint32_t label = own->actions[i].label;
    if (taus_only && label != LABEL_TAU) continue;
    VEC_PUSH(own->arena, pairs,
             pair_of(label, store_add(space->store, successor_target(own, i), state)));
  }
  pairs_sort(own->arena, pairs);
  VEC_EACH (pair, pairs)
    VEC_PUSH(arena, out, (struct edge){state, pair_high(*pair), pair_low(*pair)});
}

enum finding space_edges(struct space *space, uint32_t state, bool taus_only, struct arena *arena,
                         edge_vec *out) {
  enum finding finding = space_prepare(space, state, !taus_only);
  struct successors *own = &space->own;
  space_note_sample(space, own->sampled);
  store_prefetch(space->store, own->targets, own->count);
  add_edges(space, state, 0, own->count, taus_only, arena, out);
  space_poll(space);
  return finding;
}

enum { BATCH_STATES = 32 };

/* Puts in `own` the moves of `first`, and of some prepared states after it, so that their look-ups
 * overlap. Returns how many states that is. The moves of each end at its place in `ends`. */
static uint32_t expand_batch(struct space *space, uint32_t first, size_t *ends) {
  struct successors *own = &space->own;
  space_prepare(space, first, true);
  uint32_t count = 0;
  do {
    space_note_sample(space, own->sampled);
    ends[count++] = own->count;
  } while (count < BATCH_STATES && first + count < space->store->count &&
           space_expand(space, first + count, true, own) != FOUND_UNPREPARED);
  store_prefetch(space->store, own->targets, own->count);
  return count;
}

struct lts space_lts(struct space *space, struct arena *arena) {
  struct lts lts = {};
  while (lts.state_count < space->store->count) {
    size_t ends[BATCH_STATES];
    size_t known = lts.edges.count;
    uint32_t count = expand_batch(space, lts.state_count, ends);
    for (uint32_t i = 0; i < count; i++)
      add_edges(space, lts.state_count++, i ? ends[i - 1] : 0, ends[i], false, arena, &lts.edges);
    space_poll(space);
    effort_spend(30 * (count + lts.edges.count - known));
    if (space->sampled) raise_reached(space->sampled);
    progress_set(space->store->count, 0);
  }
  return lts;
}

[[noreturn]] void fail_to_retrace(void) {
  fail(FAILURE_LIMIT, (struct span){}, "internal error: the search cannot retrace its steps");
}

/* A tau, if there is one. */
static struct edge edge_between(struct space *space, uint32_t from, uint32_t to) {
  space_prepare(space, from, true);
  const struct successors *own = &space->own;
  struct edge edge = {from, NO_NUMBER, to};
  for (size_t i = 0; i < own->count; i++)
    if (own->actions[i].label < edge.label &&
        store_holds(own->words, space->store, to, successor_target(own, i)))
      edge.label = own->actions[i].label;
  if (edge.label == NO_NUMBER) fail_to_retrace();
  return edge;
}

edge_vec space_path(struct space *space, struct arena *arena, uint32_t state) {
  edge_vec path = {};
  for (uint32_t at = state; at; at = store_parent(space->store, at)) path.count++;
  path.items = ARENA_ARRAY(arena, struct edge, path.capacity = path.count);
  for (size_t i = path.count; i-- > 0; state = path.items[i].from)
    path.items[i] = edge_between(space, store_parent(space->store, state), state);
  return path;
}
