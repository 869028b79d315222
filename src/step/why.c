/* Following an event down through the operators, to the components that hold it up. */
#include "base/budget.h"
#include "base/map.h"
#include "data/error.h"
#include "data/express.h"
#include "data/logic.h"
#include "data/set.h"
#include "data/solver.h"
#include "data/substitute.h"
#include "process/route.h"
#include "process/sample.h"
#include "step/stepper.h"

#include <glib.h>

enum { MOST_FORESEEN = 200, MOST_LINES = 12, MOST_OFFERS = 6, MOST_MOVES = 10 };

/* Where any of several components would do, only those with the most to do with it are named. */
enum concern { NEVER_OFFERS, MAY_OFFER, OFFERS };

struct account {
  enum concern concern;
  string_vec ready, causes;
};

struct inquiry {
  struct stepper *stepper;
  struct arena *arena;
  const struct stop *stop;
};

static move_vec moves_of(const struct inquiry *inquiry, term state) {
  return process_moves(inquiry->stepper->semantics, inquiry->arena, state);
}

static move_vec moves_showing(const struct inquiry *inquiry, term state, term prefix) {
  move_vec all = moves_of(inquiry, state);
  move_vec showing = {};
  VEC_EACH (each, &all) {
    struct move move = *each;
    if (move_narrow_to_event(inquiry->arena, inquiry->stop, &move, prefix) &&
        !solver_refutes(logic_and(inquiry->stop->condition, label_facts(&move.label))))
      VEC_PUSH(inquiry->arena, &showing, move);
  }
  return showing;
}

/* Looks a little way into the future of a component alone, taking every guard to hold. */
static enum concern foresee(const struct inquiry *inquiry, term state, term prefix) {
  struct arena *arena = inquiry->arena;
  struct map seen = {.arena = arena};
  outcome_vec queue = {};
  size_t variables = 0;
  VEC_PUSH(arena, &queue, (struct outcome){TERM_TRUE, state});
  for (size_t i = 0; i < queue.count; i++) {
    state = queue.items[i].state;
    if (error_needed(state) || seen.count == MOST_FORESEEN) return MAY_OFFER;
    if (term_is_error(state) || !map_add(&seen, state)) continue;
    move_vec moves = moves_of(inquiry, state);
    VEC_EACH (move, &moves) {
      term event = move->label.event;
      if (event_is_visible(event) &&
          dot_match_prefix(arena, event, prefix, &(term_vec){}) != TERM_FALSE)
        return OFFERS;
      struct substitution inputs = {.chosen_count = move->label.choice_count};
      term *values = ARENA_ARRAY(arena, term, inputs.chosen_count);
      for (size_t k = 0; k < inputs.chosen_count; k++) values[k] = term_variable(variables++);
      inputs.chosen = values;
      process_settle(inquiry->stepper->semantics, arena, term_substitute(move->target, &inputs),
                     &queue);
    }
  }
  return NEVER_OFFERS;
}

static void add_offers(struct text *out, const struct inquiry *inquiry, term state) {
  move_vec moves = moves_of(inquiry, state);
  size_t count = 0;
  VEC_EACH (move, &moves) {
    if (solver_refutes(logic_and(inquiry->stop->condition, label_facts(&move->label)))) continue;
    if (++count > MOST_OFFERS) break;
    text_add(out, count == 1 ? ", and offers " : ", ");
    show_event(out, &move->label,
               choice_names(inquiry->stepper, inquiry->arena, inquiry->stop, &move->label));
  }
  text_add(out, count == 0 ? ", and offers nothing" : count > MOST_OFFERS ? ", ..." : "");
}

static struct account blame_component(const struct inquiry *inquiry, const struct roster *component,
                                      term state, term prefix) {
  struct account account = {.concern = foresee(inquiry, state, prefix)};
  struct text line = {.arena = inquiry->arena};
  text_format(&line, "%s %s %s: it is at ", component->name,
              account.concern == NEVER_OFFERS ? "will never offer" : "refuses", term_brief(prefix));
  show_standing(&line, state);
  add_offers(&line, inquiry, state);
  VEC_PUSH(inquiry->arena, &account.causes, text_string(&line));
  return account;
}

