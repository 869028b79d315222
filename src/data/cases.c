#include "data/cases.h"

#include "data/facts.h"
#include "data/logic.h"

struct cases cases_new(struct arena *arena, term reached) {
  return (struct cases){.before_run = reached, .values.arena = arena};
}

term cases_otherwise(struct cases *cases) {
  if (!cases->run.count) return cases->before_run;
  VEC_EACH (condition, &cases->run) *condition = logic_not(*condition);
  cases->before_run = logic_and(cases->before_run, logic_all(cases->run.count, cases->run.items));
  cases->run.count = 0;
  cases->values = (struct map){.arena = cases->values.arena};
  return cases->before_run;
}

/* As `facts_fixed_value`, but the constructor of a value is a subject too. */
static term fixed_value(term condition, term *subject) {
  term value = facts_fixed_value(condition, subject);
  if (term_kind(condition) == TERM_IS) {
    *subject = term_kid(condition, 0);
    value = term_make_at(TERM_SYMBOL, term_pointer(condition), 0, nullptr);
  }
  if (value && term_kind(value) == TERM_SYMBOL && !term_count(value))
    *subject = term_unary(TERM_TUPLE, *subject);
  return value;
}

/* Ends the run unless the condition excludes all of it. */
static void join_run(struct cases *cases, term condition) {
  size_t count;
  const term *conjuncts = logic_conjuncts(&condition, &count);
  term_vec subjects = {}, values = {};
  for (size_t i = 0; i < count; i++) {
    term subject, value = fixed_value(conjuncts[i], &subject);
    if (value) {
      VEC_PUSH(cases->values.arena, &subjects, subject);
      VEC_PUSH(cases->values.arena, &values, value);
    }
    /* It may need the negations for protection, unless what has come so far implies them. */
    if (term_has(conjuncts[i], TERM_CAN_FAIL)) break;
  }
  term fixed = term_make(TERM_TUPLE, 0, subjects.count, subjects.items);
  term key = term_make(TERM_TUPLE, 0, values.count, values.items);
  if (fixed != cases->subjects || map_get(&cases->values, key)) cases_otherwise(cases);
  cases->subjects = fixed;
  map_add(&cases->values, key);
}

term cases_add(struct cases *cases, term condition) {
  join_run(cases, condition);
  VEC_PUSH(cases->values.arena, &cases->run, condition);
  return logic_and(cases->before_run, condition);
}
