/* Each distinct question for the solver is counted, so that effort is bounded and is the same on
 * every machine. */
#include "base/effort.h"
#include "data/set.h"
#include "data/solver.h"
#include "reduce/work.h"

static bool can_afford(struct work *work, term given, term condition) {
  if (map_get2(&work->asked, given, condition)) return true;
  if (work->questions_left == 0) return false;
  effort_spend(2000);
  work->questions_left--;
  map_put2(&work->asked, given, condition, TERM_TRUE);
  return true;
}

static bool is_among_conjuncts(term given, term condition) {
  size_t count;
  const term *conjuncts = logic_conjuncts(&given, &count);
  for (size_t i = 0; i < count; i++)
    if (conjuncts[i] == condition) return true;
  return false;
}

bool work_implies(struct work *work, term given, term condition) {
  if (condition == TERM_TRUE || given == TERM_FALSE || given == condition) return true;
  if (term_has(given, TERM_HAS_ERROR) || term_has(condition, TERM_HAS_ERROR)) return false;
  if (given == TERM_TRUE && !term_is_open(condition)) return false;
  return is_among_conjuncts(given, condition) ||
         (can_afford(work, given, condition) && solver_implies(given, condition));
}

bool work_excludes(struct work *work, term given, term condition) {
  return work_implies(work, given, logic_not(condition));
}

term work_simplify(struct work *work, term given, term condition) {
  if (!term_is_open(condition) || !can_afford(work, given, condition)) return condition;
  return solver_simplify(given, condition);
}

term facts_with_domains(term given, const struct label *label) {
  for (size_t i = 0; i < label->choice_count; i++) {
    if (!label->choices[i].domain) continue;
    term fact = set_member(term_chosen(i), label->choices[i].domain);
    if (!term_has(fact, TERM_CAN_FAIL | TERM_HAS_ERROR)) given = logic_and(given, fact);
  }
  return given;
}
