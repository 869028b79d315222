/* Watchdogs follow a specification through every state that the trace so far may have led to. The
 * operands are: those states, the events watched, the alarm, and for a failure watchdog that has
 * settled on a test, the only events that it offers. */
#include "base/budget.h"
#include "data/error.h"
#include "data/set.h"
#include "process/rules.h"
#include "types/builtins.h"

enum { STATES = 1, WATCHED, ALARM, TEST };

struct survey {
  move_vec moves;       /* the visible ones */
  term_vec acceptances; /* of the stable states */
};

static term survey_states(struct context context, term start, struct survey *survey) {
  term_vec pending = {};
  struct map seen = {.arena = context.arena};
  bool is_many = term_kind(start) == TERM_SET;
  for (size_t i = 0; i < (is_many ? term_count(start) : 1); i++)
    VEC_PUSH(context.arena, &pending, is_many ? term_kid(start, i) : start);
  while (pending.count) {
    budget_poll();
    term state = settle(context, pending.items[--pending.count]);
    if (!map_add(&seen, state)) continue;
    move_vec moves = {};
    term error = spelled_moves(context, state, &moves);
    if (error) return error;
    term_vec offered = {};
    bool is_stable = true;
    VEC_EACH (move, &moves) {
      is_stable &= move->label.event != EVENT_TAU;
      if (move->label.event == EVENT_TAU) VEC_PUSH(context.arena, &pending, move->target);
      if (!event_is_visible(move->label.event)) continue;
      VEC_PUSH(context.arena, &survey->moves, *move);
      VEC_PUSH(context.arena, &offered, move->label.event);
    }
    if (is_stable)
      VEC_PUSH(context.arena, &survey->acceptances, set_of(offered.count, offered.items));
  }
  return nullptr;
}

static term after_event(struct context context, term watchdog, const struct survey *survey,
                        term event) {
  term_vec targets = {};
  VEC_EACH (move, &survey->moves)
    if (move->label.event == event)
      VEC_PUSH(context.arena, &targets, settle(context, move->target));
  if (!targets.count)
    return PROCESS_OF(PROCESS_PREFIX, term_kid(watchdog, ALARM), process_constant(PROCESS_STOP));
  return with_operand(process_make(PROCESS_SPECIAL, TEST, term_kids(watchdog)), STATES,
                      set_of(targets.count, targets.items));
}

/* A test has an event of each acceptance, so the specification cannot refuse all of it. */
static void add_tests(struct context context, term watchdog, const struct survey *survey,
                      size_t next, term test, struct move_list *out) {
  budget_descend(context.span);
  if (next == survey->acceptances.count) {
    add_step(context, EVENT_TAU,
             PROCESS_OF(PROCESS_SPECIAL, term_kid(watchdog, 0), term_kid(watchdog, STATES),
                        term_kid(watchdog, WATCHED), term_kid(watchdog, ALARM), test),
             out);
    return;
  }
  term acceptance = set_listed(survey->acceptances.items[next]);
  if (set_is_empty(set_inter(acceptance, test)) == TERM_FALSE) {
    add_tests(context, watchdog, survey, next + 1, test, out);
    return;
  }
  for (size_t i = 0; i < term_count(acceptance); i++)
    add_tests(context, watchdog, survey, next + 1,
              set_union(test, set_of(1, term_kids(acceptance) + i)), out);
}

term add_watchdog_moves(struct context context, term process, struct move_list *out) {
  struct survey survey = {};
  struct context inside = context_inside(context, process);
  term error = survey_states(inside, term_kid(process, STATES), &survey);
  bool is_testing = term_count(process) > TEST;
  term events = set_listed(term_kid(process, is_testing ? TEST : WATCHED));
  if (error || term_is_error(events)) return error ? error : events;
  for (size_t i = 0; i < term_count(events); i++)
    add_step(context, term_kid(events, i),
             after_event(inside, process, &survey, term_kid(events, i)), out);
  if (is_testing || term_small_value(term_kid(process, 0)) != BUILTIN_FAILURE_WATCHDOG)
    return nullptr;
  size_t before = out->internal_count;
  add_tests(context, process, &survey, 0, set_of(0, nullptr), out);
  /* Where the specification may stop, a stop must not look like a failed test. */
  if (out->internal_count == before) add_step(context, EVENT_TAU, process, out);
  return nullptr;
}
