#include "data/facts.h"

#include "base/budget.h"
#include "data/arithmetic.h"
#include "data/junction.h"
#include "data/logic.h"
#include "data/polynomial.h"

/* Larger parts of a condition are not entered, which keeps the work linear on shared terms. */
enum { LARGEST_REDUCED_PART = 96 };

enum relation { IS, IS_NOT, AT_LEAST, AT_MOST };

struct claim {
  term subject;
  enum relation relation;
  term value;
};

static struct claim opposite(struct claim claim) {
  switch (claim.relation) {
  case AT_LEAST:
    return (struct claim){claim.subject, AT_MOST, int_subtract(claim.value, NUMBER_ONE)};
  case AT_MOST: return (struct claim){claim.subject, AT_LEAST, int_add(claim.value, NUMBER_ONE)};
  case IS_NOT: return (struct claim){claim.subject, IS, claim.value};
  default:
    if (term_kind(claim.value) == TERM_BOOL)
      return (struct claim){claim.subject, IS, logic_not(claim.value)};
    return (struct claim){claim.subject, IS_NOT, claim.value};
  }
}

static struct claim integer_claim(term polynomial, enum relation relation) {
  term constant = polynomial_constant(polynomial);
  if (number_sign(polynomial_coefficient(polynomial, 0)) < 0)
    return (struct claim){polynomial_divided(polynomial, NUMBER_MINUS_ONE, NUMBER_ZERO),
                          relation == AT_LEAST ? AT_MOST : relation, constant};
  return (struct claim){polynomial_divided(polynomial, NUMBER_ONE, NUMBER_ZERO), relation,
                        number_negate(constant)};
}

static bool is_opaque(term t) {
  return term_evident_sort(t) == SORT_UNKNOWN && term_is_open(t) && term_kind(t) != TERM_TUPLE &&
         term_kind(t) != TERM_SYMBOL;
}

static struct claim claim_of(term condition) {
  switch (term_kind(condition)) {
  case TERM_NOT: return opposite(claim_of(term_kid(condition, 0)));
  case TERM_NONNEGATIVE: return integer_claim(term_kid(condition, 0), AT_LEAST);
  case TERM_ZERO: return integer_claim(term_kid(condition, 0), IS);
  case TERM_EQUAL: {
    term left = term_kid(condition, 0), right = term_kid(condition, 1);
    if (term_is_canonical(right)) return (struct claim){left, IS, right};
    /* If they are no integers, nothing else has their difference as its subject. */
    if (is_opaque(left) && is_opaque(right)) return integer_claim(int_subtract(left, right), IS);
    break;
  }
  default: break;
  }
  return (struct claim){condition, IS, TERM_TRUE};
}

term facts_fixed_value(term condition, term *subject) {
  struct claim claim = claim_of(condition);
  *subject = claim.subject;
  return claim.relation == IS ? claim.value : nullptr;
}

struct facts facts_new(struct arena *arena) {
  return (struct facts){.arena = arena, .by_subject = {.arena = arena}};
}

static bool is_within(const struct knowledge *known, term value) {
  return !is_number(value) || ((!known->low || number_compare(known->low, value) <= 0) &&
                               (!known->high || number_compare(value, known->high) <= 0));
}

static bool is_excluded(const struct facts *facts, const struct knowledge *known, term value) {
  return map_get2(&facts->by_subject, known->subject, value) != nullptr;
}

static bool entails(const struct facts *facts, const struct knowledge *known, struct claim claim) {
  switch (claim.relation) {
  case IS: return known->value == claim.value;
  case AT_LEAST: return known->low && number_compare(known->low, claim.value) >= 0;
  case AT_MOST: return known->high && number_compare(known->high, claim.value) <= 0;
  default:
    if (known->value) return known->value != claim.value;
    return !is_within(known, claim.value) || is_excluded(facts, known, claim.value);
  }
}

