/* The rules of the operators that route events: the parallels, interrupt and synchronising choice,
 * and hiding and renaming. */
#include "base/budget.h"
#include "data/definedness.h"
#include "data/dot.h"
#include "data/error.h"
#include "data/logic.h"
#include "process/route.h"
#include "process/rules.h"

/* Adds the move as it comes out by a route that needs no partner. */
static void add_routed(struct context context, struct move move, struct route route,
                       struct move_list *out) {
  if (route.event == EVENT_TAU) move.hidden = move.label.event;
  if (term_is_error(route.event)) {
    move.target = error_at(route.event, context.span);
    route.event = EVENT_TAU;
  }
  move.label.event = route.event;
  add_guarded(context, move, route.guard, out);
}

/* A renaming or a link may put a value where it does not fit. */
static void add_route_faults(struct context context, struct move move, const route_vec *routes,
                             struct move_list *out) {
  term own = move.label.event;
  if (!context.semantics->options.shows_faults) return;
  move.label.event = EVENT_TAU;
  move.target = process_fault(context.span);
  VEC_EACH (route, routes)
    if (route->event && route->event != own)
      add_guarded(context, move, logic_and(route->guard, term_fails(route->event)), out);
}

void add_relabelled_moves(struct context context, term process, struct move_list *out) {
  move_vec moves = operand_moves(context, term_kid(process, 0));
  route_vec routes = {};
  VEC_EACH (each, &moves) {
    struct move move = *each;
    routes.count = 0;
    if (event_is_visible(move.label.event))
      route_event(context.arena, process, 0, move.label.event, &routes);
    else
      VEC_PUSH(context.arena, &routes, (struct route){TERM_TRUE, nullptr, false});
    add_route_faults(context, move, &routes, out);
    if (routes.count && move.label.event != EVENT_TICK)
      move.target = with_operand(process, 0, move.target);
    VEC_EACH (route, &routes)
      if (route->event)
        add_routed(context, move, *route, out);
      else
        add_move(context, move, out);
  }
}

static bool is_parallel(term process) {
  return !process_is(process, PROCESS_INTERRUPT) && !process_is(process, PROCESS_SYNC_EXTERNAL);
}

static struct move move_of_one_side(term process, size_t side, struct move move) {
  term event = move.label.event;
  if (is_parallel(process)) {
    if (event == EVENT_TICK) move.label.event = EVENT_TAU;
    move.location = side ? location_pair(LOCATION_IDLE, move.location)
                         : location_pair(move.location, LOCATION_IDLE);
  } else if (event != EVENT_TAU) {
    bool carries_on = process_is(process, PROCESS_INTERRUPT) && !side && event != EVENT_TICK;
    if (!carries_on) return move;
  }
  move.target = with_operand(process, side, move.target);
  return move;
}

/* A move that waits for a partner. */
struct offer {
  const struct move *move;
  struct route route;
  const struct offer *next; /* in the same list of an index */
};
typedef VEC(struct offer) offer_vec;

static offer_vec add_lone_moves(struct context context, term process, size_t side,
                                struct move_list *out) {
  move_vec moves = operand_moves(context, term_kid(process, side));
  offer_vec offers = {};
  route_vec routes = {};
  VEC_EACH (move, &moves) {
    if (!event_is_visible(move->label.event)) {
      add_move(context, move_of_one_side(process, side, *move), out);
      continue;
    }
    routes.count = 0;
    route_event(context.arena, process, side, move->label.event, &routes);
    add_route_faults(context, *move, &routes, out);
    VEC_EACH (route, &routes)
      if (route->meets && !term_is_error(route->event) && !term_is_error(route->guard))
        VEC_PUSH(context.arena, &offers, (struct offer){move, *route, nullptr});
      else
        add_routed(context, move_of_one_side(process, side, *move), *route, out);
  }
  return offers;
}

static bool is_plain(const struct offer *offer) {
  return !offer->move->label.choice_count && offer->move->label.guard == TERM_TRUE &&
         offer->route.guard == TERM_TRUE && term_is_canonical(offer->route.event);
}

static term draft_offer(struct draft *draft, const struct offer *offer, term *target) {
  struct label label = offer->move->label;
  label.guard = logic_and(label.guard, offer->route.guard);
  term carried[] = {offer->move->target, offer->route.event};
  draft_add(draft, &label, nullptr, 0, carried, COUNT_OF(carried));
  *target = carried[0];
  return carried[1];
}

static void add_meeting(struct context context, term process, const struct offer *left,
                        const struct offer *right, struct move_list *out) {
  term event = left->route.event, targets[] = {left->move->target, right->move->target};
  struct draft draft = draft_within(context);
  if (!is_plain(left) || !is_plain(right)) {
    event = draft_offer(&draft, left, &targets[0]);
    draft_unify(&draft, event, draft_offer(&draft, right, &targets[1]));
    if (draft.guard == TERM_FALSE) return;
  }
  struct move move = {
      .label.event = route_meeting(process, event),
      .target = with_operand(process, 0, targets[0]),
      .location = (is_parallel(process) ? location_pair : location_union)(left->move->location,
                                                                          right->move->location),
      .origin = origin_join(ORIGIN_TOGETHER, left->move->origin, right->move->origin)};
  if (!term_is_error(move.target)) move.target = with_operand(move.target, 1, targets[1]);
  if (move.label.event == EVENT_TAU) move.hidden = event;
  add_drafted(context, &draft, move, out);
}

static void add_meetings(struct context context, term process, offer_vec lefts, offer_vec rights,
                         struct move_list *out) {
  /* An exact event is its own key, and any other is under its channel. */
  struct map index = {.arena = context.arena};
  for (size_t i = rights.count; i-- > 0;) {
    term event = rights.items[i].route.event;
    const void *key = term_is_canonical(event) ? (const void *)event : term_symbol(event);
    rights.items[i].next = map_get(&index, key);
    map_put(&index, key, &rights.items[i]);
  }
  VEC_EACH (left, &lefts) {
    budget_poll();
    term event = left->route.event;
    if (!term_is_canonical(event)) {
      VEC_EACH (right, &rights)
        if (term_symbol(right->route.event) == term_symbol(event))
          add_meeting(context, process, left, right, out);
      continue;
    }
    const void *keys[] = {event, term_symbol(event)};
    for (size_t i = 0; i < COUNT_OF(keys); i++)
      for (const struct offer *right = map_get(&index, keys[i]); right; right = right->next)
        add_meeting(context, process, left, right, out);
  }
}

void add_binary_moves(struct context context, term process, struct move_list *out) {
  if (process_is(term_kid(process, 0), PROCESS_DONE) &&
      process_is(term_kid(process, 1), PROCESS_DONE)) {
    add_step(context, EVENT_TICK, process_constant(PROCESS_DONE), out);
    return;
  }
  offer_vec lefts = add_lone_moves(context, process, 0, out);
  offer_vec rights = add_lone_moves(context, process, 1, out);
  if (lefts.count && rights.count) add_meetings(context, process, lefts, rights, out);
}
