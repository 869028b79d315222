/* From a process term to the states that it may be, which takes no step. */
#include "base/budget.h"
#include "base/effort.h"
#include "data/arithmetic.h"
#include "data/cases.h"
#include "data/error.h"
#include "data/eval.h"
#include "data/logic.h"
#include "data/set.h"
#include "process/network.h"
#include "process/rules.h"

struct semantics *semantics_new(struct arena *arena, const struct semantics_options *options) {
  struct semantics *semantics = ARENA_NEW(arena, struct semantics);
  struct map empty = {.arena = arena};
  *semantics = (struct semantics){arena, *options, empty, empty, empty, empty};
  return semantics;
}

size_t process_running_operands(term process) {
  if (term_kind(process) != TERM_PROCESS) return 0;
  switch ((enum process_operator)term_number(process)) {
  case PROCESS_EXTERNAL: return term_count(process);
  case PROCESS_INTERRUPT:
  case PROCESS_SYNC_EXTERNAL:
  case PROCESS_PARALLEL:
  case PROCESS_ALPHABETISED:
  case PROCESS_LINKED: return 2;
  case PROCESS_THEN:
  case PROCESS_TIMEOUT:
  case PROCESS_EXCEPTION:
  case PROCESS_HIDE:
  case PROCESS_PROJECT:
  case PROCESS_RENAME:
  case PROCESS_RESTRICT:
  case PROCESS_PRIORITISE:
  case PROCESS_CHASE:
  case PROCESS_COMPRESS: return 1;
  default: return 0;
  }
}

typedef term continuation(struct context context, term state, const void *data);

/* Goes on from each branch of a conditional that the conditions so far allow. */
static term for_each_branch(struct context context, term tree, continuation *next,
                            const void *data) {
  if (term_kind(tree) != TERM_IF) return next(context, tree, data);
  budget_descend(context.span);
  term kids[3] = {term_kid(tree, 0)};
  struct context then = context_under(context, kids[0]);
  struct context otherwise = context_under(context, logic_not(kids[0]));
  if (otherwise.given == TERM_FALSE) return for_each_branch(context, term_kid(tree, 1), next, data);
  if (then.given == TERM_FALSE) return for_each_branch(context, term_kid(tree, 2), next, data);
  kids[1] = for_each_branch(then, term_kid(tree, 1), next, data);
  if (error_needed(kids[1])) return kids[1];
  kids[2] = for_each_branch(otherwise, term_kid(tree, 2), next, data);
  if (error_needed(kids[2]) || kids[1] == kids[2]) return kids[2];
  return term_make(TERM_IF, 0, 3, kids);
}

static term settle_branch(struct context context, term process, const void *) {
  return settle(context, process);
}

static term settle_call(struct context context, term call) {
  const struct semantics_options *options = &context.semantics->options;
  enum body_role role = term_body(call)->role;
  if (options->observes && options->observes(options->data, term_keep(call))) return call;
  struct unfolding link;
  term process = unfold_call(&context, call, &link);
  if (role == BODY_GUARD && term_kind(process) == TERM_IF) return call;
  return settle(context, process);
}

static term add_branch(struct context context, term process, struct map *seen, term_vec *branches) {
  term state = process_is(process, PROCESS_EXTERNAL) ? process : settle(context, process);
  if (term_is_error(state)) return state;
  /* A conditional inside a choice gives guards, not states. */
  if (term_kind(state) == TERM_IF) state = process;
  if (process_is(state, PROCESS_STOP) || !map_add(seen, state)) return nullptr;
  if (!process_is(state, PROCESS_EXTERNAL)) VEC_PUSH(seen->arena, branches, state);
  term error = nullptr;
  for (size_t i = 0; !error && process_is(state, PROCESS_EXTERNAL) && i < term_count(state); i++)
    error = add_branch(context, term_kid(state, i), seen, branches);
  return error;
}

static term settle_choice(struct context context, term choice) {
  struct map seen = {.arena = arena_new(context.arena)};
  term_vec branches = {};
  term state = add_branch(context, choice, &seen, &branches);
  if (!state)
    state = branches.count == 1 ? settle(context, branches.items[0])
                                : process_make(branches.count ? PROCESS_EXTERNAL : PROCESS_STOP,
                                               branches.count, branches.items);
  arena_free(seen.arena);
  return state;
}

static bool has_no_events(term state) {
  return process_is(state, PROCESS_STOP) || process_is(state, PROCESS_SKIP) ||
         process_is(state, PROCESS_DIV);
}

/* The laws that keep recursion through an operator finite, and drop what can never run. */
static term around(struct context context, term process, term first) {
  enum process_operator kind = (enum process_operator)term_number(process);
  bool repeats = process_is(first, kind);
  switch (kind) {
  case PROCESS_COMPRESS: return first;
  case PROCESS_CHASE: return chase(context_inside(context, process), first);
  case PROCESS_THEN:
  case PROCESS_EXCEPTION:
    return process_is(first, PROCESS_STOP) ? first : with_operand(process, 0, first);
  case PROCESS_HIDE:
  case PROCESS_PROJECT:
  case PROCESS_RESTRICT:
    if (!repeats) break;
    return with_operand(
        first, 1,
        (kind == PROCESS_HIDE ? set_union : set_inter)(term_kid(first, 1), term_kid(process, 1)));
  case PROCESS_PRIORITISE:
    if (repeats && term_kid(first, 1) == term_kid(process, 1)) return first;
    break;
  case PROCESS_RENAME: break;
  default: return with_operand(process, 0, first);
  }
  return has_no_events(first) ? first : with_operand(process, 0, first);
}

