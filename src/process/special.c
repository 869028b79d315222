/* `chase`, `deter`, `loop` and the buffers. */
#include "base/budget.h"
#include "data/error.h"
#include "data/set.h"
#include "process/rules.h"
#include "types/builtins.h"

static enum builtin builtin_of(term special) {
  return (enum builtin)term_small_value(term_kid(special, 0));
}

/* A state can look closed and still use a constant that was made symbolic. Null if it does not. */
static term parameter_use(const struct move *move) {
  const struct label *label = &move->label;
  for (size_t i = 0; i < label->choice_count; i++)
    if (term_has(label->choices[i].domain, TERM_HAS_PARAMETER)) return label->choices[i].domain;
  if (term_has(label->guard, TERM_HAS_PARAMETER)) return label->guard;
  return term_has(label->event, TERM_HAS_PARAMETER) ? label->event : nullptr;
}

term spelled_moves(struct context context, term state, move_vec *out) {
  if (term_is_error(state)) return state;
  if (term_is_open(state)) return error_needs_value(state, "the states of a built-in process");
  context.outer = 0;
  move_vec moves = operand_moves(context, state);
  VEC_EACH (move, &moves) {
    if (parameter_use(move))
      return error_needs_value(parameter_use(move), "the states of a built-in process");
    bool is_broken = move->label.event == EVENT_TAU && term_is_error(move->target);
    term error = is_broken ? move->target : move_instances(context.arena, move, out);
    if (error) return error;
  }
  return nullptr;
}

/* Null if the state is stable. */
static term after_first_tau(struct context context, term state) {
  move_vec moves = operand_moves(context, state);
  VEC_EACH (move, &moves) {
    if (move->label.event != EVENT_TAU) continue;
    term unknown = term_is_open(state) ? state : parameter_use(move);
    if (unknown && (move->label.choice_count || move->label.guard != TERM_TRUE))
      return error_at(error_needs_value(unknown, "where 'chase' leads"), context.span);
    if (!move->label.choice_count) return settle(context, move->target);
    move_vec instances = {};
    term error = context.outer
                     ? error_needs_value(term_chosen(context.outer - 1), "where 'chase' leads")
                     : move_instances(context.arena, move, &instances);
    if (error) return error;
    if (instances.count) return settle(context, instances.items[0].target);
  }
  return nullptr;
}

term chase(struct context context, term state) {
  enum { MOST_CHASED = 10000000, MOST_CHASED_OPEN = 1000 };
  if (process_is(state, PROCESS_CHASE)) return state;
  term checkpoint = state;
  for (uint32_t steps = 1;; steps++) {
    budget_poll();
    if (term_is_error(state)) return state;
    if (term_kind(state) == TERM_IF || (term_is_open(state) && steps > MOST_CHASED_OPEN))
      return error_at(error_needs_value(state, "where 'chase' leads"), context.span);
    if (steps > MOST_CHASED)
      fail(FAILURE_LIMIT, context.span, "'chase' follows more than %d internal steps", MOST_CHASED);
    struct context step = context;
    /* An internal step lies between this state and the calls that led to it. */
    if (steps > 1) step.unfolding = nullptr;
    term next = after_first_tau(step, state);
    if (!next) return PROCESS_OF(PROCESS_CHASE, state);
    if (next == checkpoint) return process_constant(PROCESS_DIV);
    if (!(steps & (steps - 1))) checkpoint = next;
    state = next;
  }
}

term settle_special(struct context context, term process) {
  term operand = term_kid(process, 1);
  if (builtin_of(process) == BUILTIN_LOOP)
    return settle(context, PROCESS_OF(PROCESS_THEN, operand, process));
  if (builtin_of(process) != BUILTIN_DETER) return process;
  term stable = settle(context, PROCESS_OF(PROCESS_CHASE, operand));
  return term_kind(stable) == TERM_IF ? error_needs_value(stable, "what 'deter' keeps")
                                      : with_operand(process, 1, stable);
}

/* The first move for each event; and only termination, which no environment can prevent. */
static term add_deterministic_moves(struct context context, term process, struct move_list *out) {
  move_vec moves = {};
  term error = spelled_moves(context_inside(context, process), term_kid(process, 1), &moves);
  if (error) return error;
  struct map seen = {.arena = context.arena};
  VEC_EACH (move, &moves)
    if (move->label.event == EVENT_TICK) {
      add_move(context, *move, out);
      return nullptr;
    }
  VEC_EACH (move, &moves) {
    if (!map_add(&seen, move->label.event)) continue;
    move->target = with_operand(process, 1, move->target);
    add_move(context, *move, out);
  }
  return nullptr;
}

/* The outputs that a buffer owes follow its arguments, oldest first. */
static term buffer_after(struct context context, term buffer, size_t arguments, term added) {
  term_vec operands = {};
  for (size_t i = 0; i < term_count(buffer); i++)
    if (added || i != arguments) VEC_PUSH(context.arena, &operands, term_kid(buffer, i));
  if (added) VEC_PUSH(context.arena, &operands, added);
  return process_make(PROCESS_SPECIAL, operands.count, operands.items);
}

static term add_buffer_moves(struct context context, term buffer, struct move_list *out) {
  enum builtin kind = builtin_of(buffer);
  size_t arguments = 1 + builtin_arity(kind), held = term_count(buffer) - arguments;
  term capacity = term_kid(buffer, 1), pairs = set_listed(term_kid(buffer, arguments - 1));
  if (term_is_error(pairs)) return pairs;
  bool is_full = capacity == term_small((int64_t)held);
  if (held)
    add_step(context, term_kid(buffer, arguments),
             buffer_after(context, buffer, arguments, nullptr), out);
  if (kind == BUILTIN_SIGNAL_BUFFER && (is_full || !held))
    add_step(context, term_kid(buffer, is_full ? 2 : 3), buffer, out);
  if (is_full && kind != BUILTIN_WEAK_BUFFER) return nullptr;
  for (size_t i = 0; i < term_count(pairs); i++) {
    term pair = term_kid(pairs, i);
    add_step(context, term_kid(pair, 0),
             is_full
                 ? PROCESS_OF(PROCESS_PREFIX, term_kid(buffer, 2), process_constant(PROCESS_STOP))
                 : buffer_after(context, buffer, arguments, term_kid(pair, 1)),
             out);
  }
  return nullptr;
}

void add_special_moves(struct context context, term process, struct move_list *out) {
  term error = nullptr;
  switch (builtin_of(process)) {
  case BUILTIN_LOOP: add_moves(context, settle(context, process), out); break;
  case BUILTIN_DETER: error = add_deterministic_moves(context, process, out); break;
  case BUILTIN_TRACE_WATCHDOG:
  case BUILTIN_FAILURE_WATCHDOG: error = add_watchdog_moves(context, process, out); break;
  default: error = add_buffer_moves(context, process, out); break;
  }
  if (error) add_error(context, error, out);
}
