#include "graph/growth.h"

#include "base/budget.h"
#include "data/eval.h"
#include "process/semantics.h"

#include <inttypes.h>

enum { SUSPECT_DEEPENINGS = 6, GROWING_STATES = 5000, OPERATORS_PER_STATE = 30, RECENT_SHARE = 16 };

struct tally {
  struct map counts;
  const struct binding *commonest;
  size_t most;
};

static size_t count_one_more(struct map *counts, const void *first, const void *second) {
  size_t count = (size_t)map_get2(counts, first, second) + 1;
  map_put2(counts, first, second, (void *)count);
  return count;
}

static void tally_owners(struct tally *tally, term state) {
  budget_descend((struct span){});
  const struct binding *owner = term_kind(state) == TERM_CALL ? term_body(state)->owner : nullptr;
  size_t count = owner ? count_one_more(&tally->counts, owner, nullptr) : 0;
  if (count > tally->most) {
    tally->most = count;
    tally->commonest = owner;
  }
  if (term_kind(state) != TERM_PROCESS && term_kind(state) != TERM_CALL) return;
  for (size_t i = 0; i < term_count(state); i++) tally_owners(tally, term_kid(state, i));
}

static const struct binding *commonest_definition(term state) {
  struct tally tally = {.counts = {.arena = arena_new(term_store_arena())}};
  tally_owners(&tally, state);
  arena_free(tally.counts.arena);
  return tally.commonest;
}

[[noreturn]] static void fail_growing(const struct growth *growth) {
  const struct binding *definition = commonest_definition(growth->deepest);
  fail(FAILURE_LIMIT, definition ? definition->span : process_span(growth->deepest),
       "'%s' keeps growing, by starting processes that do not end: it was followed until they "
       "were nested %zu deep (--max-states follows it further)",
       definition ? definition->name : "the process", growth->depth);
}

[[noreturn]] void growth_fail(const struct growth *growth, uint64_t most_states) {
  if (growth->recurs && growth->spent_at_deepest >= growth->spent / RECENT_SHARE)
    fail_growing(growth);
  fail(FAILURE_LIMIT, growth->deepest ? process_span(growth->deepest) : (struct span){},
       "the graph has more than %" PRIu64 " states (--max-states)", most_states);
}

void growth_watch(struct growth *growth, const struct skeleton *skeleton,
                  const struct origin *origin) {
  if (growth->recurs) growth->spent += skeleton->width;
  if (skeleton->depth <= growth->depth) return;
  growth->depth = skeleton->depth;
  growth->deepest = skeleton->control;
  growth->spent_at_deepest = growth->spent;
  if (growth->spent / OPERATORS_PER_STATE > budget_max_states(GROWING_STATES)) fail_growing(growth);
  origin = origin_first_step(origin);
  if (origin && origin->span.source)
    growth->recurs |= count_one_more(&growth->deepenings, origin->span.source,
                                     term_small(origin->span.start)) >= SUSPECT_DEEPENINGS;
}