static term with_second(struct context, term second, const void *process) {
  bool never_interrupts = process_is(process, PROCESS_INTERRUPT) &&
                          process_is(second, PROCESS_STOP) &&
                          set_is_empty(term_kid(process, 2)) == TERM_TRUE;
  return never_interrupts ? term_kid(process, 0) : with_operand(process, 1, second);
}

static term with_first(struct context context, term first, const void *data) {
  term process = data;
  if (term_is_error(first)) return first;
  if (process_running_operands(process) == 1) return around(context, process, first);
  return for_each_branch(context, settle(context, term_kid(process, 1)), with_second,
                         with_operand(process, 0, first));
}

static term replacement(struct context context, term process) {
  struct semantics *semantics = context.semantics;
  if (!semantics->options.replace || context.outer) return nullptr;
  bool is_hint = process_is(process, PROCESS_COMPRESS);
  term operand = term_last_kid(process);
  const void *kind = term_small(term_number(process));
  if (!is_hint && (map_get2(&semantics->declined, operand, kind) || !process_is_network(process)))
    return nullptr;
  term machine = semantics->options.replace(semantics->options.data, process, context.fidelity);
  /* Otherwise each state that it goes on to would be offered too. */
  if (!machine) map_put2(&semantics->declined, operand, kind, operand);
  return machine;
}

static term settle_operator(struct context context, term process) {
  context.sketches = false;
  if (process_is(process, PROCESS_EXTERNAL)) return settle_choice(context, process);
  if (process_is(process, PROCESS_SPECIAL)) return settle_special(context, process);
  if (process_is(process, PROCESS_WAIT) &&
      int_at_most(term_kid(process, 2), term_small(0)) == TERM_TRUE)
    return settle(context, term_kid(process, 0));
  if (!process_running_operands(process)) return process;
  term machine = replacement(context, process);
  if (machine) return settle(context, machine);
  term first = settle(context_inside(context, process), term_kid(process, 0));
  return for_each_branch(context, first, with_first, process);
}

static bool is_settled_operator(term process) {
  return !process_running_operands(process) && !process_is(process, PROCESS_SPECIAL) &&
         !process_is(process, PROCESS_WAIT);
}

term settle(struct context context, term process) {
  enum term_kind kind = term_kind(process);
  if (kind == TERM_IF) return for_each_branch(context, process, settle_branch, nullptr);
  if (kind == TERM_CALL ? term_body(process)->role == BODY_STATE
                        : kind != TERM_PROCESS || !term_count(process))
    return process;
  if (kind == TERM_PROCESS && is_settled_operator(process)) return process;
  budget_descend(context.span);
  if (term_is_sketch(process) && kind == TERM_CALL && call_is_brief(process))
    return settle_call(context, process);
  process = term_keep(process);
  struct map *memo = &context.semantics->settled;
  const void *fidelity = term_small(context.fidelity);
  term state = map_get2(memo, process, fidelity);
  if (state) return state;
  effort_spend(40);
  term hazard = TERM_FALSE, *outer_hazard = context.hazard;
  if (outer_hazard) context.hazard = &hazard;
  state = kind == TERM_CALL ? term_keep(settle_call(context, process))
                            : settle_operator(context, process);
  if (hazard != TERM_FALSE)
    *outer_hazard = logic_or(*outer_hazard, hazard);
  else if (context.given == TERM_TRUE && !context.outer)
    map_put2(memo, process, fidelity, state);
  return state;
}

static void add_outcomes(struct arena *arena, term tree, term guard, outcome_vec *out) {
  budget_descend((struct span){});
  struct cases cases = cases_new(arena, guard);
  for (; term_kind(tree) == TERM_IF; tree = term_kid(tree, 2))
    add_outcomes(arena, term_kid(tree, 1), cases_add(&cases, term_kid(tree, 0)), out);
  guard = cases_otherwise(&cases);
  if (guard != TERM_FALSE) VEC_PUSH(arena, out, (struct outcome){guard, tree});
}

struct context context_new(struct semantics *semantics, struct arena *arena) {
  return (struct context){.semantics = semantics,
                          .arena = arena,
                          .given = TERM_TRUE,
                          .fidelity = semantics->options.fidelity};
}

void process_settle(struct semantics *semantics, struct arena *arena, term process,
                    outcome_vec *out) {
  struct context context = context_new(semantics, arena);
  term hazard = TERM_FALSE;
  if (semantics->options.shows_faults) context.hazard = &hazard;
  add_outcomes(arena, settle(context, process), TERM_TRUE, out);
  if (hazard != TERM_FALSE)
    VEC_PUSH(arena, out, (struct outcome){hazard, process_fault(process_span(process))});
}

term process_settle_closed(struct semantics *semantics, term process) {
  struct context context = context_new(semantics, arena_new(semantics->arena));
  context.sketches = term_is_sketch(process);
  term state = term_keep(settle(context, process));
  arena_free(context.arena);
  return state;
}
