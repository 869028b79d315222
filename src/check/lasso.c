#include "check/lasso.h"

#include "check/fairness.h"

static bool is_accepting(void *debts, const struct cluster *cluster) {
  return cluster->marks == ALL_MARKS && (!debts || cluster_is_fair(cluster, debts));
}

struct trophy hunt_accepted(struct router *router, bool is_fair) {
  struct debts debts = {.terrain = router->terrain};
  return hunt(router, (struct prey){is_accepting, is_fair ? &debts : nullptr, !is_fair,
                                    is_fair ? owes_a_forbidden_step : nullptr});
}

/* What a cycle has yet to do. */
struct errands {
  const struct vertex_table *members;
  struct vertex home;
  uint64_t marks;
  struct debts debts;
};

static bool are_done(const struct errands *errands) {
  return !errands->marks && !errands->debts.steps.count;
}

static enum advice go_on_errand(void *data, const struct hop *hop) {
  const struct errands *errands = data;
  if (!*vertex_slot(errands->members, hop->to)) return ADVICE_AVOID;
  bool arrives = are_done(errands)
                     ? vertex_equal(hop->to, errands->home)
                     : (hop->marks & errands->marks) || debts_would_shrink(&errands->debts, hop);
  return arrives ? ADVICE_ARRIVE : ADVICE_GO_ON;
}

struct lasso lasso_of(struct router *router, const struct trophy *trophy, bool is_fair) {
  struct lasso lasso = {.stem = trophy->stem};
  if (trophy->kind != TROPHY_CLUSTER) return lasso;
  struct errands errands = {&trophy->members, route_end(lasso.stem), ALL_MARKS,
                            .debts.terrain = router->terrain};
  if (is_fair) debts_open(&errands.debts, errands.home.state);
  for (struct vertex at = errands.home; !are_done(&errands) || !vertex_equal(at, errands.home);
       at = route_end(lasso.cycle)) {
    size_t next = lasso.cycle.count;
    if (!route_find(router, at, go_on_errand, &errands, &lasso.cycle)) fail_to_retrace();
    for (; next < lasso.cycle.count; next++) {
      errands.marks &= ~lasso.cycle.items[next].marks;
      debts_pay(&errands.debts, &lasso.cycle.items[next]);
    }
  }
  return lasso;
}

static bool are_alike(const struct hop *first, const struct hop *second) {
  return first->from.state == second->from.state && first->step == second->step &&
         first->to.state == second->to.state;
}

static bool has_period(hop_vec cycle, size_t period) {
  if (cycle.count % period) return false;
  for (size_t i = period; i < cycle.count; i++)
    if (!are_alike(&cycle.items[i], &cycle.items[i - period])) return false;
  return true;
}

static void reverse(struct hop *first, struct hop *end) {
  for (; end - first > 1; first++) {
    struct hop hop = *first;
    *first = *--end;
    *end = hop;
  }
}

void lasso_tighten(struct lasso *lasso, size_t kept) {
  hop_vec *stem = &lasso->stem;
  hop_vec *cycle = &lasso->cycle;
  if (!cycle->count) return;
  size_t period = 1;
  while (!has_period(*cycle, period)) period++;
  cycle->count = period;
  size_t start = period;
  for (; stem->count > kept && are_alike(&stem->items[stem->count - 1], &cycle->items[start - 1]);
       stem->count--)
    if (!--start) start = period;
  reverse(cycle->items, cycle->items + start);
  reverse(cycle->items + start, cycle->items + period);
  reverse(cycle->items, cycle->items + period);
  if (cycle->items->step == STEP_REST) cycle->count = 0;
}

void replay_hops(struct replay *replay, const struct terrain *terrain, hop_vec hops,
                 run_step_vec *steps) {
  VEC_EACH (hop, &hops) {
    const struct step *step = terrain_step(terrain, hop->step);
    replay_move(replay, (struct edge){hop->from.state, step->label, hop->to.state}, step->joint,
                steps);
  }
}
