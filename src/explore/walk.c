/* Going through a space by the numbers of its states, on one thread. */
#include "base/budget.h"
#include "base/effort.h"
#include "base/progress.h"
#include "explore/space.h"
#include "graph/sort.h"

enum finding space_edges(struct space *space, uint32_t state, bool taus_only, struct arena *arena,
                         edge_vec *out) {
  enum finding finding = space_prepare(space, state, !taus_only);
  struct successors *own = &space->own;
  space_note_sample(space, own->sampled);
  pair_vec *pairs = &own->scratch;
  pairs->count = 0;
  for (size_t i = 0; i < own->count; i++) {
    uint32_t label = own->actions[i].label;
    if (taus_only && label != LABEL_TAU) continue;
    VEC_PUSH(own->arena, pairs,
             pair_of(label, store_add(space->store, successor_target(own, i), state)));
  }
  pairs_sort(own->arena, pairs);
  VEC_EACH (pair, pairs)
    VEC_PUSH(arena, out, (struct edge){state, pair_high(*pair), pair_low(*pair)});
  space_poll(space);
  return finding;
}

struct lts space_lts(struct space *space, struct arena *arena) {
  enum { STATES_PER_REPORT = 1024 };
  struct lts lts = {};
  for (; lts.state_count < space->store->count; lts.state_count++) {
    size_t known = lts.edges.count;
    space_edges(space, lts.state_count, false, arena, &lts.edges);
    effort_spend(30 * (1 + lts.edges.count - known));
    if (space->sampled) raise_reached(space->sampled);
    if (lts.state_count % STATES_PER_REPORT == 0) progress_set(space->store->count, 0);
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
