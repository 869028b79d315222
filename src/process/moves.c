/* The moves of a state: the rules for calls, conditionals and the sequential operators. */
#include "base/budget.h"
#include "base/effort.h"
#include "data/arithmetic.h"
#include "data/cases.h"
#include "data/definedness.h"
#include "data/error.h"
#include "data/eval.h"
#include "data/logic.h"
#include "data/set.h"
#include "process/priority.h"
#include "process/rules.h"

void add_move(struct context context, struct move move, struct move_list *out) {
  effort_spend(20);
  out->internal_count += move.label.event == EVENT_TAU && !term_is_error(move.target);
  VEC_PUSH(context.arena, &out->moves, move);
}

void add_step(struct context context, term event, term target, struct move_list *out) {
  add_move(
      context,
      (struct move){.label = {.guard = TERM_TRUE, .event = event},
                    .target = target,
                    .location = LOCATION_HERE,
                    .origin = origin_step(context.span, event == EVENT_PICK ? EVENT_TAU : event)},
      out);
}

void add_error(struct context context, term error, struct move_list *out) {
  add_step(context, EVENT_TAU, error_at(error, context.span), out);
}

term process_fault(struct span span) {
  return error_at(error_new("an expression may fail to evaluate, or leave its declared set"), span);
}

void add_hazard(struct context context, term hazard, struct move_list *out) {
  if (hazard == TERM_FALSE) return;
  add_error(context, process_fault(context.span), out);
  out->moves.items[out->moves.count - 1].label.guard = hazard;
}

void add_fault(struct context context, term value, struct move_list *out) {
  if (context.semantics->options.shows_faults) add_hazard(context, term_fails(value), out);
}

struct draft draft_within(struct context context) {
  struct draft draft = draft_new(context.arena);
  draft.outer = context.outer;
  return draft;
}

static bool has_finite_choices(const struct draft *draft) {
  VEC_EACH (choice, &draft->choices)
    if (choice->domain && set_size(choice->domain) == SET_UNCOUNTED) return false;
  return true;
}

void add_drafted(struct context context, struct draft *draft, struct move move,
                 struct move_list *out) {
  /* Only the explicit search shows hidden values, and a choice is not kept for ever for that. */
  if (draft->choices.count && !(context.semantics->options.spell_out && has_finite_choices(draft)))
    move.hidden = event_closed_prefix(move.hidden);
  term carried[] = {move.target, move.hidden}, error;
  if (!draft_finish(draft, move.label.event, carried, COUNT_OF(carried), &move.label, &error))
    return;
  move.target = error ? error_at(error, context.span) : carried[0];
  move.hidden = error || (carried[1] && term_is_error(carried[1])) ? nullptr : carried[1];
  add_move(context, move, out);
}

void add_guarded(struct context context, struct move move, term condition, struct move_list *out) {
  if (condition == TERM_FALSE) return;
  if (term_is_error(condition)) {
    move.target = error_at(condition, context.span);
    move.label.event = EVENT_TAU;
    condition = TERM_TRUE;
  }
  if (condition == TERM_TRUE && (!move.label.choice_count || move.label.event != EVENT_TAU)) {
    add_move(context, move, out);
    return;
  }
  struct draft draft = draft_within(context);
  draft_add(&draft, &move.label, nullptr, 0, nullptr, 0);
  draft_require(&draft, condition);
  add_drafted(context, &draft, move, out);
}

term with_operand(term process, size_t index, term operand) {
  enum { MOST_ON_STACK = 8 };
  if (term_is_error(operand)) return operand;
  if (term_kid(process, index) == operand) return process;
  size_t count = term_count(process);
  struct arena *scratch = count > MOST_ON_STACK ? arena_new(term_store_arena()) : nullptr;
  term few[MOST_ON_STACK] = {};
  term *operands = scratch ? ARENA_ARRAY(scratch, term, count) : few;
  for (size_t i = 0; i < count; i++) operands[i] = i == index ? operand : term_kid(process, i);
  term result = term_remake(process, operands);
  if (scratch) arena_free(scratch);
  return result;
}

static move_vec kept_moves(struct semantics *semantics, move_vec moves) {
  move_vec kept = {ARENA_COPY(semantics->arena, struct move, moves.items, moves.count), moves.count,
                   moves.count};
  VEC_EACH (move, &kept)
    if (move->label.choice_count)
      move->label.choices = ARENA_COPY(semantics->arena, struct choice, move->label.choices,
                                       move->label.choice_count);
  return kept;
}

move_vec operand_moves(struct context context, term process) {
  struct semantics *semantics = context.semantics;
  bool can_remember = !context.outer && context.given == TERM_TRUE;
  const void *fidelity = term_small(context.fidelity);
  const move_vec *known = can_remember ? map_get2(&semantics->moves, process, fidelity) : nullptr;
  if (known) return *known;
  struct move_list list = {};
  add_moves(context, process, &list);
  VEC_EACH (move, &list.moves) move->target = term_keep(move->target);
  /* What only wraps its operand's moves is quicker to redo than to keep. */
  if (!can_remember || process_running_operands(process) == 1) return list.moves;
  move_vec kept = kept_moves(semantics, list.moves);
  map_put2(&semantics->moves, process, fidelity, ARENA_COPY(semantics->arena, move_vec, &kept, 1));
  return kept;
}

