#include "check/terrain.h"

#include "base/budget.h"
#include "base/progress.h"

enum { MOST_LINKS = (1 << 24) - 1, LEASED_STATES = 1024, STATES_PER_POLL = 256 };

static void fit(struct terrain *terrain, size_t more_links) {
  terrain->fans =
      region_fit(terrain->fan_region, terrain->space->store->limit * sizeof(struct fan));
  terrain->links =
      region_fit(terrain->link_region, (terrain->link_count + more_links) * sizeof(struct link));
}

struct terrain *terrain_new(struct attempt *attempt, term process, enum shrinking shrinking,
                            struct step_options options) {
  struct space *space = space_new(attempt->arena, attempt, process, shrinking, nullptr);
  struct terrain *terrain = ARENA_NEW(space->arena, struct terrain);
  terrain->space = space;
  terrain->steps = steps_new(space, options);
  terrain->fan_region = region_new(space->arena);
  terrain->link_region = region_new(space->arena);
  terrain->raw.arena = space->arena;
  fit(terrain, 1);
  attempt->counts = (struct search_counts){.states = 1};
  return terrain;
}

static void prepare_state(void *data) {
  struct terrain *terrain = data;
  space_prepare(terrain->space, terrain->preparing, false);
}

/* Leaves them in the space's `own`. An evaluation error waits until the search is over, so that the
 * verdict does not depend on its order. */
static bool find_moves(struct terrain *terrain, uint32_t state) {
  struct space *space = terrain->space;
  successors_reset(&space->own, space->store->words);
  if (space_expand(space, state, false, &space->own) != FOUND_UNPREPARED) return true;
  terrain->preparing = state;
  struct failure failure;
  bool is_prepared = failure_catch(prepare_state, terrain, &failure);
  if (!is_prepared && failure.kind != FAILURE_INPUT) failure_raise(&failure);
  if (!is_prepared && !terrain->error.kind) terrain->error = failure;
  steps_refresh(&terrain->steps);
  return is_prepared;
}

/* Leaves the number of each target in `hashes`. */
INLINE void store_targets(size_t words, struct terrain *terrain, uint32_t state) {
  struct store *store = terrain->space->store;
  const struct successors *moves = &terrain->space->own;
  uint64_t *hashes = terrain->hashes.items;
  for (size_t i = 0; i < moves->count; i++) {
    hashes[i] = store_hash(words, moves->targets + i * words);
    store_prefetch_slot(store, hashes[i]);
  }
  for (size_t i = 0; i < moves->count; i++) store_prefetch_record(store, hashes[i]);
  uint32_t fresh = store->own.next;
  for (size_t i = 0; i < moves->count; i++)
    hashes[i] =
        store_insert(words, store, moves->targets + i * words, hashes[i], &store->own, state + 1);
  store->count += store->own.next - fresh;
}

static void identify_steps(struct terrain *terrain, uint32_t state) {
  struct space *space = terrain->space;
  const struct successors *moves = &space->own;
  if (terrain->steps.options.is_located && moves->count &&
      !space_shape(space, moves->source)->is_plain) {
    space_both_moves(space, state, &terrain->raw);
    moves = &terrain->raw;
  }
  terrain->found.count = 0;
  steps_identify(&terrain->steps, moves, space->arena, &terrain->found);
  if (terrain->found.count > MOST_LINKS)
    fail(FAILURE_LIMIT, (struct span){}, "a state has more than %d moves", MOST_LINKS);
}

/* A poll may ask the system for the time, which costs more than a state does. */
static void account(struct terrain *terrain) {
  struct attempt *attempt = terrain->space->attempt;
  attempt->counts.states = terrain->space->store->count;
  attempt->counts.transitions += terrain->found.count;
  budget_poll();
  terrain->expanded++;
  if (terrain->expanded > STATES_PER_POLL && terrain->expanded % STATES_PER_POLL) return;
  progress_set(attempt->counts.states, attempt->counts.depth);
  space_poll(terrain->space);
}

void terrain_expand(struct terrain *terrain, uint32_t state) {
  if (!find_moves(terrain, state)) {
    terrain->fans[state] = (struct fan){.is_known = true, .is_partial = true};
    return;
  }
  struct space *space = terrain->space;
  struct store *store = space->store;
  const struct successors *moves = &space->own;
  identify_steps(terrain, state);
  space_note_sample(space, moves->sampled);
  while (!store_lease(store, &store->own, moves->count, (size_t)LEASED_STATES + moves->count))
    store_reserve(store, moves->count);
  VEC_RESERVE(space->arena, &terrain->hashes, moves->count);
  BY_WIDTH(moves->words, store_targets, terrain, state);

  fit(terrain, terrain->found.count + 1);
  struct link *first = terrain->links + terrain->link_count;
  struct link *link = first;
  VEC_EACH (pair, &terrain->found)
    *link++ = (struct link){pair_low(*pair), (uint32_t)terrain->hashes.items[pair_high(*pair)]};
  if (!moves->count && !moves->sampled) *link++ = (struct link){STEP_REST, state};
  size_t count = (size_t)(link - first);
  terrain->fans[state] =
      (struct fan){terrain->link_count & (((uint64_t)1 << 37) - 1), count & MOST_LINKS, true,
                   moves->may_diverge, moves->sampled != nullptr};
  terrain->link_count += count;
  account(terrain);
}

void terrain_require_whole(const struct terrain *terrain) {
  if (terrain->error.kind) failure_raise(&terrain->error);
  if (terrain->space->sampled) raise_reached(terrain->space->sampled);
}
