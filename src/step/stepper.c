/* The moves at a stop, and the stop that each leads to. */
#include "step/stepper.h"

#include "base/budget.h"
#include "check/inquiry.h"
#include "data/error.h"
#include "data/logic.h"
#include "data/solver.h"
#include "data/substitute.h"

/* The rules remember the moves of every subterm, which a long walk cannot afford. */
enum { USES_PER_MEMORY = 128 };

static void renew_semantics(struct stepper *stepper) {
  struct arena *former = stepper->memory;
  struct arena *memory = arena_new(stepper->arena);
  stepper->semantics =
      semantics_new(memory, &(struct semantics_options){.spell_out = stepper->spell_out,
                                                        .fidelity = KEEP_EVERYTHING});
  stepper->memory = memory;
  if (former) arena_free(former);
}

struct stepper *stepper_new(struct arena *arena, struct program *program,
                            struct evaluator *evaluator, uint64_t spell_out) {
  struct stepper *stepper = ARENA_NEW(arena, struct stepper);
  *stepper = (struct stepper){
      .arena = arena, .program = program, .evaluator = evaluator, .spell_out = spell_out};
  term_store_hold(arena);
  renew_semantics(stepper);
  return stepper;
}

/* Puts in the values that `news`, a part of the path condition, has fixed. */
static term with_known_values(struct arena *arena, term process, term news, term condition) {
  term_vec variables = {};
  term_collect_variables(arena, news, TERM_HAS_PARAMETER, &variables);
  VEC_EACH (variable, &variables) {
    term value = logic_solve(condition, *variable);
    if (value && !term_is_open(value)) process = term_replace(process, *variable, value);
  }
  return process;
}

/* Completes a stop that has its step, its unknowns and the former condition. */
static const struct stop *arrive(struct stepper *stepper, struct arena *arena, struct stop stop) {
  term news = stop.step.label.guard;
  stop.condition = logic_and(stop.condition, news);
  if (term_is_error(stop.condition)) error_raise(stop.condition);
  outcome_vec outcomes = {};
  process_settle(stepper->semantics, arena,
                 with_known_values(arena, stop.step.target, news, stop.condition), &outcomes);
  VEC_EACH (outcome, &outcomes)
    if (outcomes.count == 1 || !solver_refutes(logic_and(stop.condition, outcome->guard)))
      VEC_PUSH(stepper->arena, &stop.cases, *outcome);
  bool was_undecided = stop.previous && !stop.previous->state;
  stop.start = was_undecided ? stop.previous->start : stop.step.target;
  stop.depth = stop.previous ? stop.previous->depth + 1 : 0;
  stop.roster = stop.previous ? stop.previous->roster : nullptr;
  if (stop.cases.count == 1) {
    stop.state = stop.cases.items[0].state;
    stop.cases.count = 0;
    if (!term_is_error(stop.state))
      stop.roster = roster_after(stepper->arena, stop.roster, stop.start, stop.state);
  }
  return ARENA_COPY(stepper->arena, struct stop, &stop, 1);
}

static struct move silent_move(term guard, term target) {
  return (struct move){
      .label = {.guard = guard, .event = EVENT_TAU}, .target = target, .location = LOCATION_IDLE};
}

void stepper_start(struct stepper *stepper, term process, binding_vec parameters, term assumption) {
  struct stop stop = {.step = silent_move(assumption, process), .condition = TERM_TRUE};
  VEC_EACH (parameter, &parameters) {
    struct unknown unknown = {(*parameter)->name, *parameter,
                              evaluate_binding(stepper->evaluator, *parameter), stop.unknowns};
    stop.unknowns = ARENA_COPY(stepper->arena, struct unknown, &unknown, 1);
  }
  stepper_go(stepper, arrive(stepper, stepper->arena, stop));
}

void stepper_start_as_checked(struct stepper *stepper, const struct claim *claim) {
  stepper->spell_out = SPELL_OUT;
  renew_semantics(stepper);
  stepper_start(stepper, claim_prioritised(claim, claim->process), (binding_vec){}, TERM_TRUE);
}

