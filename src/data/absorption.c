/* The laws between two clauses of a junction, shown here for a disjunction:
 *   (a and b) or (a and b and c)      is  a and b
 *   (a and b) or (a and not b and c)  is  (a and b) or (a and c)
 *   (a and x > 0) or (a and x == 0)   is  a and x >= 0 */
#include "data/junction.h"
#include "data/logic.h"

/* Every pair is tried, so only among this few clauses of this few operands. */
enum { MOST_CLAUSES = 24, MOST_OPERANDS = 24 };

static bool has_operand(term clause, term operand) {
  for (size_t i = 0; i < term_count(clause); i++)
    if (term_kid(clause, i) == operand) return true;
  return false;
}

/* How many operands of `clause` the other lacks, up to two. `*extra` is one of them. */
static size_t count_extras(term clause, term other, term *extra) {
  size_t count = 0;
  for (size_t i = 0; i < term_count(clause) && count < 2; i++)
    if (!has_operand(other, term_kid(clause, i))) {
      *extra = term_kid(clause, i);
      count++;
    }
  return count;
}

static term with_replaced(term clause, term operand, term replacement) {
  term operands[MOST_OPERANDS];
  for (size_t i = 0; i < term_count(clause); i++)
    operands[i] = term_kid(clause, i) == operand ? replacement : term_kid(clause, i);
  return junction_of(term_kind(clause), term_count(clause), operands);
}

/* Simplifies `*second` by `*first`, or merges them. A clause that can fail may protect another,
 * so it stays unless what replaces it cannot fail. */
static bool absorb_pair(enum term_kind kind, term *first, term *second) {
  term nothing = term_bool(kind == TERM_AND), extra = nullptr, other = nullptr;
  bool is_safe = !term_has(*first, TERM_CAN_FAIL);
  size_t extras = count_extras(*first, *second, &extra);
  if (extras == 0 && (is_safe || first < second)) {
    *second = nothing;
    return true;
  }
  if (extras != 1) return false;
  if (count_extras(*second, *first, &other) == 1) {
    term either = junction_of(kind, 2, (term[]){extra, other});
    term merged = is_junction(either) ? nullptr : with_replaced(*first, extra, either);
    if (merged && !term_has(merged, TERM_CAN_FAIL)) {
      *first = merged;
      *second = nothing;
      return true;
    }
  }
  if (!is_safe || !has_operand(*second, logic_not(extra))) return false;
  *second = with_replaced(*second, logic_not(extra), junction_decider(kind));
  return true;
}

static bool is_clause(enum term_kind kind, term t) {
  return term_kind(t) == junction_dual(kind) && term_count(t) <= MOST_OPERANDS;
}

bool junction_absorb(enum term_kind kind, struct term_list *operands) {
  term *clauses[MOST_CLAUSES];
  size_t count = 0;
  for (size_t i = 0; i < operands->count; i++) {
    if (!is_clause(kind, operands->items[i])) continue;
    if (count == MOST_CLAUSES) return false;
    clauses[count++] = &operands->items[i];
  }
  for (size_t i = 0; i < count; i++)
    for (size_t j = 0; j < count; j++)
      if (i != j && absorb_pair(kind, clauses[i], clauses[j])) return true;
  return false;
}
