#include "data/conditional.h"

#include "base/budget.h"
#include "data/error.h"
#include "data/logic.h"
#include "data/operator.h"
#include "data/sketch.h"
#include "data/store.h"
#include "data/supposition.h"

bool has_closed_cases(term t) {
  while (term_kind(t) == TERM_IF) {
    bool then_is_open = term_is_open(term_kid(t, 1)), else_is_open = term_is_open(term_kid(t, 2));
    if (then_is_open == else_is_open) return !then_is_open;
    t = term_kid(t, then_is_open ? 1 : 2);
  }
  return false;
}

term map_cases(term t, term (*apply)(term value, term argument), term argument) {
  if (term_kind(t) != TERM_IF) return apply(t, argument);
  budget_descend((struct span){});
  term then = map_cases(term_kid(t, 1), apply, argument);
  return term_if(term_kid(t, 0), then, map_cases(term_kid(t, 2), apply, argument));
}

static term boolean_if(term condition, term then, term otherwise) {
  if (then == TERM_TRUE) return logic_or(condition, otherwise);
  if (otherwise == TERM_FALSE) return logic_and(condition, then);
  term opposite = logic_not(condition);
  if (otherwise == TERM_TRUE) return logic_or(opposite, then);
  term first = logic_and(condition, then);
  return logic_or(first, logic_and(opposite, otherwise));
}

static bool have_one_shape(term left, term right) {
  enum term_kind kind = term_kind(left);
  return (kind == TERM_TUPLE || kind == TERM_SYMBOL || kind == TERM_DOT || kind == TERM_CONS ||
          kind == TERM_FUNCTION || kind == TERM_PRIMITIVE) &&
         kind == term_kind(right) && term_number(left) == term_number(right) &&
         term_count(left) == term_count(right);
}

static term merge_structures(term condition, term then, term otherwise) {
  if (!have_one_shape(then, otherwise))
    return term_if(supposition_decide(condition), then, otherwise);
  budget_descend((struct span){});
  struct term_list kids;
  list_start(&kids);
  for (size_t i = 0; i < term_count(then); i++)
    list_push(&kids, term_if(condition, term_kid(then, i), term_kid(otherwise, i)));
  term error = error_first_needing(kids.count, kids.items);
  return list_finish(&kids, error ? error : term_remake(then, kids.items));
}

/* The branch, given that it is reached as kid `side` of a TERM_IF on `condition`. */
static term within(term condition, size_t side, term branch) {
  bool asks_again = term_kind(branch) == TERM_IF && term_kid(branch, 0) == condition;
  return asks_again ? term_kid(branch, side) : branch;
}

term term_if(term condition, term then, term otherwise) {
  then = term_keep(then);
  otherwise = term_keep(otherwise);
  if (condition == TERM_TRUE) return then;
  if (condition == TERM_FALSE) return otherwise;
  if (term_is_error(condition)) return condition;
  if (term_kind(condition) == TERM_NOT) return term_if(term_kid(condition, 0), otherwise, then);
  then = within(condition, 1, then);
  otherwise = within(condition, 2, otherwise);
  if (then == otherwise) return then;
  term kids[] = {condition, then, otherwise};
  term needing = error_first_needing(3, kids);
  if (needing) return needing;
  if (term_is_process(then) || term_is_process(otherwise)) return term_make(TERM_IF, 0, 3, kids);
  if (term_has(then, TERM_IS_STRUCTURAL) || term_has(otherwise, TERM_IS_STRUCTURAL))
    return merge_structures(condition, then, otherwise);
  if (!error_among(3, kids) &&
      (term_evident_sort(then) == SORT_BOOLEAN || term_evident_sort(otherwise) == SORT_BOOLEAN))
    return boolean_if(condition, then, otherwise);
  return term_make(TERM_IF, 0, 3, kids);
}