static void add_cause(const struct inquiry *inquiry, struct account *account, const char *cause,
                      term prefix) {
  VEC_PUSH(inquiry->arena, &account->causes,
           arena_format(inquiry->arena, "%s %s", term_brief(prefix), cause));
}

static struct account joined(struct arena *arena, struct account first, struct account second) {
  first.concern = MAX(first.concern, second.concern);
  VEC_APPEND(arena, &first.ready, &second.ready);
  VEC_APPEND(arena, &first.causes, &second.causes);
  return first;
}

static struct account either(struct arena *arena, struct account first, struct account second) {
  if (first.concern == second.concern) return joined(arena, first, second);
  return first.concern > second.concern ? first : second;
}

static struct account examine(const struct inquiry *inquiry, const struct roster *roster,
                              term state, term prefix);

/* What an operator does with the events that start with a prefix. */
struct fate {
  bool passes, meets, is_hidden;
};

static struct fate fate_of(const struct inquiry *inquiry, term process, size_t side, term prefix) {
  sample_vec events = {};
  if (sample_set(&(struct sampler){.arena = inquiry->arena, .name = "x"},
                 set_productions(1, &prefix), &events))
    return (struct fate){.passes = true};
  route_vec routes = {};
  VEC_EACH (event, &events) route_event(inquiry->arena, process, side, event->event, &routes);
  struct fate fate = {};
  VEC_EACH (route, &routes) {
    bool is_hidden =
        (route->meets ? route_meeting(process, route->event) : route->event) == EVENT_TAU;
    fate.is_hidden |= is_hidden;
    fate.meets |= route->meets;
    fate.passes |=
        !route->meets && !is_hidden && event_is_visible(route->event) &&
        dot_match_prefix(inquiry->arena, route->event, prefix, &(term_vec){}) != TERM_FALSE;
  }
  return fate;
}

static struct account examine_renaming(const struct inquiry *inquiry, const struct roster *roster,
                                       term state, term prefix) {
  term operand = term_kid(state, 0);
  term relation = term_kid(state, 1);
  struct account account = {};
  for (size_t i = 0; i < term_count(relation); i += 2) {
    term source = term_kid(relation, i);
    term image = term_kid(relation, i + 1);
    term_vec rest = {};
    if (dot_match_prefix(inquiry->arena, prefix, image, &rest) != TERM_FALSE)
      VEC_EACH (field, &rest) source = dot(source, *field);
    else if (dot_match_prefix(inquiry->arena, image, prefix, &(term_vec){}) == TERM_FALSE)
      continue;
    if (!term_is_error(source))
      account = either(inquiry->arena, account, examine(inquiry, roster, operand, source));
  }
  if (fate_of(inquiry, state, 0, prefix).passes)
    return either(inquiry->arena, account, examine(inquiry, roster, operand, prefix));
  if (account.causes.count + account.ready.count == 0)
    add_cause(inquiry, &account, "is renamed to another event", prefix);
  return account;
}

static struct account examine_operands(const struct inquiry *inquiry, const struct roster *roster,
                                       term state, term prefix) {
  struct account sides[2] = {};
  struct fate fates[2];
  for (size_t i = 0; i < 2; i++) {
    fates[i] = fate_of(inquiry, state, i, prefix);
    if (fates[i].passes || fates[i].meets)
      sides[i] = examine(inquiry, roster->kids[i], term_kid(state, i), prefix);
  }
  bool needs_both = fates[0].meets && fates[1].meets;
  struct account account = (needs_both ? joined : either)(inquiry->arena, sides[0], sides[1]);
  if (account.causes.count > 0) return account;
  add_cause(inquiry, &account,
            fates[0].is_hidden || fates[1].is_hidden ? "is linked, and so is hidden"
            : account.ready.count                    ? "has no values on which they all agree"
                                                     : "is in the alphabet of neither side",
            prefix);
  return account;
}

