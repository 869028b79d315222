#include "data/hazard.h"

#include "base/failure.h"
#include "data/definedness.h"
#include "data/logic.h"
#include "data/operator.h"

term hazard_so_far;
static unsigned failures_before_watch;

static bool is_watched(void) {
  if (hazard_so_far && failure_count() != failures_before_watch) hazard_so_far = nullptr;
  return hazard_so_far;
}

term hazard_watch(void) {
  term outer = is_watched() ? hazard_so_far : nullptr;
  hazard_so_far = TERM_FALSE;
  failures_before_watch = failure_count();
  return outer;
}

term hazard_finish(term outer) {
  term hazard = hazard_so_far;
  hazard_so_far = outer;
  return hazard;
}

/* A bound variable means nothing outside its quantifier, which answers for it. */
void hazard_add(term condition) {
  if (!is_watched() || term_has(condition, TERM_HAS_BOUND)) return;
  hazard_so_far = logic_or(hazard_so_far, condition);
  if (term_is_error(hazard_so_far)) hazard_so_far = TERM_TRUE;
}

/* A closed error is never simplified away, and what merely holds values adds nothing to them. */
void hazard_note(term value) {
  enum term_kind kind = term_kind(value);
  bool is_dotted = kind == TERM_SYMBOL || kind == TERM_DOT;
  bool holds_values =
      kind == TERM_TUPLE || kind == TERM_CONS || kind == TERM_FUNCTION || term_is_process(value);
  bool may_fail = term_is_open(value) && term_has(value, TERM_CAN_FAIL) && kind != TERM_ERROR;
  if ((is_dotted || (may_fail && !holds_values)) && is_watched()) hazard_add(term_fails(value));
}

term hazard_enter_branch(void) { return is_watched() ? hazard_watch() : nullptr; }

void hazard_leave_branch(term outer, term condition, bool truth) {
  term inner = outer ? hazard_finish(outer) : TERM_FALSE;
  if (inner != TERM_FALSE) hazard_add(logic_and(truth ? condition : logic_not(condition), inner));
}
