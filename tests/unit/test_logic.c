/* The normal forms of conditions, and that normalising keeps the meaning. */
#include "data/arithmetic.h"
#include "data/error.h"
#include "data/logic.h"
#include "data/operator.h"
#include "data/sequence.h"
#include "data/set.h"
#include "data/substitute.h"
#include "support/formula.h"
#include "support/unit.h"

enum { SEEDS = 30000 };

static term positive(term t) { return int_less(N(0), t); }
static term zero(term t) { return int_equal(t, N(0)); }

static void comparisons_have_normal_forms(void **) {
  term length = sequence_length(LIST);
  assert_ptr_equal(int_less(int_modulo(X, N(3)), N(3)), TERM_TRUE);
  assert_ptr_equal(int_at_most(N(0), int_multiply(X, X)), TERM_TRUE);
  assert_ptr_equal(int_at_most(N(0), length), TERM_TRUE);
  assert_ptr_equal(positive(length), logic_not(zero(length)));
  assert_ptr_equal(logic_not(positive(length)), term_equal(LIST, TERM_EMPTY_SEQUENCE));
  assert_ptr_equal(int_less(int_add(X, X), N(5)), int_at_most(X, N(2)));
  assert_ptr_equal(int_equal(int_add(X, X), N(5)), TERM_FALSE);
  assert_ptr_equal(int_equal(Y, X), term_equal(X, Y));
  assert_ptr_equal(positive(term_if(FLAG, N(1), N(0))), FLAG);
}

static void junctions_have_normal_forms(void **) {
  term less = int_less(X, Y), nonnegative = int_at_most(N(0), X);
  assert_ptr_equal(logic_and(positive(X), zero(X)), TERM_FALSE);
  assert_ptr_equal(logic_or(positive(X), zero(X)), nonnegative);
  assert_ptr_equal(logic_or(less, term_equal(X, Y)), int_at_most(X, Y));
  assert_ptr_equal(logic_and(FLAG, less), logic_and(less, FLAG));
  assert_ptr_equal(logic_or(FLAG, logic_and(FLAG, less)), FLAG);
  assert_ptr_equal(logic_or(logic_and(FLAG, less), logic_and(FLAG, logic_not(less))), FLAG);
  assert_ptr_equal(logic_or(logic_and(FLAG, positive(X)), logic_and(FLAG, zero(X))),
                   logic_and(FLAG, nonnegative));
  assert_ptr_equal(logic_and(logic_or(FLAG, less), logic_not(logic_or(less, FLAG))), TERM_FALSE);
}

static void errors_wait_behind_conditions(void **) {
  term error = error_new("no");
  assert_ptr_equal(logic_and(error, TERM_FALSE), TERM_FALSE);
  assert_ptr_equal(logic_and(error, TERM_TRUE), error);
  term guarded = logic_and(FLAG, error);
  assert_true(term_is_open(guarded) && term_has(guarded, TERM_CAN_FAIL));
  assert_ptr_equal(term_replace(guarded, FLAG, TERM_TRUE), error);
  assert_ptr_equal(term_replace(term_if(FLAG, TERM_TRUE, error), FLAG, TERM_TRUE), TERM_TRUE);
}

static void structure_is_merged_or_needs_a_value(void **) {
  term stop = process_constant(PROCESS_STOP), skip = process_constant(PROCESS_SKIP);
  term either = term_if(FLAG, stop, skip);
  assert_true(term_kind(either) == TERM_IF && term_has(either, TERM_IS_STRUCTURAL));
  assert_ptr_equal(
      term_if(FLAG, term_tuple(2, (term[]){stop, X}), term_tuple(2, (term[]){skip, X})),
      term_tuple(2, (term[]){either, X}));
  assert_ptr_equal(error_needed(term_if(FLAG, sequence_interval(N(0), nullptr), LIST)), FLAG);
}

static void descriptions_are_compared_by_value(void **) {
  term whole = sequence_interval(N(1), N(5000));
  term halves =
      sequence_concat(sequence_interval(N(1), N(2500)), sequence_interval(N(2501), N(5000)));
  assert_ptr_equal(term_equal(whole, halves), TERM_TRUE);
  assert_ptr_equal(term_equal(sequence_interval(N(1), nullptr), halves), TERM_FALSE);
  assert_ptr_equal(term_ordered(halves, whole, true), TERM_FALSE);
  assert_ptr_equal(term_ordered(halves, whole, false), TERM_TRUE);
  term joined = set_union(set_range(N(0), N(9)), set_range(N(5), nullptr));
  assert_ptr_equal(term_equal(joined, set_range(N(0), nullptr)), TERM_TRUE);
}

