#include "data/supposition.h"

#include "base/failure.h"
#include "data/definedness.h"
#include "data/error.h"
#include "data/hazard.h"
#include "data/logic.h"

/* Beyond this many, to spell out the variables is likely to be cheaper. */
enum { MOST_SPLITS = 64 };

struct supposition {
  term condition;
  bool truth;
  term all; /* this and the outer ones, as one condition */
  const struct supposition *outer;
};

/* They lie on the stack, so a failure ends them. */
static const struct supposition *innermost;
static unsigned failures_before;
static term last_asked;

static const struct supposition *suppositions(void) {
  return innermost && failure_count() == failures_before ? innermost : nullptr;
}

const struct supposition *suppositions_set_aside(void) {
  const struct supposition *outer = suppositions();
  innermost = nullptr;
  return outer;
}

void suppositions_take_up(const struct supposition *outer) {
  innermost = outer;
  if (outer) failures_before = failure_count();
}

/* Null if the suppositions leave it open. */
static term supposed_value(term condition) {
  const struct supposition *first = suppositions();
  if (!first) return nullptr;
  for (const struct supposition *each = first; each; each = each->outer)
    if (each->condition == condition) return term_bool(each->truth);
  if (logic_and(first->all, condition) == TERM_FALSE) return TERM_FALSE;
  return logic_and(first->all, logic_not(condition)) == TERM_FALSE ? TERM_TRUE : nullptr;
}

term supposition_decide(term condition) {
  term value = supposed_value(condition);
  if (value) return value;
  last_asked = condition;
  return error_needs_value(condition, "which channel, function or structure is meant");
}

struct analysis {
  term (*evaluate)(void *data);
  void *data;
  unsigned splits;
};

static term analyse(struct analysis *analysis);

static term analyse_case(struct analysis *analysis, term condition, term test, bool truth) {
  const struct supposition *outer = suppositions();
  term all = logic_and(outer ? outer->all : TERM_TRUE, truth ? test : logic_not(test));
  struct supposition supposition = {condition, truth, all, outer};
  suppositions_take_up(&supposition);
  term hazard = hazard_enter_branch();
  term process = analyse(analysis);
  hazard_leave_branch(hazard, test, truth);
  suppositions_take_up(outer);
  return process;
}

static term analyse(struct analysis *analysis) {
  last_asked = nullptr;
  term need = analysis->evaluate(analysis->data), condition = error_needed(need);
  if (!condition || condition != last_asked || supposed_value(condition) ||
      ++analysis->splits > MOST_SPLITS)
    return need;
  /* The condition comes out from behind whatever protected it. */
  term fails = term_has(condition, TERM_CAN_FAIL) ? term_fails(condition) : TERM_FALSE;
  if (term_has(fails, TERM_CAN_FAIL)) return need;
  term test = logic_and(logic_not(fails), condition);
  term then = analyse_case(analysis, condition, test, true);
  if (error_needed(then)) return then;
  return term_if(test, then, analyse_case(analysis, condition, test, false));
}

term process_by_cases(term (*evaluate)(void *data), void *data) {
  return analyse(&(struct analysis){evaluate, data, 0});
}