void stepper_go(struct stepper *stepper, const struct stop *stop) {
  VEC_RESERVE(stepper->arena, &stepper->path, stop->depth + 1);
  size_t known = stepper->path.count;
  stepper->cursor = stop->depth;
  stepper->path.count = stop->depth + 1;
  for (; stop && (stop->depth >= known || stepper->path.items[stop->depth] != stop);
       stop = stop->previous)
    stepper->path.items[stop->depth] = stop;
}

static bool is_allowed(const struct stop *stop, struct label *label) {
  if (label->guard == TERM_TRUE && !label->choice_count) return true;
  if (solver_refutes(logic_and(stop->condition, label_facts(label)))) return false;
  label->guard = solver_simplify(stop->condition, label->guard);
  return label->guard != TERM_FALSE;
}

move_vec stop_moves(struct stepper *stepper, struct arena *arena, const struct stop *stop) {
  if (++stepper->uses % USES_PER_MEMORY == 0) renew_semantics(stepper);
  move_vec all = {};
  if (stop->state && !term_is_error(stop->state))
    all = process_moves(stepper->semantics, arena, stop->state);
  VEC_EACH (outcome, &stop->cases)
    VEC_PUSH(arena, &all, silent_move(outcome->guard, outcome->state));
  move_vec allowed = {};
  VEC_EACH (each, &all) {
    budget_poll();
    struct move move = *each;
    if (is_allowed(stop, &move.label)) VEC_PUSH(arena, &allowed, move);
  }
  return allowed;
}

bool move_narrow(struct arena *arena, const struct stop *stop, struct move *move, term condition) {
  if (condition == TERM_TRUE || condition == TERM_FALSE) return condition == TERM_TRUE;
  if (term_is_error(condition)) error_raise(condition);
  struct draft draft = draft_new(arena);
  term event = draft_add(&draft, &move->label, nullptr, 0, nullptr, 0);
  draft_require(&draft, condition);
  term carried[] = {move->target, move->hidden};
  term error;
  if (!draft_finish(&draft, event, carried, COUNT_OF(carried), &move->label, &error)) return false;
  move->target = error ? error : carried[0];
  move->hidden = error ? nullptr : carried[1];
  return is_allowed(stop, &move->label);
}

bool move_narrow_to_event(struct arena *arena, const struct stop *stop, struct move *move,
                          term prefix) {
  term event = move->label.event;
  if (!event_is_visible(event) || !event_is_visible(prefix)) return event == prefix;
  return move_narrow(arena, stop, move, dot_match_prefix(arena, event, prefix, &(term_vec){}));
}

const struct stop *stop_after(struct stepper *stepper, struct arena *arena, const struct stop *stop,
                              const struct move *move) {
  struct stop next = {.previous = stop,
                      .arrival = stop->state ? BY_MOVE : BY_CASE,
                      .step = *move,
                      .condition = stop->condition,
                      .unknowns = stop->unknowns};
  term parts[] = {label_facts(&move->label), move->label.event, move->target, move->hidden};
  if (move->label.choice_count)
    terms_substitute(parts, COUNT_OF(parts),
                     &(struct substitution){
                         .chosen = choices_open(stepper, arena, stop, &move->label, &next.unknowns),
                         .chosen_count = move->label.choice_count});
  next.step.label = (struct label){.guard = parts[0], .event = parts[1]};
  next.step.target = parts[2];
  next.step.hidden = parts[3];
  return arrive(stepper, arena, next);
}

const struct stop *stop_assuming(struct stepper *stepper, struct arena *arena,
                                 const struct stop *stop, term condition) {
  if (solver_refutes(logic_and(stop->condition, condition))) return nullptr;
  return arrive(
      stepper, arena,
      (struct stop){.previous = stop,
                    .arrival = BY_ASSUMPTION,
                    .step = silent_move(condition, stop->state ? stop->state : stop->start),
                    .condition = stop->condition,
                    .unknowns = stop->unknowns});
}
