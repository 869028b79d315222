#include "graph/growth.h"

#include "base/budget.h"
#include "data/eval.h"
#include "process/semantics.h"

#include <inttypes.h>
#include <stdio.h>

enum {
  MOST_EXTRA_DEPTH = 1000,
  MOST_EXTRA_WIDTH = 1000,
  MOST_EXTRA_REPEATS = 5,
  NOTICEABLE_WIDTH = 8,
};

void growth_start(struct growth *growth) {
  *growth = (struct growth){.may_advise = growth->may_advise, .has_advised = growth->has_advised};
}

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
  budget_descend((struct span){0});
  const struct binding *owner = term_kind(state) == TERM_CALL ? term_body(state)->owner : NULL;
  size_t count = owner ? count_one_more(&tally->counts, owner, NULL) : 0;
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

static _Noreturn void fail_growing(const struct growth *growth, const char *limit) {
  const struct binding *definition = commonest_definition(growth->largest);
  fail(FAILURE_LIMIT, definition ? definition->span : process_span(growth->largest),
       "'%s' keeps growing, by starting processes that do not end: %s",
       definition ? definition->name : "the process", limit);
}

_Noreturn void growth_fail(const struct growth *growth, uint64_t most_states) {
  char limit[FAILURE_MESSAGE_BYTES];
  snprintf(limit, sizeof limit, "the graph has more than %" PRIu64 " states (--max-states)",
           most_states);
  if (growth->largest_width > growth->first_width + NOTICEABLE_WIDTH) fail_growing(growth, limit);
  fail(FAILURE_LIMIT, growth->largest ? process_span(growth->largest) : (struct span){0}, "%s",
       limit);
}

static size_t most_repeats(struct arena *scratch, const struct skeleton *skeleton,
                           struct home *repeated) {
  struct map counts = {.arena = scratch};
  size_t most = 0;
  for (size_t i = 0; i < skeleton->slots.count; i++) {
    struct home home = skeleton->homes.items[i];
    if (!term_has(skeleton->slots.items[i], TERM_HAS_VARIABLE | TERM_HAS_CHOSEN)) continue;
    size_t count = count_one_more(&counts, home.holder, home.position);
    if (count <= most) continue;
    most = count;
    *repeated = home;
  }
  return most;
}

bool growth_watch(struct growth *growth, struct arena *scratch, const struct skeleton *skeleton,
                  bool is_initial, struct home *repeated) {
  /* A jump is a parallel composition that starts. Growth comes a little at a time. */
  bool is_jump = is_initial || skeleton->width > 2 * growth->largest_width + NOTICEABLE_WIDTH;
  if (skeleton->width >= growth->largest_width) {
    growth->largest_width = skeleton->width;
    growth->largest = skeleton->control;
  }
  if (is_jump && (is_initial || skeleton->width < (size_t)MOST_EXTRA_WIDTH * MOST_EXTRA_WIDTH)) {
    growth->first_depth = skeleton->depth;
    growth->first_width = growth->largest_width;
    growth->first_repeats = skeleton->width;
    return false;
  }
  if (skeleton->depth > growth->first_depth + MOST_EXTRA_DEPTH ||
      skeleton->width > 2 * (growth->first_width + MOST_EXTRA_WIDTH))
    fail_growing(growth, "a state has gained more than 1000 of them");
  if (!growth->may_advise || skeleton->slots.count <= MOST_EXTRA_REPEATS ||
      most_repeats(scratch, skeleton, repeated) <= growth->first_repeats + MOST_EXTRA_REPEATS)
    return false;
  return growth->has_advised = true;
}
