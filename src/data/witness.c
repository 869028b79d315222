/* A local search: while some conjunct is false, guess again at the unknowns in it. */
#include "data/witness.h"

#include "data/dot.h"
#include "data/logic.h"
#include "data/polynomial.h"
#include "types/builtins.h"

enum {
  MOST_STEPS = 6000,
  MOST_GUESSES = 160,
  LARGEST_NUMBER = 1 << 30, /* so that no single operation overflows */
  SPREAD = 3,
};

/* The ways in which a variable is used, which a guess cannot keep consistent with each other. */
enum use { USED_WHOLE = 1, USED_BY_TAG = 2, USED_BY_PART = 4 };

struct unknown {
  int64_t value;
  unsigned uses;
};

struct guessing {
  const struct facts *facts;
  struct map unknowns;
  VEC(int64_t) constants;
  uint64_t seed;
  int steps; /* negative once the search has given up */
  bool is_guessing;
};

static int64_t give_up(struct guessing *guessing) {
  guessing->steps = -1;
  return 0;
}

static int64_t random_below(struct guessing *guessing, size_t bound) {
  guessing->seed = guessing->seed * 6364136223846793005U + 1442695040888963407U;
  return (int64_t)((guessing->seed >> 33) % bound);
}

static int64_t guess(struct guessing *guessing) {
  int64_t value = random_below(guessing, 2 * SPREAD + 1) - SPREAD;
  if (guessing->constants.count == 0 || random_below(guessing, 2)) return value;
  int64_t constant = guessing->constants.items[random_below(guessing, guessing->constants.count)];
  return value / 2 + (random_below(guessing, 2) ? constant : -constant);
}

static struct unknown *unknown_for(struct guessing *guessing, term t, enum use use) {
  struct unknown *unknown = map_get(&guessing->unknowns, t);
  if (!unknown) {
    unknown = ARENA_NEW(guessing->facts->arena, struct unknown);
    map_put(&guessing->unknowns, t, unknown);
  }
  unknown->uses |= use;
  if (unknown->uses > USED_WHOLE && (unknown->uses & USED_WHOLE)) give_up(guessing);
  return unknown;
}

/* Whether it can have any value, whatever the other unknowns have. */
static bool is_independent(struct guessing *guessing, term t) {
  enum term_kind kind = term_kind(t);
  if (kind == TERM_RESIDUAL || (term_count(t) == 0 && term_is_open(t))) return true;
  bool selects = kind == TERM_FIELD || kind == TERM_PART ||
                 (kind == TERM_BUILTIN &&
                  (term_number(t) == BUILTIN_LENGTH || term_number(t) == BUILTIN_HEAD));
  if (!selects || !is_independent(guessing, term_kid(t, 0))) return false;
  unknown_for(guessing, term_kid(t, 0), USED_BY_PART);
  return true;
}

static int64_t within_facts(const struct guessing *guessing, term t, int64_t value) {
  if (term_evident_sort(t) == SORT_INTEGER && value < 0) value = -value;
  const struct knowledge *known = map_get(&guessing->facts->by_subject, t);
  if (known && term_is_small(known->low) && value < term_small_value(known->low))
    return term_small_value(known->low);
  if (known && term_is_small(known->high) && value > term_small_value(known->high))
    return term_small_value(known->high);
  return value;
}

static int64_t value_of_unknown(struct guessing *guessing, term t, enum use use) {
  if (!is_independent(guessing, t)) return give_up(guessing);
  struct unknown *unknown = unknown_for(guessing, t, use);
  if (guessing->is_guessing && random_below(guessing, 2)) unknown->value = guess(guessing);
  return within_facts(guessing, t, unknown->value);
}

static bool is_made_by(struct guessing *guessing, term t, const struct symbol *constructor) {
  const struct datatype *datatype = constructor->datatype;
  if (!datatype) return give_up(guessing);
  /* Among many constructors, chance alone would not hit on this one. */
  if (guessing->is_guessing)
    VEC_PUSH(guessing->facts->arena, &guessing->constants,
             constructor->order - datatype->constructors[0]->order);
  uint64_t tag = (uint64_t)value_of_unknown(guessing, t, USED_BY_TAG);
  return datatype->constructors[tag % datatype->count] == constructor;
}

