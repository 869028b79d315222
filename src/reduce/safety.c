/* Proofs that a partial expression is protected, so that it may be evaluated earlier. */
#include "data/definedness.h"
#include "reduce/work.h"

enum { LARGEST_EXAMINED = 400 };

/* What is known once the operand before `index` has let evaluation go on to it. */
static term known_at(term given, term t, size_t index) {
  if (index == 0) return given;
  switch (term_kind(t)) {
  case TERM_AND: return logic_and(given, term_kid(t, index - 1));
  case TERM_OR: return logic_and(given, logic_not(term_kid(t, index - 1)));
  case TERM_IF: return logic_and(given, index == 1 ? term_kid(t, 0) : logic_not(term_kid(t, 0)));
  default: return given;
  }
}

bool work_is_safe(struct work *work, term given, term t) {
  if (!term_has(t, TERM_CAN_FAIL | TERM_HAS_ERROR)) return true;
  if (term_size(t) > LARGEST_EXAMINED || !work_spend(work, 1)) return false;
  term known = given;
  for (size_t i = 0; i < term_count(t); i++) {
    known = known_at(term_kind(t) == TERM_IF ? given : known, t, i);
    if (!work_is_safe(work, known, term_kid(t, i))) return false;
  }
  term precondition = term_precondition(t);
  return precondition && work_implies(work, given, precondition);
}
