/* Depth first finds the long cycles of a vast space, but can lose itself in an endless one and
 * takes winding ways. So it is interleaved with looks at all that lies near the start. */
#include "check/hunt.h"

enum { LEAST_NEAR = 64, NEAR_BEFORE_DIVING = 16 * 1024, GROWTH = 4, DIVE_PER_NEAR = 32 };

struct hunter {
  struct router *router;
  struct prey prey;
  size_t most_near;
  bool has_all; /* nothing lies beyond what is near */
  bool has_universal;
  vertex_vec best;
  uint32_t best_rank;
};

static enum advice go_near(void *data, const struct hop *hop) {
  struct hunter *hunter = data;
  struct router *router = hunter->router;
  hunter->has_universal |= hop->to.node == router->monitor->universal;
  if (*vertex_slot(&router->ranks, hop->to)) return ADVICE_AVOID;
  if (router->visits.count >= hunter->most_near) {
    hunter->has_all = false;
    return ADVICE_AVOID;
  }
  if (!router->terrain->fans[hop->to.state].is_known)
    terrain_expand(router->terrain, hop->to.state);
  return ADVICE_GO_ON;
}

static bool take_if_wanted(void *data, const struct cluster *cluster) {
  struct hunter *hunter = data;
  if (!hunter->prey.is_wanted(hunter->prey.data, cluster)) return false;
  hunter->best.count = 0;
  for (size_t i = 0; i < cluster->count; i++)
    VEC_PUSH(hunter->router->arena, &hunter->best, cluster->members[i]);
  return true;
}

static bool take_if_nearer(void *data, const struct cluster *cluster) {
  struct hunter *hunter = data;
  uint32_t least = UINT32_MAX;
  for (size_t i = 0; i < cluster->count; i++) {
    uint32_t rank = *vertex_slot(&hunter->router->ranks, cluster->members[i]);
    if (rank < least) least = rank;
  }
  if (least < hunter->best_rank && take_if_wanted(hunter, cluster)) hunter->best_rank = least;
  return false;
}

static void survey_once(struct hunter *hunter, struct survey_options options) {
  struct router *router = hunter->router;
  struct arena *scratch = arena_new(router->arena);
  survey_run(survey_start(scratch, router->terrain, router->monitor, options), hunter->most_near);
  arena_free(scratch);
}

static void look_near(struct hunter *hunter) {
  hunter->has_all = true;
  route_find(hunter->router, (struct vertex){}, go_near, hunter, nullptr);
  survey_once(hunter, (struct survey_options){.judge = take_if_nearer,
                                              .data = hunter,
                                              .within = &hunter->router->ranks});
}

static void dive_in_turns(struct hunter *hunter, struct survey_options options) {
  options.takes_turns = true;
  options.is_dead_end = hunter->prey.is_unpromising;
  survey_once(hunter, options);
  if (hunter->best.count || !options.is_dead_end) return;
  options.is_dead_end = nullptr;
  survey_once(hunter, options);
}

static void search(struct hunter *hunter) {
  struct router *router = hunter->router;
  struct survey_options options = {
      .judge = take_if_wanted, .data = hunter, .is_eager = hunter->prey.is_eager};
  struct arena *scratch = arena_new(router->arena);
  struct survey *dive = survey_start(scratch, router->terrain, router->monitor, options);
  for (hunter->most_near = LEAST_NEAR;; hunter->most_near *= GROWTH) {
    look_near(hunter);
    if (hunter->best.count || hunter->has_all) break;
    if (hunter->most_near < NEAR_BEFORE_DIVING) continue;
    if (hunter->has_universal) break;
    dive_in_turns(hunter, options);
    if (hunter->best.count || survey_run(dive, hunter->most_near * DIVE_PER_NEAR) != SURVEY_PAUSED)
      break;
  }
  arena_free(scratch);
}

static enum advice go_to_member(void *members, const struct hop *hop) {
  return *vertex_slot(members, hop->to) ? ADVICE_ARRIVE : ADVICE_GO_ON;
}

static enum advice go_to_universal(void *router, const struct hop *hop) {
  return hop->to.node == ((struct router *)router)->monitor->universal ? ADVICE_ARRIVE
                                                                       : ADVICE_GO_ON;
}

struct trophy hunt(struct router *router, struct prey prey) {
  struct hunter hunter = {.router = router,
                          .prey = prey,
                          .has_universal = router->monitor->universal == 0,
                          .best_rank = UINT32_MAX};
  search(&hunter);
  struct trophy trophy = {.members = vertex_table_new(router->arena, router->monitor)};
  struct vertex start = {};
  if (hunter.best.count) {
    trophy.kind = TROPHY_CLUSTER;
    VEC_EACH (member, &hunter.best) *vertex_slot(&trophy.members, *member) = 1;
    if (!*vertex_slot(&trophy.members, start))
      route_find(router, start, go_to_member, &trophy.members, &trophy.stem);
  } else if (hunter.has_universal) {
    trophy.kind = TROPHY_UNIVERSAL;
    if (router->monitor->universal)
      route_find(router, start, go_to_universal, router, &trophy.stem);
  } else {
    terrain_require_whole(router->terrain);
  }
  return trophy;
}
