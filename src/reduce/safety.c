/* Proofs that a partial expression is protected, so that it may be evaluated earlier. */
#include "data/arithmetic.h"
#include "data/dot.h"
#include "data/sequence.h"
#include "reduce/work.h"
#include "types/builtins.h"

enum { LARGEST_EXAMINED = 400 };

/* What the operator itself needs, given operands that do not fail. False if that is not known. */
static term precondition(term t) {
  switch (term_kind(t)) {
  case TERM_QUOTIENT:
  case TERM_REMAINDER: return logic_not(int_equal(term_kid(t, 1), term_small(0)));
  case TERM_FIELD: return dot_is(term_kid(t, 0), term_symbol(t));
  case TERM_BUILTIN:
    if (term_number(t) == BUILTIN_HEAD || term_number(t) == BUILTIN_TAIL)
      return logic_not(sequence_is_empty(term_kid(t, 0)));
    return term_bool(term_number(t) == BUILTIN_LENGTH);
  case TERM_TUPLE:
  case TERM_SUM:
  case TERM_PRODUCT:
  case TERM_NONNEGATIVE:
  case TERM_ZERO:
  case TERM_EQUAL:
  case TERM_NOT:
  case TERM_AND:
  case TERM_OR:
  case TERM_IF:
  case TERM_IS:
  case TERM_CONS:
  case TERM_APPEND:
  case TERM_RANGE: return TERM_TRUE;
  default: return TERM_FALSE;
  }
}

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
  return work_implies(work, given, precondition(t));
}