static void add_moves_under(struct context context, term condition, term process,
                            struct move_list *out) {
  struct context inner = context_under(context, condition);
  if (inner.given == TERM_FALSE) return;
  struct move_list list = {};
  add_moves(inner, settle(inner, process), &list);
  VEC_EACH (move, &list.moves) {
    move->label.guard = logic_and(condition, move->label.guard);
    if (move->label.guard != TERM_FALSE) add_move(context, *move, out);
  }
}

/* A chain is taken at once, as far as no condition needs a fault of its own. */
static void add_conditional_moves(struct context context, term process, struct move_list *out) {
  term condition = term_kid(process, 0), rest = term_kid(process, 2);
  add_fault(context, condition, out);
  struct cases cases = cases_new(context.arena, TERM_TRUE);
  add_moves_under(context, cases_add(&cases, condition), term_kid(process, 1), out);
  if (term_kind(rest) == TERM_IF) {
    struct context otherwise = context_under(context, logic_not(condition));
    if (otherwise.given == TERM_FALSE) return;
    rest = settle(otherwise, rest);
  }
  for (; term_kind(rest) == TERM_IF && !term_has(term_kid(rest, 0), TERM_CAN_FAIL);
       rest = term_kid(rest, 2))
    add_moves_under(context, cases_add(&cases, term_kid(rest, 0)), term_kid(rest, 1), out);
  add_moves_under(context, cases_otherwise(&cases), rest, out);
}

static void add_call_moves(struct context context, term call, struct move_list *out) {
  const struct body *body = term_body(call);
  struct unfolding link;
  term process = unfold_call(&context, call, &link);
  bool is_choice = body->role == BODY_STATE && process_is(process, PROCESS_EXTERNAL);
  add_moves(context,
            is_choice || term_kind(process) == TERM_IF ? process : settle(context, process), out);
  if (body->idle_event) add_step(context, body->idle_event, call, out);
}

static void add_external_moves(struct context context, term choice, struct move_list *out) {
  for (size_t i = 0; i < term_count(choice); i++) {
    size_t first = out->moves.count, internal_before = out->internal_count;
    term branch = term_kid(choice, i);
    add_moves(context, term_kind(branch) == TERM_PROCESS ? settle(context, branch) : branch, out);
    for (size_t j = first; out->internal_count > internal_before && j < out->moves.count; j++) {
      struct move *move = &out->moves.items[j];
      if (move->label.event == EVENT_TAU) move->target = with_operand(choice, i, move->target);
    }
  }
}

static void add_handover_move(struct context context, term process, struct move move,
                              struct move_list *out) {
  term event = move.label.event, staying = event == EVENT_TICK ? nullptr : move.target;
  if (process_is(process, PROCESS_THEN) && event == EVENT_TICK) {
    move.label.event = EVENT_TAU;
    move.target = term_kid(process, 1);
  } else if (process_is(process, PROCESS_EXCEPTION) && event_is_visible(event)) {
    term throws = set_member(event, term_kid(process, 2));
    move.target = term_kid(process, 1);
    add_guarded(context, move, throws, out);
    if (throws == TERM_TRUE || term_is_error(throws)) return;
    move.target = with_operand(process, 0, staying);
    add_guarded(context, move, logic_not(throws), out);
    return;
  } else if (staying && (!process_is(process, PROCESS_TIMEOUT) || event == EVENT_TAU)) {
    move.target = with_operand(process, 0, staying);
  }
  add_move(context, move, out);
}

static void add_handover_moves(struct context context, term process, struct move_list *out) {
  move_vec moves = operand_moves(context, term_kid(process, 0));
  VEC_EACH (move, &moves) add_handover_move(context, process, *move, out);
  if (process_is(process, PROCESS_TIMEOUT)) {
    context.span = process_span(term_kid(process, 1));
    add_step(context, EVENT_TAU, term_kid(process, 1), out);
  }
}

static void add_wait_moves(struct context context, term wait, struct move_list *out) {
  term times = term_kid(wait, 2), is_over = int_at_most(times, term_small(0));
  add_moves_under(context, is_over, term_kid(wait, 0), out);
  term shorter = with_operand(wait, 2, int_subtract(times, term_small(1)));
  add_moves_under(context, logic_not(is_over),
                  PROCESS_OF(PROCESS_PREFIX, term_kid(wait, 1), shorter), out);
}

static void add_idle_moves(struct context context, term idle, struct move_list *out) {
  term then = term_kid(idle, 1);
  add_step(context, term_kid(idle, 0), idle, out);
  if (then == TERM_TRUE) add_step(context, EVENT_TICK, process_constant(PROCESS_DONE), out);
  if (event_is_visible(then)) add_step(context, then, with_operand(idle, 1, TERM_TRUE), out);
}

