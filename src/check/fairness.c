#include "check/fairness.h"

bool step_disturbs(const struct step *step, const struct step *other) {
  return locations_meet(step->is_special ? step->changes : step->needs, other->needs);
}

/* A move that was not sampled may be owed a turn. It needs some thread that has an input, or else
 * is one of the operators around them all. */
static void owe_unsampled(struct debts *debts, uint32_t state) {
  struct terrain *terrain = debts->terrain;
  struct arena *arena = terrain->space->arena;
  struct arena *scratch = arena_new(arena);
  thread_vec threads = space_threads(terrain->space, state, scratch);
  VEC_PUSH(arena, &debts->steps, steps_unsampled(&terrain->steps, LOCATION_HERE));
  VEC_EACH (thread, &threads)
    if (thread->has_input)
      VEC_PUSH(arena, &debts->steps, steps_unsampled(&terrain->steps, thread->location));
  arena_free(scratch);
}

void debts_open(struct debts *debts, uint32_t state) {
  struct arena *arena = debts->terrain->space->arena;
  VEC_RESERVE(arena, &debts->seen, debts->terrain->steps.list.count);
  debts->round++;
  debts->steps.count = 0;
  EACH_LINK (link, debts->terrain, state) VEC_PUSH(arena, &debts->steps, link->step);
  if (debts->terrain->fans[state].is_partial) owe_unsampled(debts, state);
}

static bool is_enabled(const struct terrain *terrain, uint32_t state, uint32_t step) {
  if (step != STEP_REST && terrain_step(terrain, step)->label == NO_NUMBER)
    return terrain->fans[state].is_partial;
  EACH_LINK (link, terrain, state)
    if (link->step == step) return true;
  return false;
}

static bool pays(const struct terrain *terrain, const struct hop *hop, uint32_t debt) {
  return hop->step == debt ||
         step_disturbs(terrain_step(terrain, hop->step), terrain_step(terrain, debt)) ||
         !is_enabled(terrain, hop->to.state, debt);
}

bool debts_would_shrink(const struct debts *debts, const struct hop *hop) {
  VEC_EACH (debt, &debts->steps)
    if (pays(debts->terrain, hop, *debt)) return true;
  return false;
}

void debts_pay(struct debts *debts, const struct hop *hop) {
  size_t kept = 0;
  VEC_EACH (debt, &debts->steps)
    if (!pays(debts->terrain, hop, *debt)) debts->steps.items[kept++] = *debt;
  debts->steps.count = kept;
}

struct audit {
  const struct cluster *cluster;
  struct debts *debts;
};

static enum advice pay_by_new_steps(void *data, const struct hop *hop) {
  struct audit *audit = data;
  struct debts *debts = audit->debts;
  if (debts->seen.items[hop->step] == debts->round || !cluster_has(audit->cluster, hop->to))
    return ADVICE_GO_ON;
  debts->seen.items[hop->step] = debts->round;
  debts_pay(debts, hop);
  return debts->steps.count ? ADVICE_GO_ON : ADVICE_ARRIVE;
}

static bool is_always_enabled(const struct cluster *cluster, const struct terrain *terrain,
                              uint32_t step) {
  for (size_t i = 0; i < cluster->count; i++)
    if (!is_enabled(terrain, cluster->members[i].state, step)) return false;
  return true;
}

bool cluster_is_fair(const struct cluster *cluster, struct debts *debts) {
  const struct terrain *terrain = debts->terrain;
  debts_open(debts, cluster->members->state);
  cluster_scan(cluster, pay_by_new_steps, &(struct audit){cluster, debts});
  VEC_EACH (debt, &debts->steps)
    if (is_always_enabled(cluster, terrain, *debt)) return false;
  return true;
}

static bool is_forbidden(const struct terrain *terrain, const struct monitor *monitor,
                         struct vertex vertex, uint32_t step) {
  uint32_t cue = terrain_cue(terrain, terrain->fans[vertex.state], step);
  return !monitor_arcs(monitor, vertex.node, cue)->count;
}

bool owes_a_forbidden_step(const struct terrain *terrain, const struct monitor *monitor,
                           struct vertex vertex) {
  EACH_LINK (owed, terrain, vertex.state) {
    if (!is_forbidden(terrain, monitor, vertex, owed->step)) continue;
    bool has_rival = false;
    EACH_LINK (rival, terrain, vertex.state)
      has_rival |=
          !is_forbidden(terrain, monitor, vertex, rival->step) &&
          step_disturbs(terrain_step(terrain, rival->step), terrain_step(terrain, owed->step));
    if (!has_rival) return true;
  }
  return false;
}
