/* Solving for a variable, and quantifying over one. */
#include "base/budget.h"
#include "data/arithmetic.h"
#include "data/collection.h"
#include "data/equality.h"
#include "data/error.h"
#include "data/logic.h"
#include "data/polynomial.h"
#include "data/set.h"
#include "data/substitute.h"

enum {
  FARTHEST_GUESS = 32,
  MOST_CASES = 16,      /* of a domain that is written out as a disjunction */
  MOST_BOUND_PAIRS = 16 /* of a lower and an upper bound, compared to eliminate an integer */
};

static bool is_unit(term coefficient) {
  return coefficient == NUMBER_ONE || coefficient == NUMBER_MINUS_ONE;
}

static term solve_zero(term polynomial, term variable) {
  term coefficient = polynomial_linear_in(polynomial, variable);
  if (!is_unit(coefficient)) return nullptr;
  return int_subtract(variable, int_multiply(coefficient, polynomial));
}

/* `value` is free of the variable. */
static term solve_pattern(term pattern, term value, term variable) {
  if (pattern == variable) return value;
  if (term_kind(pattern) == TERM_SUM) return solve_zero(int_subtract(pattern, value), variable);
  if (!pattern_has_parts(pattern)) return nullptr;
  budget_descend((struct span){});
  for (size_t i = 0; i < term_count(pattern); i++) {
    if (!term_mentions(term_kid(pattern, i), variable)) continue;
    term solution = solve_pattern(term_kid(pattern, i), pattern_part(value, pattern, i), variable);
    if (solution) return solution;
  }
  return nullptr;
}

/* `atom` mentions the variable. */
static term solve_atom(term atom, term variable) {
  if (atom == variable) return TERM_TRUE;
  if (term_kind(atom) == TERM_NOT) return term_kid(atom, 0) == variable ? TERM_FALSE : nullptr;
  if (term_kind(atom) == TERM_ZERO) return solve_zero(term_kid(atom, 0), variable);
  if (term_kind(atom) != TERM_EQUAL) return nullptr;
  for (size_t side = 0; side < 2; side++) {
    term value = term_kid(atom, side);
    if (!term_mentions(value, variable) && !term_has(value, TERM_IS_STRUCTURAL))
      return solve_pattern(term_kid(atom, 1 - side), value, variable);
  }
  return nullptr;
}

struct solution {
  term value, equation;
  bool follows_mention; /* an earlier conjunct mentions the variable */
};

/* A value that can fail will stand wherever the variable does, so all that protects it must come
 * before the first such place. */
static struct solution solve(term condition, term variable) {
  size_t count;
  const term *conjuncts = logic_conjuncts(&condition, &count);
  bool mentioned = false, all_safe = true;
  for (size_t i = 0; i < count; i++) {
    if (term_mentions(conjuncts[i], variable)) {
      term value = solve_atom(conjuncts[i], variable);
      if (value && !term_is_error(value) &&
          (!mentioned || !term_has(value, TERM_CAN_FAIL) ||
           (all_safe && !term_has(term_replace(conjuncts[i], variable, value), TERM_CAN_FAIL))))
        return (struct solution){value, conjuncts[i], mentioned};
      mentioned = true;
    }
    all_safe &= !term_has(conjuncts[i], TERM_CAN_FAIL);
  }
  return (struct solution){};
}

term logic_solve(term condition, term variable) { return solve(condition, variable).value; }

static term exists_by_solving(term variable, term domain, term condition) {
  struct solution solution = solve(condition, variable);
  if (!solution.value) return nullptr;
  /* In `x < #s and x == head(s)`, that no x passes the first test is what protects the second. */
  if (domain && solution.follows_mention && term_has(solution.equation, TERM_CAN_FAIL))
    return nullptr;
  term guard = term_replace(solution.equation, variable, solution.value);
  if (domain) guard = logic_and(guard, set_member(solution.value, domain));
  if (guard == TERM_FALSE) return guard;
  return logic_and(guard, term_replace(condition, variable, solution.value));
}

/* Whether `atom` excludes just one value of the variable. */
static bool is_disequation(term atom, term variable) {
  return term_kind(atom) == TERM_NOT && term_kind(term_kid(atom, 0)) == TERM_ZERO &&
         polynomial_linear_in(term_kid(term_kid(atom, 0), 0), variable);
}

/* An integer lies between its bounds if each lower one is at most each upper one. */
static term exists_between_bounds(term variable, term condition) {
  size_t count, lower_count = 0, upper_count = 0;
  const term *conjuncts = logic_conjuncts(&condition, &count);
  if (count > MOST_BOUND_PAIRS || term_has(condition, TERM_CAN_FAIL)) return nullptr;
  term lower[MOST_BOUND_PAIRS], upper[MOST_BOUND_PAIRS], result = TERM_TRUE;
  bool has_gaps = false;
  for (size_t i = 0; i < count; i++) {
    term atom = conjuncts[i];
    term coefficient = term_kind(atom) == TERM_NONNEGATIVE
                           ? polynomial_linear_in(term_kid(atom, 0), variable)
                           : nullptr;
    if (coefficient == NUMBER_ONE)
      lower[lower_count++] = term_kid(atom, 0);
    else if (coefficient == NUMBER_MINUS_ONE)
      upper[upper_count++] = term_kid(atom, 0);
    else if (!term_mentions(atom, variable))
      result = logic_and(result, atom);
    else if (is_disequation(atom, variable))
      has_gaps = true;
    else
      return nullptr;
  }
  if (lower_count * upper_count > (has_gaps ? 0 : MOST_BOUND_PAIRS)) return nullptr;
  for (size_t i = 0; i < lower_count; i++)
    for (size_t j = 0; j < upper_count; j++)
      result = logic_and(result, int_nonnegative(int_add(lower[i], upper[j])));
  return result;
}