/* The operator stays in force, and a chased state was stable when it was settled. */
static void add_overseen_moves(struct context context, term process, struct move_list *out) {
  move_vec moves = operand_moves(context_inside(context, process), term_kid(process, 0));
  if (process_is(process, PROCESS_PRIORITISE)) {
    move_vec allowed = {};
    priority_filter(context.arena, process, moves, context.outer, &allowed);
    moves = allowed;
  }
  VEC_EACH (each, &moves) {
    struct move move = *each;
    if (process_is(process, PROCESS_CHASE) && move.label.event == EVENT_TAU &&
        !term_is_error(move.target))
      move.target = error_at(error_needs_value(process, "where 'chase' leads"), context.span);
    if (move.label.event != EVENT_TICK) move.target = with_operand(process, 0, move.target);
    add_move(context, move, out);
  }
}

static void add_operator_moves(struct context context, term process, struct move_list *out) {
  switch ((enum process_operator)term_number(process)) {
  case PROCESS_STOP:
  case PROCESS_DONE: break;
  case PROCESS_SKIP: add_step(context, EVENT_TICK, process_constant(PROCESS_DONE), out); break;
  case PROCESS_DIV: add_step(context, EVENT_TAU, process, out); break;
  case PROCESS_PREFIX:
    add_fault(context, term_kid(process, 0), out);
    add_step(context, term_kid(process, 0), term_kid(process, 1), out);
    break;
  case PROCESS_RUN:
  case PROCESS_CHAOS:
  case PROCESS_INPUT:
  case PROCESS_EACH:
  case PROCESS_PICK: add_choice_moves(context, process, out); break;
  case PROCESS_WAIT: add_wait_moves(context, process, out); break;
  case PROCESS_IDLE: add_idle_moves(context, process, out); break;
  case PROCESS_EXTERNAL: add_external_moves(context, process, out); break;
  case PROCESS_THEN:
  case PROCESS_TIMEOUT:
  case PROCESS_EXCEPTION: add_handover_moves(context, process, out); break;
  case PROCESS_INTERRUPT:
  case PROCESS_SYNC_EXTERNAL:
  case PROCESS_PARALLEL:
  case PROCESS_ALPHABETISED:
  case PROCESS_LINKED: add_binary_moves(context, process, out); break;
  case PROCESS_HIDE:
  case PROCESS_PROJECT:
  case PROCESS_RENAME:
  case PROCESS_RESTRICT: add_relabelled_moves(context, process, out); break;
  case PROCESS_PRIORITISE:
  case PROCESS_CHASE: add_overseen_moves(context, process, out); break;
  case PROCESS_COMPRESS: add_moves(context, settle(context, process), out); break;
  case PROCESS_SPECIAL:
    context.sketches = false;
    add_special_moves(context, process, out);
    break;
  }
}

/* A machine numbers its choices from 0. */
static void add_machine_moves(struct context context, term state, struct move_list *out) {
  const struct machine *machine = term_pointer(state);
  if (context.outer && term_has(state, TERM_HAS_CHOSEN)) {
    add_error(context, error_needs_value(state, "how a parallel composition starts"), out);
    return;
  }
  move_vec moves = {};
  machine->moves(machine, context.arena, state, &moves);
  VEC_EACH (move, &moves) {
    if (context.outer && move->label.choice_count) {
      struct draft draft = draft_new(context.arena);
      for (size_t i = 0; i < context.outer; i++) draft_choose(&draft, nullptr, nullptr);
      term carried[] = {move->target, move->hidden};
      move->label.event = draft_add(&draft, &move->label, nullptr, 0, carried, COUNT_OF(carried));
      move->label.guard = draft.guard;
      move->label.choices = draft.choices.items + context.outer;
      move->target = carried[0];
      move->hidden = carried[1];
    }
    add_move(context, *move, out);
  }
}

void add_moves(struct context context, term process, struct move_list *out) {
  budget_descend(context.span);
  term hazard = TERM_FALSE;
  if (context.semantics->options.shows_faults) context.hazard = &hazard;
  switch (term_kind(process)) {
  case TERM_CALL: add_call_moves(context, process, out); break;
  case TERM_PROCESS: add_operator_moves(context, process, out); break;
  case TERM_MACHINE: add_machine_moves(context, process, out); break;
  case TERM_ERROR: add_error(context, process, out); break;
  case TERM_IF: add_conditional_moves(context, process, out); break;
  default: add_error(context, error_needs_value(process, "which process runs"), out); break;
  }
  if (hazard != TERM_FALSE) context.span = process_span(process);
  add_hazard(context, hazard, out);
}

static move_vec moves_of(struct semantics *semantics, struct arena *arena, term state,
                         bool sketches) {
  struct context context = context_new(semantics, arena);
  context.sketches = sketches;
  context.span = process_span(state);
  struct move_list list = {};
  add_moves(context, state, &list);
  return list.moves;
}

move_vec process_moves(struct semantics *semantics, struct arena *arena, term state) {
  return moves_of(semantics, arena, state, false);
}

move_vec process_sketched_moves(struct semantics *semantics, struct arena *arena, term state) {
  return moves_of(semantics, arena, state, true);
}