static struct knowledge *add_subject(struct facts *facts, struct claim claim) {
  struct knowledge *known = ARENA_NEW(facts->arena, struct knowledge);
  known->subject = claim.subject;
  if (is_number(claim.value)) {
    struct bounds bounds = int_bounds(claim.subject);
    if (bounds.low != NO_LOW_BOUND) known->low = term_small(bounds.low);
    if (bounds.high != NO_HIGH_BOUND) known->high = term_small(bounds.high);
  }
  map_put(&facts->by_subject, claim.subject, known);
  VEC_PUSH(facts->arena, &facts->subjects, known);
  return known;
}

/* The claim is neither entailed nor contradicted, so some value remains. */
static void record(struct facts *facts, struct knowledge *known, struct claim claim) {
  if (claim.relation == IS_NOT) {
    map_put2(&facts->by_subject, claim.subject, claim.value, known);
    VEC_PUSH(facts->arena, &known->excluded, claim.value);
  } else if (is_number(claim.value)) {
    if (claim.relation != AT_MOST) known->low = claim.value;
    if (claim.relation != AT_LEAST) known->high = claim.value;
  } else {
    known->value = claim.value;
  }
  while (known->low && is_excluded(facts, known, known->low))
    known->low = number_add(known->low, NUMBER_ONE);
  while (known->high && is_excluded(facts, known, known->high))
    known->high = number_add(known->high, NUMBER_MINUS_ONE);
  if (known->low && known->low == known->high) known->value = known->low;
}

bool facts_assume(struct facts *facts, term condition, bool truth) {
  struct claim claim = truth ? claim_of(condition) : opposite(claim_of(condition));
  struct knowledge *known = map_get(&facts->by_subject, claim.subject);
  bool is_first = !known;
  if (is_first) known = add_subject(facts, claim);
  if (entails(facts, known, opposite(claim))) return false;
  if (is_first) known->only_source = condition;
  if (entails(facts, known, claim)) return true;
  if (!is_first) known->only_source = nullptr;
  record(facts, known, claim);
  return true;
}

static term reduce_operands(const struct facts *facts, term junction) {
  struct term_list operands;
  list_start(&operands);
  bool changed = false;
  for (size_t i = 0; i < term_count(junction); i++) {
    term operand = term_kid(junction, i);
    bool too_large = is_junction(operand) && term_size(operand) > LARGEST_REDUCED_PART;
    list_push(&operands, too_large ? operand : facts_reduce(facts, operand));
    changed |= operands.items[i] != operand;
  }
  return list_finish(&operands,
                     changed ? junction_of(term_kind(junction), operands.count, operands.items)
                             : junction);
}

term facts_reduce(const struct facts *facts, term condition) {
  if (facts->subjects.count == 0 || !term_is_open(condition)) return condition;
  struct claim claim = claim_of(condition);
  const struct knowledge *known = map_get(&facts->by_subject, claim.subject);
  if (known && entails(facts, known, claim)) return TERM_TRUE;
  if (known && entails(facts, known, opposite(claim))) return TERM_FALSE;
  return is_junction(condition) ? reduce_operands(facts, condition) : condition;
}

static void state(term condition, bool truth, struct term_list *out) {
  if (condition != TERM_TRUE) list_push(out, truth ? condition : logic_not(condition));
}

static void state_knowledge(const struct knowledge *known, bool truth, struct term_list *out) {
  if (known->value) {
    state(term_equal(known->subject, known->value), truth, out);
    return;
  }
  if (known->low) state(int_at_most(known->low, known->subject), truth, out);
  if (known->high) state(int_at_most(known->subject, known->high), truth, out);
  VEC_EACH (value, &known->excluded)
    if (is_within(known, *value)) state(logic_not(term_equal(known->subject, *value)), truth, out);
}

void facts_state(const struct facts *facts, bool truth, struct term_list *out) {
  VEC_EACH (known, &facts->subjects) {
    budget_poll();
    if ((*known)->only_source)
      list_push(out, (*known)->only_source);
    else
      state_knowledge(*known, truth, out);
  }
}
