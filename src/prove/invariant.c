#include "prove/invariant.h"

#include "base/budget.h"
#include "data/arithmetic.h"
#include "data/error.h"
#include "data/hazard.h"
#include "data/logic.h"
#include "data/polynomial.h"
#include "data/set.h"
#include "process/semantics.h"

enum { MOST_OPEN_UNFOLDINGS = 2000, MOST_UNFOLDINGS = 200000 };

/* Under `guard`, the component with this number stands at `call`. */
struct stand {
  term guard, call;
  size_t component;
};

struct survey {
  struct arena *arena;
  const struct invariant *invariant;
  VEC(struct stand) stands;
  size_t component_count, unfoldings, open_unfoldings;
  bool is_incomplete;
};

const struct invariant *invariant_new(struct arena *arena, struct evaluator *evaluator,
                                      const struct node *operand) {
  struct invariant invariant = {
      .evaluator = evaluator, .calls = operand->kids[0], .condition = operand->kids[1]};
  return ARENA_COPY(arena, struct invariant, &invariant, 1);
}

static bool is_call_of(term call, const struct node *pattern) {
  while (pattern->kind == NODE_APPLY) pattern = pattern->kids[0];
  return term_body(call)->function == pattern->binding;
}

bool invariant_names(const struct invariant *invariant, term call) {
  for (size_t i = 0; i < invariant->calls->count; i++)
    if (is_call_of(call, invariant->calls->kids[i])) return true;
  return false;
}

static void look_at(struct survey *survey, term process, term guard, size_t component);

static void look_at_call(struct survey *survey, term call, term guard, size_t component) {
  if (invariant_names(survey->invariant, call))
    VEC_PUSH(survey->arena, &survey->stands, (struct stand){guard, call, component});
  survey->open_unfoldings += guard != TERM_TRUE;
  survey->is_incomplete |=
      ++survey->unfoldings > MOST_UNFOLDINGS || survey->open_unfoldings > MOST_OPEN_UNFOLDINGS;
  if (!survey->is_incomplete) look_at(survey, eval_resume(call, term_kids(call)), guard, component);
}

static void look_at_each(struct survey *survey, term choice, term guard, size_t component) {
  term set = term_kid(choice, 0), function = term_kid(choice, 1);
  if (set_size(set) != SET_UNCOUNTED) {
    term items = set_listed(set);
    for (size_t i = 0; !term_is_error(items) && i < term_count(items); i++)
      look_at(survey, eval_apply(function, 1, term_kids(items) + i), guard, component);
    return;
  }
  size_t before = survey->stands.count;
  look_at(survey, eval_apply(function, 1, (term[]){store_fresh_variable()}), guard, component);
  survey->is_incomplete |= survey->stands.count > before;
}

static bool is_special(term process, enum builtin builtin) {
  return process_is(process, PROCESS_SPECIAL) && term_kid(process, 0) == term_small(builtin);
}

static void look_at(struct survey *survey, term process, term guard, size_t component) {
  if (guard == TERM_FALSE || survey->is_incomplete) return;
  budget_descend((struct span){});
  enum term_kind kind = term_kind(process);
  if (kind == TERM_CALL) {
    look_at_call(survey, process, guard, component);
  } else if (kind == TERM_IF) {
    term condition = term_kid(process, 0);
    look_at(survey, term_kid(process, 1), logic_and(guard, condition), component);
    look_at(survey, term_kid(process, 2), logic_and(guard, logic_not(condition)), component);
  } else if (process_is(process, PROCESS_EACH)) {
    look_at_each(survey, process, guard, component);
  } else if (process_is(process, PROCESS_WAIT)) {
    term is_over = int_at_most(term_kid(process, 2), NUMBER_ZERO);
    look_at(survey, term_kid(process, 0), logic_and(guard, is_over), component);
  } else if (is_special(process, BUILTIN_DETER) || is_special(process, BUILTIN_LOOP)) {
    look_at(survey, term_kid(process, 1), guard, component);
  } else {
    survey->is_incomplete |= error_needed(process) != nullptr;
    bool divides = kind == TERM_TUPLE || process_is_parallel(process);
    size_t count = kind == TERM_TUPLE ? term_count(process) : process_running_operands(process);
    for (size_t i = 0; i < count; i++)
      look_at(survey, term_kid(process, i), guard,
              divides && i > 0 ? ++survey->component_count : component);
  }
}

static struct survey survey_of(const struct invariant *invariant, term state) {
  struct survey survey = {.arena = arena_new(term_store_arena()), .invariant = invariant};
  if (state && invariant->calls->count > 0) look_at(&survey, state, TERM_TRUE, 0);
  return survey;
}

/* Such a call is never a state, and the one that it leads to shows the values that are judged. */
static bool only_leads_on(const struct invariant *invariant, term process) {
  if (term_kind(process) != TERM_CALL || invariant_names(invariant, process)) return false;
  return term_body(process)->role != BODY_STATE && term_body(process)->role != BODY_GUARD;
}

bool invariant_observes(void *invariant, term process) {
  if (only_leads_on(invariant, process)) return false;
  struct survey survey = survey_of(invariant, process);
  bool observes = survey.stands.count > 0 || survey.is_incomplete;
  arena_free(survey.arena);
  return observes;
}

struct matching {
  const struct invariant *invariant;
  struct arena *arena;
  binding_vec variables;
  term_vec values;
};