static void equations_are_solved(void **) {
  assert_ptr_equal(logic_solve(logic_and(FLAG, int_equal(int_add(X, N(1)), Y)), X),
                   int_subtract(Y, N(1)));
  assert_null(logic_solve(int_equal(int_add(X, X), Y), X));
  assert_null(logic_solve(int_equal(X, int_multiply(X, Y)), X));
  assert_ptr_equal(logic_solve(logic_not(FLAG), FLAG), TERM_FALSE);
  term single = term_equal(LIST, sequence_of(1, (term[]){X}));
  assert_ptr_equal(logic_solve(single, X), sequence_head(LIST));
  term solved = term_replace(single, X, sequence_head(LIST));
  assert_ptr_equal(term_replace(solved, LIST, TERM_EMPTY_SEQUENCE), TERM_FALSE);
  assert_ptr_equal(logic_exists(X, set_integers(), logic_and(int_less(Y, X), int_less(X, Z))),
                   int_less(int_add(Y, N(1)), Z));
  assert_ptr_equal(logic_exists(X, set_integers(), zero(int_modulo(X, N(2)))), TERM_TRUE);
  assert_true(term_is_open(logic_exists(X, set_integers(), int_equal(int_multiply(X, X), N(2)))));
}

static void a_quantifier_captures_nothing(void **) {
  term divides = logic_exists(X, set_range(N(2), N(99)), int_equal(int_multiply(X, Z), Y));
  term composite = logic_exists(Z, set_range(N(2), N(99)), divides);
  assert_false(term_mentions(composite, X) || term_has(composite, TERM_HAS_BOUND));
  assert_ptr_equal(term_replace(composite, Y, N(35)), TERM_TRUE);
  assert_ptr_equal(term_replace(composite, Y, N(37)), TERM_FALSE);
}

static void a_quantifier_keeps_what_protects_its_condition(void **) {
  term length = sequence_length(LIST), is_head = int_equal(X, sequence_head(LIST));
  term bounded = logic_exists(X, set_range(N(0), N(3)), logic_and(int_less(X, length), is_head));
  term within = logic_exists(X, set_range(N(1), length), is_head);
  assert_ptr_equal(term_replace(bounded, LIST, TERM_EMPTY_SEQUENCE), TERM_FALSE);
  assert_ptr_equal(term_replace(within, LIST, TERM_EMPTY_SEQUENCE), TERM_FALSE);
}

static void normal_forms_keep_the_value_and_fail_nowhere_new(void **state) {
  for (uint64_t seed = 1; seed <= SEEDS; seed++) {
    struct random random = {seed};
    arena_clear(*state);
    const struct formula *formula = formula_random(
        *state, &random, seed % 4 ? SORT_BOOLEAN : SORT_INTEGER, 2 + (int)(seed % 5));
    term built = formula_term(formula), values[FORMULA_VARIABLES];
    for (size_t round = 0; round < 12; round++) {
      formula_random_values(&random, values);
      term expected = formula_compute(formula, values);
      if (!expected) continue;
      size_t first = round % FORMULA_VARIABLES;
      term partial = term_replace(built, term_variable(first), values[first]);
      if (formula_build(formula, values) != expected || term_at(built, values) != expected ||
          term_in_order(built, values) != expected || term_in_order(partial, values) != expected)
        fail_msg("seed %lu, round %zu", seed, round);
    }
  }
}

static void quantifiers_agree_with_trying_every_value(void **state) {
  for (uint64_t seed = 1; seed <= SEEDS / 6; seed++) {
    struct random random = {seed};
    const struct formula *formula = formula_random(*state, &random, SORT_BOOLEAN, 3);
    int64_t high = seed % 2 ? 2 : 20;
    term exists = logic_exists(X, set_range(seed % 3 ? N(-2) : Y, N(high)), formula_term(formula));
    assert_false(term_mentions(exists, X));
    for (int round = 0; round < 6; round++) {
      term values[FORMULA_VARIABLES];
      formula_random_values(&random, values);
      bool defined = true, found = false;
      for (int64_t x = seed % 3 ? -2 : term_small_value(values[1]); x <= high; x++) {
        values[0] = N(x);
        term result = formula_compute(formula, values);
        defined &= result != nullptr;
        found |= result == TERM_TRUE;
      }
      if (defined && term_at(exists, values) != term_bool(found)) fail_msg("seed %lu", seed);
    }
  }
}

int main(void) {
  const struct CMUnitTest tests[] = {
      cmocka_unit_test(comparisons_have_normal_forms),
      cmocka_unit_test(junctions_have_normal_forms),
      cmocka_unit_test(errors_wait_behind_conditions),
      cmocka_unit_test(structure_is_merged_or_needs_a_value),
      cmocka_unit_test(descriptions_are_compared_by_value),
      cmocka_unit_test(equations_are_solved),
      cmocka_unit_test(a_quantifier_captures_nothing),
      cmocka_unit_test(a_quantifier_keeps_what_protects_its_condition),
      cmocka_unit_test(normal_forms_keep_the_value_and_fail_nowhere_new),
      cmocka_unit_test(quantifiers_agree_with_trying_every_value),
  };
  term_store_enter();
  int status = RUN_TESTS(tests);
  term_store_leave();
  return status;
}
