#include "check/starvation.h"

#include "base/budget.h"
#include "check/alphabet.h"
#include "check/fairness.h"

struct inquest {
  struct arena *arena, *scratch;
  struct replay *replay;
  const struct terrain *terrain;
  const struct counterexample *example;
  number_vec enabled; /* the steps that some state of the cycle has */
  pair_vec taken;     /* each step of the cycle, and its first place there */
  term moving;        /* the location of all these */
  term succeeding;    /* and of those that the formula names */
  term asking;        /* that of the last such step before the cycle */
};

struct starvation starvation_blocked(struct replay *replay, const struct thread *thread) {
  return (struct starvation){.component = thread->component,
                             .plight = PLIGHT_BLOCKED,
                             .events = replay_offers(replay, thread->state)};
}

static bool is_named(const struct step *step) {
  return step->cue > CUE_FIRST_LETTER + LETTER_OTHER;
}

static void go_round(struct inquest *inquest, hop_vec cycle) {
  const struct terrain *terrain = inquest->terrain;
  bool *is_enabled = ARENA_ARRAY(inquest->scratch, bool, terrain->steps.list.count);
  bool *is_taken = ARENA_ARRAY(inquest->scratch, bool, terrain->steps.list.count);
  for (uint32_t i = 0; i < cycle.count; i++) {
    const struct hop *hop = &cycle.items[i];
    EACH_LINK (link, terrain, hop->from.state) {
      if (!is_enabled[link->step]) VEC_PUSH(inquest->scratch, &inquest->enabled, link->step);
      is_enabled[link->step] = true;
    }
    if (is_taken[hop->step]) continue;
    is_taken[hop->step] = true;
    VEC_PUSH(inquest->scratch, &inquest->taken, pair_of(hop->step, i));
    const struct step *step = terrain_step(terrain, hop->step);
    inquest->moving = location_union(inquest->moving, step->needs);
    if (is_named(step)) inquest->succeeding = location_union(inquest->succeeding, step->needs);
  }
}

/* Of a thread that stands still. */
static struct starvation plight_of(const struct inquest *inquest, const struct thread *thread) {
  struct starvation starved = {.component = thread->component, .plight = PLIGHT_IGNORED};
  struct step wanted = {.needs = LOCATION_IDLE};
  VEC_EACH (number, &inquest->enabled) {
    budget_poll();
    const struct step *step = terrain_step(inquest->terrain, *number);
    if (!locations_meet(step->needs, thread->location)) continue;
    VEC_PUSH(inquest->arena, &starved.events, step->event);
    wanted.needs = location_union(wanted.needs, step->needs);
  }
  if (!starved.events.count) return starvation_blocked(inquest->replay, thread);
  events_sort(&starved.events);
  VEC_EACH (pair, &inquest->taken)
    if (step_disturbs(terrain_step(inquest->terrain, pair_high(*pair)), &wanted))
      VEC_PUSH(inquest->arena, &starved.disturbances,
               inquest->example->cycle.items[pair_low(*pair)]);
  if (starved.disturbances.count) starved.plight = PLIGHT_DISTURBED;
  return starved;
}

/* A server with no client is not starved, and nor is all that moves without success. So those that
 * are blocked or spin count only if they took part in the last event that the formula names, or
 * are blocked and nobody else is left behind. */
void starvation_explain(struct arena *arena, struct replay *replay, const struct terrain *terrain,
                        const struct lasso *lasso, struct counterexample *example) {
  struct inquest inquest = {arena,
                            terrain->space->arena,
                            replay,
                            terrain,
                            example,
                            .moving = LOCATION_IDLE,
                            .succeeding = LOCATION_IDLE,
                            .asking = LOCATION_IDLE};
  go_round(&inquest, lasso->cycle);
  VEC_EACH (hop, &lasso->stem)
    if (is_named(terrain_step(terrain, hop->step)))
      inquest.asking = terrain_step(terrain, hop->step)->needs;
  thread_vec threads = space_threads(terrain->space, route_end(lasso->stem).state, inquest.scratch);
  VEC(struct starvation) bystanders = {};
  bool has_asker = false;
  VEC_EACH (thread, &threads) {
    if (locations_meet(thread->location, inquest.moving)) continue;
    struct starvation starved = plight_of(&inquest, thread);
    bool has_asked = locations_meet(thread->location, inquest.asking);
    has_asker |= has_asked;
    if (has_asked || starved.plight != PLIGHT_BLOCKED)
      VEC_PUSH(arena, &example->starved, starved);
    else if (starved.events.count)
      VEC_PUSH(inquest.scratch, &bystanders, starved);
  }
  VEC_EACH (thread, &threads)
    if (!has_asker && locations_meet(thread->location, inquest.asking) &&
        !locations_meet(thread->location, inquest.succeeding))
      VEC_PUSH(arena, &example->starved,
               (struct starvation){.component = thread->component, .plight = PLIGHT_SPINNING});
  if (example->starved.count) return;
  VEC_APPEND(arena, &example->starved, &bystanders);
}