static struct account examine_wrapper(const struct inquiry *inquiry, const struct roster *roster,
                                      term state, term prefix) {
  struct account account = examine(inquiry, roster, term_kid(state, 0), prefix);
  bool routes = process_is(state, PROCESS_HIDE) || process_is(state, PROCESS_PROJECT) ||
                process_is(state, PROCESS_RESTRICT);
  struct fate fate = routes ? fate_of(inquiry, state, 0, prefix) : (struct fate){.passes = true};
  if (fate.is_hidden && account.concern != NEVER_OFFERS)
    add_cause(inquiry, &account,
              account.causes.count ? "is hidden, so it would be a tau"
                                   : "is hidden, and can happen as a tau",
              prefix);
  else if (!fate.passes && !fate.is_hidden)
    add_cause(inquiry, &account, "is outside the alphabet", prefix);
  else if (account.causes.count == 0)
    add_cause(inquiry, &account, "gives way to a move of higher priority", prefix);
  return account;
}

/* An account with no causes says that `state` offers the event. */
static struct account examine(const struct inquiry *inquiry, const struct roster *roster,
                              term state, term prefix) {
  budget_descend((struct span){});
  move_vec showing = moves_showing(inquiry, state, prefix);
  if (showing.count > 0) {
    struct account account = {.concern = OFFERS};
    partaker_vec shares = {};
    VEC_EACH (move, &showing)
      roster_shares(inquiry->arena, roster, move->location, nullptr, &shares);
    VEC_EACH (share, &shares) VEC_PUSH(inquiry->arena, &account.ready, share->component->name);
    return account;
  }
  bool is_overseer = process_is(state, PROCESS_HIDE) || process_is(state, PROCESS_PROJECT) ||
                     process_is(state, PROCESS_RESTRICT) || process_is(state, PROCESS_PRIORITISE);
  if (process_is(state, PROCESS_RENAME)) return examine_renaming(inquiry, roster, state, prefix);
  if (!roster->kids[0] && !is_overseer) return blame_component(inquiry, roster, state, prefix);
  if (process_running_operands(state) == 1) return examine_wrapper(inquiry, roster, state, prefix);
  return examine_operands(inquiry, roster, state, prefix);
}

static bool show_possible(struct text *out, const struct inquiry *inquiry, term prefix) {
  move_vec moves = stop_moves(inquiry->stepper, inquiry->arena, inquiry->stop);
  size_t count = 0;
  for (size_t i = 0; i < moves.count && count < MOST_MOVES; i++) {
    struct move *move = &moves.items[i];
    if (!move_narrow_to_event(inquiry->arena, inquiry->stop, move, prefix)) continue;
    if (count++ == 0) text_format(out, "%s can happen:", term_brief(prefix));
    text_format(out, "%s move %zu", count > 1 ? "," : "", i + 1);
    term enabled = solver_simplify(inquiry->stop->condition, label_enabled(&move->label));
    if (enabled != TERM_TRUE) text_format(out, " if %s", term_brief(enabled));
  }
  if (count > 0) text_add(out, count == MOST_MOVES ? ", ...\n" : "\n");
  return count > 0;
}

static void show_ready(struct text *out, const struct account *account) {
  struct map named = {.arena = out->arena};
  struct series names = {out, "  ", .most = MOST_LINES};
  VEC_EACH (name, &account->ready)
    if (map_add(&named, *name)) series_add(&names, *name);
  series_end(&names);
  if (named.count > 0) text_format(out, " %s ready\n", named.count > 1 ? "are" : "is");
}

void explain_event(struct text *out, struct stepper *stepper, const struct stop *stop,
                   term prefix) {
  if (!stop->state) fail(FAILURE_INPUT, (struct span){}, "pick one of the cases first");
  if (term_is_error(stop->state)) error_raise(stop->state);
  struct inquiry inquiry = {stepper, out->arena, stop};
  if (show_possible(out, &inquiry, prefix)) return;
  struct account account = examine(&inquiry, stop->roster, stop->state, prefix);
  text_format(out, "%s is not on offer\n", term_brief(prefix));
  show_ready(out, &account);
  for (size_t i = 0; i < MIN(account.causes.count, MOST_LINES); i++)
    text_format(out, "  %s\n", account.causes.items[i]);
  if (account.causes.count > MOST_LINES)
    text_format(out, "  ... and %zu more\n", account.causes.count - MOST_LINES);
}
