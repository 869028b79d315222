/* Each parallel operator keeps the partial rules that wait there for a partner. A new port climbs
 * the tree, joining those that it meets, and what reaches the root is a rule. */
#include "base/budget.h"
#include "base/map.h"
#include "data/dot.h"
#include "data/error.h"
#include "data/logic.h"
#include "data/substitute.h"
#include "process/network.h"
#include "process/route.h"

typedef VEC(const struct rule *) waiting_vec;

/* The rules that wait on one side of one operator. */
struct waiting_room {
  struct map by_event; /* a closed event, or the channel of an open one */
  struct map by_channel;
};

struct wiring {
  struct arena *arena;
  const struct network *network;
  struct map rooms; /* by the junction that the rules come from */
};

struct climb {
  struct wiring *wiring;
  struct arena *scratch, *arena;
  rule_vec *out;
};

struct wiring *wiring_new(struct arena *arena, const struct network *network) {
  struct wiring *wiring = ARENA_NEW(arena, struct wiring);
  *wiring = (struct wiring){arena, network, {.arena = arena}};
  return wiring;
}

static struct rule copy_rule(struct arena *arena, const struct rule *rule) {
  struct rule copy = *rule;
  copy.parties = ARENA_COPY(arena, struct party, rule->parties, rule->party_count);
  return copy;
}

static void substitute_rule(struct rule *rule, struct party *parties,
                            const struct substitution *substitution) {
  rule->guard = term_substitute(rule->guard, substitution);
  if (rule->guard == TERM_FALSE) return;
  rule->event = term_substitute(rule->event, substitution);
  if (rule->hidden) rule->hidden = term_substitute(rule->hidden, substitution);
  for (size_t i = 0; i < rule->party_count; i++) {
    parties[i].event = term_substitute(parties[i].event, substitution);
    /* The party has no such event. */
    if (term_is_error(parties[i].event)) rule->guard = TERM_FALSE;
  }
}

static bool is_hole(term t) { return term_kind(t) == TERM_CHOSEN; }

/* Fills holes so that the two events agree, and gives the condition that is left. */
static term unify(term left, term right, term *filled, size_t hole_count) {
  struct substitution so_far = {.chosen = filled, .chosen_count = hole_count};
  if (term_kind(left) != TERM_SYMBOL) left = term_substitute(left, &so_far);
  if (term_kind(right) != TERM_SYMBOL) right = term_substitute(right, &so_far);
  if (left == right) return TERM_TRUE;
  if (term_kind(left) == TERM_SYMBOL && term_kind(right) == TERM_SYMBOL) {
    term condition = term_bool(term_symbol(left) == term_symbol(right));
    for (size_t i = 0; i < term_count(left) && condition != TERM_FALSE; i++)
      condition =
          logic_and(condition, unify(term_kid(left, i), term_kid(right, i), filled, hole_count));
    return condition;
  }
  term hole = is_hole(right) ? right : left;
  term value = term_substitute(hole == right ? left : right, &so_far);
  if (!is_hole(hole) || term_mentions(value, hole)) return term_equal(left, right);
  for (size_t i = 0; i < hole_count; i++)
    if (filled[i]) filled[i] = term_replace(filled[i], hole, value);
  filled[term_number(hole)] = value;
  return TERM_TRUE;
}

/* Numbers the holes that are left from 0. */
static void close_gaps(struct arena *scratch, struct rule *rule, struct party *parties,
                       const term *filled) {
  term *numbers = ARENA_ARRAY(scratch, term, rule->hole_count);
  size_t count = rule->hole_count;
  rule->hole_count = 0;
  for (size_t i = 0; i < count; i++)
    if (!filled[i]) numbers[i] = term_chosen(rule->hole_count++);
  if (rule->hole_count)
    substitute_rule(rule, parties,
                    &(struct substitution){.chosen = numbers, .chosen_count = count});
}

static struct rule join(struct arena *scratch, const struct rule *left, const struct rule *right) {
  struct rule both = *left, second = *right;
  struct party *parties =
      ARENA_ARRAY(scratch, struct party, left->party_count + right->party_count);
  both.parties = parties;
  both.hole_count += right->hole_count;
  for (size_t i = 0; i < left->party_count; i++) parties[i] = left->parties[i];
  for (size_t i = 0; i < right->party_count; i++) parties[both.party_count++] = right->parties[i];
  if (left->hole_count && right->hole_count) {
    term *shifted = ARENA_ARRAY(scratch, term, right->hole_count);
    for (size_t i = 0; i < right->hole_count; i++) shifted[i] = term_chosen(left->hole_count + i);
    substitute_rule(&second, parties + left->party_count,
                    &(struct substitution){.chosen = shifted, .chosen_count = right->hole_count});
  }
  term *filled = ARENA_ARRAY(scratch, term, both.hole_count);
  both.guard = logic_and(logic_and(left->guard, second.guard),
                         unify(left->event, second.event, filled, both.hole_count));
  if (!both.hole_count || both.guard == TERM_FALSE) return both;
  substitute_rule(&both, parties,
                  &(struct substitution){.chosen = filled, .chosen_count = both.hole_count});
  if (both.guard != TERM_FALSE) close_gaps(scratch, &both, parties, filled);
  return both;
}

