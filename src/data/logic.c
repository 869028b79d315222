/* An operand is simplified only by what is known before it is evaluated: the operands that cannot
 * fail, which come first, and the others that precede it. */
#include "data/logic.h"

#include "base/budget.h"
#include "data/arithmetic.h"
#include "data/error.h"
#include "data/facts.h"
#include "data/junction.h"
#include "data/number.h"

static term negate_junction(term junction) {
  term negation = map_get(store_cache(CACHE_NEGATION), junction);
  if (negation) return negation;
  budget_descend((struct span){});
  struct term_list operands;
  list_start(&operands);
  for (size_t i = 0; i < term_count(junction); i++)
    list_push(&operands, logic_not(term_kid(junction, i)));
  negation = junction_of(junction_dual(term_kind(junction)), operands.count, operands.items);
  map_put(store_cache(CACHE_NEGATION), junction, negation);
  return list_finish(&operands, negation);
}

/* Of two possible values, not one is the other. */
static term negate_equation(term equation) {
  term operand = term_kid(equation, 0);
  struct bounds bounds = int_bounds(operand);
  if (bounds.low == 0 && bounds.high == 1) return int_equal(operand, NUMBER_ONE);
  if (bounds.low == -1 && bounds.high == 0) return int_equal(operand, NUMBER_MINUS_ONE);
  return term_unary(TERM_NOT, equation);
}

term logic_not(term operand) {
  switch (term_kind(operand)) {
  case TERM_BOOL: return term_bool(operand == TERM_FALSE);
  case TERM_ERROR: return operand;
  case TERM_NOT: return term_kid(operand, 0);
  case TERM_NONNEGATIVE: return int_less(term_kid(operand, 0), NUMBER_ZERO);
  case TERM_ZERO: return negate_equation(operand);
  case TERM_AND:
  case TERM_OR: return negate_junction(operand);
  default: return term_unary(TERM_NOT, operand);
  }
}

enum rank { SAFE_ATOM, SAFE_JUNCTION, FALLIBLE, RANK_TOTAL };

static enum rank rank_of(term operand) {
  if (term_has(operand, TERM_CAN_FAIL)) return FALLIBLE;
  return is_junction(operand) ? SAFE_JUNCTION : SAFE_ATOM;
}

static void gather(enum term_kind kind, enum rank rank, size_t count, const term *operands,
                   struct term_list *out) {
  for (size_t i = 0; i < count; i++) {
    if (term_kind(operands[i]) == kind)
      gather(kind, rank, term_count(operands[i]), term_kids(operands[i]), out);
    else if (term_kind(operands[i]) != TERM_BOOL && rank_of(operands[i]) == rank)
      list_push(out, operands[i]);
  }
}

/* Flattens the operands into `out`, in normal order. False if one of them settles the whole. */
static bool arrange(enum term_kind kind, size_t count, const term *operands,
                    struct term_list *out) {
  for (size_t i = 0; i < count; i++)
    if (operands[i] == junction_decider(kind)) return false;
  out->count = 0;
  for (enum rank rank = SAFE_ATOM; rank < RANK_TOTAL; rank++) {
    size_t start = out->count;
    gather(kind, rank, count, operands, out);
    if (rank != FALLIBLE) term_sort(out->items + start, out->count - start);
  }
  return true;
}

/* Appends what the operands come to, each in the light of those before it. True if a junction
 * among them became simpler, so that another round may gain more. */
static bool resolve(enum term_kind kind, const struct term_list *operands, struct term_list *out) {
  struct facts facts = facts_new(arena_new(term_store_arena()));
  bool truth = kind == TERM_AND, simpler = false, settled = false;
  for (size_t i = 0; i < operands->count && !settled; i++) {
    term operand = operands->items[i];
    if (is_junction(operand)) operand = facts_reduce(&facts, operand);
    simpler |= operand != operands->items[i];
    settled = term_kind(operand) == TERM_BOOL ? operand == junction_decider(kind)
                                              : !facts_assume(&facts, operand, truth);
  }
  out->count = 0;
  if (settled)
    list_push(out, junction_decider(kind));
  else
    facts_state(&facts, truth, out);
  arena_free(facts.arena);
  return simpler;
}

/* Brings `list` to normal form. False if the whole is settled. */
static bool simplify(enum term_kind kind, struct term_list *list) {
  struct term_list next;
  list_start(&next);
  bool open = true;
  for (bool again = true; again && open && list->count > 1;) {
    budget_descend((struct span){});
    again = resolve(kind, list, &next);
    open = arrange(kind, next.count, next.items, list);
    if (open && !again && junction_absorb(kind, list)) {
      again = true;
      next.count = 0;
      for (size_t i = 0; i < list->count; i++) list_push(&next, list->items[i]);
      open = arrange(kind, next.count, next.items, list);
    }
  }
  list_finish(&next, nullptr);
  return open;
}

static term assemble(enum term_kind kind, const struct term_list *list) {
  if (list->count == 0) return term_bool(kind == TERM_AND);
  term needing = error_first_needing(list->count, list->items);
  if (needing) return needing;
  for (size_t i = 0; list->count > 1 && i < list->count; i++)
    if (!term_is_error(list->items[i])) return term_make(kind, 0, list->count, list->items);
  return list->items[0];
}

term junction_of(enum term_kind kind, size_t count, const term *operands) {
  term only = term_bool(kind == TERM_AND);
  size_t undecided = 0;
  for (size_t i = 0; i < count; i++) {
    if (operands[i] == junction_decider(kind)) return operands[i];
    if (term_kind(operands[i]) == TERM_BOOL || operands[i] == only) continue;
    only = operands[i];
    undecided++;
  }
  if (undecided < 2) return only;
  struct term_list list;
  list_start(&list);
  bool open = arrange(kind, count, operands, &list) && simplify(kind, &list);
  return list_finish(&list, open ? assemble(kind, &list) : junction_decider(kind));
}

term logic_and(term left, term right) { return junction_of(TERM_AND, 2, (term[]){left, right}); }
term logic_or(term left, term right) { return junction_of(TERM_OR, 2, (term[]){left, right}); }
term logic_all(size_t count, const term *operands) {
  return junction_of(TERM_AND, count, operands);
}
term logic_any(size_t count, const term *operands) { return junction_of(TERM_OR, count, operands); }

const term *logic_conjuncts(const term *condition, size_t *count) {
  bool is_conjunction = term_kind(*condition) == TERM_AND;
  *count = is_conjunction ? term_count(*condition) : *condition != TERM_TRUE;
  return is_conjunction ? term_kids(*condition) : condition;
}
