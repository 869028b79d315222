#include "data/definedness.h"

#include "base/budget.h"
#include "data/arithmetic.h"
#include "data/builtin.h"
#include "data/dot.h"
#include "data/logic.h"
#include "data/sequence.h"
#include "data/set.h"
#include "data/store.h"

static term builtin_precondition(term t) {
  switch (term_number(t)) {
  case BUILTIN_HEAD:
  case BUILTIN_TAIL: return logic_not(sequence_is_empty(term_kid(t, 0)));
  case BUILTIN_MAP_LOOKUP: return builtin_apply(BUILTIN_MAP_MEMBER, term_kids(t));
  case BUILTIN_INTER_ALL: return logic_not(set_is_empty(term_kid(t, 0)));
  case BUILTIN_ERROR: return TERM_FALSE;
  default: return TERM_TRUE;
  }
}

term term_precondition(term t) {
  switch (term_kind(t)) {
  case TERM_QUOTIENT:
  case TERM_REMAINDER: return logic_not(int_equal(term_kid(t, 1), term_small(0)));
  case TERM_FIELD: return dot_is(term_kid(t, 0), term_symbol(t));
  case TERM_BUILTIN: return builtin_precondition(t);
  case TERM_ERROR: return TERM_FALSE;
  case TERM_RESIDUAL:
  case TERM_EXISTS: return nullptr;
  default: return TERM_TRUE;
  }
}

/* A field that was taken out of a value lies in the set that it was declared with. */
static term field_fits(term part, term declared) {
  if (term_kind(part) == TERM_FIELD) {
    term own = symbol_field(term_symbol(part), (size_t)term_small_value(term_kid(part, 1)));
    if (set_subset(own, declared) == TERM_TRUE) return TERM_TRUE;
  }
  return set_member(part, declared);
}

/* A closed value has been checked already, unless the set depends on a parameter. */
static term has_stray_field(term value) {
  term strays = TERM_FALSE;
  for (size_t i = 0; i < term_count(value); i++) {
    term part = term_kid(value, i);
    term declared = symbol_field(term_symbol(value), i);
    if (!dot_is_complete(part) || (!term_is_open(part) && !term_is_open(declared))) continue;
    term fits = field_fits(part, declared);
    strays = logic_or(strays, term_is_error(fits) ? TERM_TRUE : logic_not(fits));
  }
  return strays;
}

static term fails_itself(term t) {
  if (term_kind(t) == TERM_SYMBOL) return has_stray_field(t);
  term precondition = term_precondition(t);
  if (precondition) return logic_not(precondition);
  /* No value is shown as the empty text, but it takes the value to see that. */
  return sequence_is_empty(builtin_apply(BUILTIN_SHOW, &t));
}

static term fails(term t, struct walk_memo *memo);

/* Operand `index` or a later one fails, given that evaluation has come to it. */
static term fails_from(term t, size_t index, struct walk_memo *memo) {
  enum term_kind kind = term_kind(t);
  term later = TERM_FALSE;
  for (size_t i = term_count(t); i-- > index;) {
    term operand = term_kid(t, i);
    if (kind == TERM_AND) later = logic_and(operand, later);
    if (kind == TERM_OR) later = logic_and(logic_not(operand), later);
    later = logic_or(fails(operand, memo), later);
  }
  return later;
}

static term fails_compound(term t, struct walk_memo *memo) {
  if (term_kind(t) == TERM_IF) {
    term then = fails(term_kid(t, 1), memo), otherwise = fails(term_kid(t, 2), memo);
    return logic_or(fails(term_kid(t, 0), memo), term_if(term_kid(t, 0), then, otherwise));
  }
  if (term_kind(t) == TERM_EXISTS) {
    term bound = logic_bound_by(t);
    term within = logic_exists(bound, term_kid(t, 0), fails(term_kid(t, 1), memo));
    return logic_or(fails(term_kid(t, 0), memo), within);
  }
  term operands = fails_from(t, 0, memo);
  return operands == TERM_TRUE ? operands : logic_or(operands, fails_itself(t));
}

static term fails(term t, struct walk_memo *memo) {
  if (term_is_error(t)) return TERM_TRUE;
  bool may_fail = term_has(t, TERM_IS_OPEN | TERM_HAS_ERROR) || term_kind(t) == TERM_SYMBOL;
  if (!may_fail || term_count(t) == 0) return TERM_FALSE;
  term condition = memo_find(memo, t);
  if (condition) return condition;
  budget_descend((struct span){});
  condition = fails_compound(t, memo);
  if (term_is_error(condition)) condition = TERM_TRUE;
  memo_add(memo, t, condition);
  return condition;
}

term term_fails(term t) {
  struct walk_memo memo = {};
  term condition = fails(t, &memo);
  memo_free(&memo);
  return condition;
}