/* `*next` is the first of the call's values that no group of patterns has taken. */
static term match_call(struct matching *matching, const struct node *pattern, term call,
                       size_t *next) {
  if (pattern->kind != NODE_APPLY) return TERM_TRUE;
  term matches = match_call(matching, pattern->kids[0], call, next);
  for (size_t i = 1; i < pattern->count && matches != TERM_FALSE; i++) {
    if (*next == term_count(call))
      fail(FAILURE_LIMIT, pattern->span, "the definition does not itself take all these arguments");
    term value = term_kid(call, (*next)++);
    matches = logic_and(matches,
                        evaluate_pattern(matching->invariant->evaluator, pattern->kids[i], value,
                                         matching->arena, &matching->variables, &matching->values));
  }
  return matches;
}

/* That these calls, one for each pattern, match and make the condition false. */
static term violation_by(struct judge *judge, struct arena *scratch, const term *calls) {
  const struct invariant *invariant = judge->invariant;
  term key = term_make(TERM_TUPLE, 0, invariant->calls->count, calls);
  term violation = map_get(&judge->conditions, key);
  if (violation) return violation;
  struct matching matching = {.invariant = invariant, .arena = scratch};
  violation = TERM_TRUE;
  for (size_t i = 0; i < invariant->calls->count && violation != TERM_FALSE; i++) {
    size_t next = term_body(calls[i])->capture_count;
    violation =
        logic_and(violation, match_call(&matching, invariant->calls->kids[i], calls[i], &next));
  }
  if (violation != TERM_FALSE) {
    term outer = hazard_watch();
    term holds = evaluate_with(invariant->evaluator, invariant->condition, matching.variables.count,
                               (const struct binding *const *)matching.variables.items,
                               matching.values.items);
    holds = term_if(hazard_finish(outer), process_fault(invariant->condition->span), holds);
    violation = logic_and(violation, logic_not(term_substitute(holds, &invariant->instance)));
  }
  map_put(&judge->conditions, key, violation);
  return violation;
}

struct selection {
  struct judge *judge;
  const struct survey *survey;
  term *calls;
  size_t *components;
};

/* Over all the ways to give the patterns from `index` on to other components. */
static term violation_from(const struct selection *selection, size_t index) {
  const struct node *patterns = selection->judge->invariant->calls;
  if (index == patterns->count)
    return violation_by(selection->judge, selection->survey->arena, selection->calls);
  term violation = TERM_FALSE;
  VEC_EACH (stand, &selection->survey->stands) {
    budget_poll();
    bool is_free = is_call_of(stand->call, patterns->kids[index]);
    for (size_t i = 0; i < index; i++) is_free &= selection->components[i] != stand->component;
    if (!is_free) continue;
    selection->calls[index] = stand->call;
    selection->components[index] = stand->component;
    violation = logic_or(violation, logic_and(stand->guard, violation_from(selection, index + 1)));
  }
  return violation;
}

static bool is_count(term t) {
  return term_kind(t) == TERM_BUILTIN && term_number(t) == BUILTIN_COUNT;
}

static term tally_variable(struct judge *judge, term tally, size_t first_tally) {
  if (term_has(tally, TERM_HAS_VARIABLE))
    fail(FAILURE_LIMIT, judge->invariant->condition->span,
         "the events that are counted depend on a variable");
  bool is_negative = number_sign(polynomial_coefficient(tally, 0)) < 0;
  if (is_negative) return int_negate(tally_variable(judge, int_negate(tally), first_tally));
  size_t index = 0;
  while (index < judge->tallies.count && judge->tallies.items[index] != tally) index++;
  if (index == judge->tallies.count) VEC_PUSH(judge->arena, &judge->tallies, tally);
  return term_variable(first_tally + index);
}

static term with_tallies(struct judge *judge, struct arena *scratch, term t, size_t first_tally) {
  if (is_count(t)) return tally_variable(judge, t, first_tally);
  if (term_count(t) == 0 || term_is_error(t)) return t;
  budget_descend((struct span){});
  term tally = NUMBER_ZERO;
  for (size_t i = 0; term_kind(t) == TERM_SUM && i < polynomial_length(t); i++)
    if (is_count(polynomial_factor(t, i)))
      tally = int_add(tally, int_multiply(polynomial_coefficient(t, i), polynomial_factor(t, i)));
  if (tally != NUMBER_ZERO)
    return int_add(tally_variable(judge, tally, first_tally),
                   with_tallies(judge, scratch, int_subtract(t, tally), first_tally));
  term *kids = ARENA_ARRAY(scratch, term, term_count(t));
  bool changed = false;
  for (size_t i = 0; i < term_count(t); i++) {
    kids[i] = with_tallies(judge, scratch, term_kid(t, i), first_tally);
    changed |= kids[i] != term_kid(t, i);
  }
  return changed ? term_rebuild(t, kids) : t;
}

struct judge judge_new(struct arena *arena, const struct invariant *invariant) {
  return (struct judge){.arena = arena, .invariant = invariant, .conditions.arena = arena};
}

term judge_violation(struct judge *judge, term state, size_t first_tally) {
  struct survey survey = survey_of(judge->invariant, state);
  if (survey.is_incomplete)
    fail(FAILURE_LIMIT, process_span(state), "cannot tell at which calls this process stands");
  size_t count = judge->invariant->calls->count;
  struct selection selection = {judge, &survey, ARENA_ARRAY(survey.arena, term, count),
                                ARENA_ARRAY(survey.arena, size_t, count)};
  term violation = with_tallies(judge, survey.arena, violation_from(&selection, 0), first_tally);
  arena_free(survey.arena);
  return violation;
}

term judge_tally_after(const struct judge *judge, size_t tally, term before, term event) {
  term sum = judge->tallies.items[tally];
  for (size_t i = 0; event_is_visible(event) && i < polynomial_length(sum); i++) {
    term counts = set_member(event, term_kid(polynomial_factor(sum, i), 0));
    before = int_add(before, term_if(counts, polynomial_coefficient(sum, i), NUMBER_ZERO));
  }
  return before;
}