static term exists_among(term variable, term items, term condition) {
  struct term_list cases;
  list_start(&cases);
  for (size_t i = 0; i < term_count(items); i++) {
    term instance = term_replace(condition, variable, term_kid(items, i));
    if (instance != TERM_FALSE) list_push(&cases, instance);
    if (instance == TERM_TRUE) break;
  }
  return list_build(&cases, logic_any);
}

/* A TERM_BOUND that is not fresh belongs to a quantifier within the condition. */
static bool is_other_variable(term t, void *variable) {
  return term_count(t) == 0 && t != variable && (term_kind(t) != TERM_BOUND || term_number(t) < 0);
}

static bool has_other_variable(term condition, term variable) {
  return term_search(condition, TERM_IS_OPEN, is_other_variable, (void *)variable);
}

/* True if some small integer satisfies the condition, and otherwise null. */
static term exists_near_zero(term variable, term condition) {
  if (has_other_variable(condition, variable) || term_has(condition, TERM_CAN_FAIL)) return nullptr;
  for (int64_t value = -FARTHEST_GUESS; value <= FARTHEST_GUESS; value++)
    if (term_replace(condition, variable, term_small(value)) == TERM_TRUE) return TERM_TRUE;
  return nullptr;
}

static term exists_integer(term variable, term condition) {
  term result = exists_between_bounds(variable, condition);
  return result ? result : exists_near_zero(variable, condition);
}

static term exists_by_cases(term variable, term domain, term condition) {
  if (term_kind(domain) == TERM_ITEMS)
    return term_count(domain) <= MOST_CASES ? exists_among(variable, domain, condition) : nullptr;
  uint64_t size = set_size(domain);
  if (size == SET_UNCOUNTED || (size > MOST_CASES && has_other_variable(condition, variable)))
    return nullptr;
  term items = set_listed(domain);
  return term_is_error(items) ? items : exists_among(variable, items, condition);
}

static term exists_in_any(term variable, term domain, term disjunction) {
  struct term_list cases;
  list_start(&cases);
  for (size_t i = 0; i < term_count(disjunction); i++)
    list_push(&cases, logic_exists(variable, domain, term_kid(disjunction, i)));
  return list_build(&cases, logic_any);
}

static term quantify(term variable, term domain, term condition) {
  for (int64_t number = 0;; number++) {
    term bound = term_make(TERM_BOUND, number, 0, nullptr);
    if (bound == variable || !term_mentions(condition, bound))
      return term_make(TERM_EXISTS, number, 2,
                       (term[]){domain, term_replace(condition, variable, bound)});
  }
}

static bool holds_integers(term set) {
  if (term_kind(set) == TERM_SET) return term_count(set) > 0 && is_number(term_kid(set, 0));
  return term_kind(set) == TERM_RANGE || set == set_integers();
}

static term exists_in_domain(term variable, term domain, term condition) {
  if (term_kind(domain) == TERM_IF)
    return term_if(term_kid(domain, 0), logic_exists(variable, term_kid(domain, 1), condition),
                   logic_exists(variable, term_kid(domain, 2), condition));
  term result = nullptr;
  if (holds_integers(domain))
    result = exists_integer(variable, logic_and(set_member(variable, domain), condition));
  if (!result && term_kind(condition) == TERM_OR && !term_has(condition, TERM_CAN_FAIL))
    result = exists_in_any(variable, domain, condition);
  if (!result) result = exists_by_cases(variable, domain, condition);
  return result ? result : quantify(variable, domain, condition);
}

/* Moves out of `*condition` the conjuncts that neither mention the variable nor may rely on one
 * that does. */
static term take_independent(term *condition, term variable) {
  size_t count;
  const term *conjuncts = logic_conjuncts(condition, &count);
  struct term_list outside, inside;
  list_start(&outside);
  list_start(&inside);
  for (size_t i = 0; i < count; i++) {
    bool stays = term_mentions(conjuncts[i], variable) ||
                 (inside.count > 0 && term_has(conjuncts[i], TERM_CAN_FAIL));
    list_push(stays ? &inside : &outside, conjuncts[i]);
  }
  *condition = list_build(&inside, logic_all);
  return list_build(&outside, logic_all);
}

term logic_exists(term variable, term domain, term condition) {
  if (condition == TERM_FALSE) return condition;
  if (domain && term_is_error(domain)) return domain;
  budget_descend((struct span){});
  bool relies_on_domain = term_has(condition, TERM_CAN_FAIL);
  term outside = take_independent(&condition, variable);
  bool is_used = term_mentions(condition, variable);
  if (domain && (relies_on_domain || !is_used))
    outside = logic_and(logic_not(set_is_empty(domain)), outside);
  if (!is_used) return logic_and(outside, condition);
  if (term_is_error(condition)) return condition;
  term inside = exists_by_solving(variable, domain, condition);
  if (!inside)
    inside = domain ? exists_in_domain(variable, domain, condition)
                    : error_needs_value(condition, "whether an event can happen");
  return logic_and(outside, inside);
}