static int64_t checked(struct guessing *guessing, int64_t value) {
  return value < -LARGEST_NUMBER || value > LARGEST_NUMBER ? give_up(guessing) : value;
}

static int64_t evaluate_at_guess(struct guessing *guessing, term t);

static bool holds(struct guessing *guessing, term condition) {
  return evaluate_at_guess(guessing, condition) & 1;
}

static int64_t evaluate_sum(struct guessing *guessing, term sum) {
  int64_t total = evaluate_at_guess(guessing, polynomial_constant(sum));
  if (total) VEC_PUSH(guessing->facts->arena, &guessing->constants, total);
  for (size_t i = 0; i < polynomial_length(sum); i++) {
    int64_t coefficient = evaluate_at_guess(guessing, polynomial_coefficient(sum, i));
    total = checked(guessing,
                    total + coefficient * evaluate_at_guess(guessing, polynomial_factor(sum, i)));
  }
  return total;
}

static int64_t evaluate_division(struct guessing *guessing, term t) {
  term dividend = term_small(evaluate_at_guess(guessing, term_kid(t, 0)));
  term divisor = term_small(evaluate_at_guess(guessing, term_kid(t, 1)));
  if (divisor == NUMBER_ZERO) return 0;
  return term_small_value(
      (term_kind(t) == TERM_QUOTIENT ? number_divide : number_modulo)(dividend, divisor));
}

static bool evaluate_equation(struct guessing *guessing, term left, term right) {
  if (term_kind(right) == TERM_SYMBOL && term_count(right) == 0)
    return is_made_by(guessing, left, term_symbol(right));
  int64_t value = evaluate_at_guess(guessing, left);
  return value == evaluate_at_guess(guessing, right);
}

static int64_t evaluate_operator(struct guessing *guessing, term t) {
  int64_t result = 1;
  switch (term_kind(t)) {
  case TERM_BOOL: return t == TERM_TRUE;
  case TERM_SUM: return evaluate_sum(guessing, t);
  case TERM_PRODUCT:
    for (size_t i = 0; i < term_count(t); i++)
      result = checked(guessing, result * evaluate_at_guess(guessing, term_kid(t, i)));
    return result;
  case TERM_QUOTIENT:
  case TERM_REMAINDER: return evaluate_division(guessing, t);
  case TERM_NONNEGATIVE: return evaluate_at_guess(guessing, term_kid(t, 0)) >= 0;
  case TERM_ZERO: return evaluate_at_guess(guessing, term_kid(t, 0)) == 0;
  case TERM_EQUAL: return evaluate_equation(guessing, term_kid(t, 0), term_kid(t, 1));
  case TERM_IS: return is_made_by(guessing, term_kid(t, 0), term_symbol(t));
  case TERM_NOT: return !holds(guessing, term_kid(t, 0));
  case TERM_AND:
  case TERM_OR:
    for (size_t i = 0; i < term_count(t); i++)
      if (holds(guessing, term_kid(t, i)) == (term_kind(t) == TERM_OR))
        return term_kind(t) == TERM_OR;
    return term_kind(t) == TERM_AND;
  case TERM_IF:
    return evaluate_at_guess(guessing, term_kid(t, holds(guessing, term_kid(t, 0)) ? 1 : 2));
  default: return value_of_unknown(guessing, t, USED_WHOLE);
  }
}

static int64_t evaluate_at_guess(struct guessing *guessing, term t) {
  if (term_is_small(t)) return checked(guessing, term_small_value(t));
  return --guessing->steps < 0 ? 0 : checked(guessing, evaluate_operator(guessing, t));
}

bool witness_is_found(const struct facts *facts, term condition) {
  struct guessing guessing = {facts, {.arena = facts->arena}, .steps = MOST_STEPS};
  size_t count;
  const term *conjuncts = logic_conjuncts(&condition, &count);
  for (int round = 0; round < MOST_GUESSES && guessing.steps >= 0; round++) {
    size_t satisfied = 0;
    while (satisfied < count && holds(&guessing, conjuncts[satisfied])) satisfied++;
    if (satisfied == count) return guessing.steps >= 0;
    guessing.is_guessing = true;
    holds(&guessing, conjuncts[satisfied]);
    guessing.is_guessing = false;
  }
  return false;
}
