#include "check/bystanders.h"

#include "base/budget.h"

/* The operands whose moves do not depend on what else can happen. */
static size_t free_operands(term state) {
  budget_descend((struct span){});
  return process_junction_arity(state);
}

static bool have_one_operator(term state, term other) {
  return free_operands(state) && process_is(other, (enum process_operator)term_number(state));
}

term without_bystanders(struct semantics *semantics, term state, term wanted) {
  if (!have_one_operator(state, wanted)) return state;
  term kids[term_count(state)];
  for (size_t i = 0; i < term_count(state); i++) kids[i] = term_kid(state, i);
  for (size_t i = 0, count = free_operands(state); i < count; i++)
    kids[i] = count == 2 && process_identity(semantics, kids[i]) == term_kid(wanted, i)
                  ? process_constant(PROCESS_STOP)
                  : without_bystanders(semantics, kids[i], term_kid(wanted, i));
  return term_remake(state, kids);
}

term with_bystanders(term state, term narrowed, term target) {
  if (narrowed == target) return state;
  if (narrowed == state || !have_one_operator(state, target)) return target;
  term kids[term_count(state)];
  for (size_t i = 0; i < term_count(state); i++) kids[i] = term_kid(target, i);
  for (size_t i = 0, count = free_operands(state); i < count; i++)
    kids[i] = with_bystanders(term_kid(state, i), term_kid(narrowed, i), kids[i]);
  return term_remake(state, kids);
}