static struct waiting_room *room_of(struct wiring *wiring, const struct junction *junction) {
  struct waiting_room *room = map_get(&wiring->rooms, junction);
  if (room) return room;
  room = ARENA_NEW(wiring->arena, struct waiting_room);
  room->by_event.arena = room->by_channel.arena = wiring->arena;
  map_put(&wiring->rooms, junction, room);
  return room;
}

static void enlist(struct map *lists, const void *key, const struct rule *rule) {
  waiting_vec *list = map_obtain(lists, key, nullptr, sizeof *list);
  VEC_PUSH(lists->arena, list, rule);
}

static void climb_from(const struct climb *climb, const struct junction *junction,
                       struct rule rule);

static void meet_all(const struct climb *climb, const struct junction *junction,
                     const struct rule *rule, const waiting_vec *partners) {
  const struct junction *parent = junction->parent;
  for (size_t i = 0; partners && i < partners->count; i++) {
    const struct rule *partner = partners->items[i];
    if (!ports_may_match(rule->event, partner->event)) continue;
    struct rule both = parent->kids[0] == junction ? join(climb->scratch, rule, partner)
                                                   : join(climb->scratch, partner, rule);
    if (both.guard == TERM_FALSE) continue;
    term result = route_meeting(parent->process, both.event);
    if (result == EVENT_TAU) both.hidden = both.event;
    both.event = result;
    climb_from(climb, parent, both);
  }
}

static void wait_and_meet(const struct climb *climb, const struct junction *junction,
                          const struct rule *arriving) {
  struct wiring *wiring = climb->wiring;
  struct rule *rule = ARENA_NEW(wiring->arena, struct rule);
  *rule = copy_rule(wiring->arena, arriving);
  const struct symbol *channel = term_symbol(rule->event);
  bool is_exact = term_is_canonical(rule->event);
  struct waiting_room *own = room_of(wiring, junction);
  enlist(&own->by_event, is_exact ? (const void *)rule->event : channel, rule);
  enlist(&own->by_channel, channel, rule);
  const struct junction *parent = junction->parent;
  struct waiting_room *other = room_of(wiring, parent->kids[parent->kids[0] == junction]);
  if (is_exact) meet_all(climb, junction, rule, map_get(&other->by_event, rule->event));
  meet_all(climb, junction, rule,
           map_get(is_exact ? &other->by_event : &other->by_channel, channel));
}

static void climb_from(const struct climb *climb, const struct junction *junction,
                       struct rule rule) {
  budget_descend((struct span){});
  if (term_is_error(rule.guard)) {
    rule.event = rule.guard;
    rule.guard = TERM_TRUE;
  }
  const struct junction *parent = junction->parent;
  if (!parent || !event_is_visible(rule.event)) {
    VEC_PUSH(climb->arena, climb->out, copy_rule(climb->arena, &rule));
    return;
  }
  route_vec routes = {};
  route_event(climb->scratch, parent->process, parent->kids[1] == junction, rule.event, &routes);
  VEC_EACH (route, &routes) {
    struct rule routed = rule;
    routed.guard = logic_and(rule.guard, route->guard);
    if (routed.guard == TERM_FALSE) continue;
    if (route->event == EVENT_TAU) routed.hidden = rule.event;
    routed.event = route->event;
    if (route->meets && !term_is_error(routed.event) && !term_is_error(routed.guard))
      wait_and_meet(climb, junction, &routed);
    else
      climb_from(climb, parent, routed);
  }
}

void wiring_add(struct wiring *wiring, uint32_t component, uint32_t port, term pattern,
                struct arena *arena, rule_vec *out) {
  struct climb climb = {wiring, arena_new(wiring->arena), arena, out};
  term_vec holes = {};
  term_collect_variables(climb.scratch, pattern, TERM_HAS_CHOSEN, &holes);
  struct party party = {component, port, pattern};
  climb_from(&climb, wiring->network->components.items[component].junction,
             (struct rule){holes.count, TERM_TRUE, pattern, nullptr, 1, &party});
  arena_free(climb.scratch);
}
