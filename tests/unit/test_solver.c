/* What the solver proves, and that it proves nothing false. */
#include "data/arithmetic.h"
#include "data/dot.h"
#include "data/logic.h"
#include "data/sequence.h"
#include "data/set.h"
#include "data/smt.h"
#include "data/solver.h"
#include "data/substitute.h"
#include "support/formula.h"
#include "support/unit.h"

enum { SEEDS = 1500 };

#define ALL(...) logic_all(sizeof((term[]){__VA_ARGS__}) / sizeof(term), (term[]){__VA_ARGS__})

static term differ(term left, term right) { return logic_not(term_equal(left, right)); }

static void arithmetic_is_decided(void **) {
  assert_true(solver_refutes(ALL(int_less(X, Y), int_less(Y, Z), int_less(Z, X))));
  assert_false(solver_refutes(ALL(int_less(X, Y), int_less(Y, Z))));
  assert_true(solver_implies(ALL(FLAG, int_less(N(0), X), int_less(X, Y)), int_less(N(1), Y)));
  assert_true(solver_implies(int_less(N(0), Y), int_less(int_modulo(X, Y), Y)));
  assert_true(solver_implies(int_less(Y, N(0)), int_at_most(int_modulo(X, Y), N(0))));
  assert_false(solver_implies(differ(Y, N(0)), int_at_most(N(0), int_modulo(X, Y))));
}

static term cube(term t) { return int_multiply(t, int_multiply(t, t)); }

static void a_hard_question_is_left_open(void **) {
  assert_false(solver_refutes(int_equal(int_add(cube(X), int_add(cube(Y), cube(Z))), N(33))));
}

static void a_question_left_open_leaves_nothing_behind(void **state) {
  a_hard_question_is_left_open(state);
  term cubes = int_add(cube(X), int_add(cube(Y), cube(Z)));
  assert_false(solver_refutes(int_equal(cubes, N(42))));
  assert_true(solver_refutes(ALL(int_less(X, Z), int_less(Z, Y), int_less(Y, X))));
}

static void a_huge_number_is_left_free(void **) {
  term huge = N(2);
  for (int i = 0; i < 21; i++) huge = int_multiply(huge, huge);
  term beyond = int_less(huge, int_add(X, Y));
  assert_true(solver_refutes(ALL(beyond, int_less(X, Y), int_less(Y, Z), int_less(Z, X))));
  assert_false(solver_refutes(ALL(beyond, int_less(X, Y), int_less(Y, Z))));
}

static void sequences_have_lengths_and_parts(void **) {
  term length = sequence_length(LIST), other_length = sequence_length(OTHER_LIST);
  assert_true(
      solver_implies(ALL(int_less(N(0), length), term_equal(OTHER_LIST, sequence_tail(LIST))),
                     int_less(other_length, length)));
  assert_true(
      solver_implies(int_equal(int_add(length, other_length), N(0)), term_equal(LIST, OTHER_LIST)));
  assert_false(solver_implies(int_equal(length, other_length), term_equal(LIST, OTHER_LIST)));
}

static void a_value_has_one_of_its_constructors(void **) {
  static const struct symbol *constructors[2];
  static const struct datatype message = {"Message", nullptr, false, 2, constructors};
  static const struct symbol ack = {"Ack", nullptr, 0, 0, &message, nullptr};
  static const struct symbol data = {"Data", nullptr, 1, 1, &message, nullptr};
  constructors[0] = &ack;
  constructors[1] = &data;
  term m = term_chosen(0), is_data = dot_is(m, &data);
  term with_x = term_equal(m, term_make_at(TERM_SYMBOL, &data, 1, (term[]){X}));
  term with_y = term_equal(m, term_make_at(TERM_SYMBOL, &data, 1, (term[]){Y}));
  assert_true(solver_implies(differ(m, symbol_term(&ack)), is_data));
  assert_true(solver_implies(logic_or(with_x, with_y), is_data));
  assert_true(solver_implies(ALL(with_x, with_y), term_equal(X, Y)));
  assert_false(solver_implies(is_data, with_x));
}

static void two_descriptions_may_be_one_value(void **state) {
  term set = term_chosen(0), low = set_range(N(0), nullptr), all = set_integers();
  term also_all = set_union(low, set_diff(all, low));
  struct smt *smt = smt_new(*state, smt_context_new(*state));
  smt_condition(smt, ALL(term_equal(set, all), term_equal(set, also_all)));
  assert_int_equal(smt->coded.count, 0);
  assert_false(solver_refutes(ALL(term_equal(set, all), term_equal(set, also_all))));
}

static void a_quantified_condition_has_a_witness(void **) {
  term is_square = logic_exists(X, set_integers(), int_equal(int_multiply(X, X), Y));
  assert_true(solver_implies(is_square, int_at_most(N(0), Y)));
  assert_false(solver_implies(int_at_most(N(0), Y), is_square));
}

static void horn_clauses_get_constants_for_functions(void **state) {
  struct smt *smt = smt_new(*state, smt_context_new(*state));
  smt->without_functions = true;
  Z3_ast length = smt_value(smt, sequence_length(LIST));
  Z3_ast empty = smt_value(smt, TERM_EMPTY_SEQUENCE);
  assert_int_equal(Z3_get_app_num_args(smt->context, Z3_to_app(smt->context, length)), 0);
  assert_ptr_equal(smt->constants.items[1], length);
  smt_restart(smt);
  assert_int_equal(smt->axioms.count + smt->constants.count, 0);
  assert_ptr_equal(smt_value(smt, TERM_EMPTY_SEQUENCE), empty);
}

static void implied_parts_are_left_out(void **) {
  term given = ALL(int_less(N(0), X), int_less(X, Y));
  assert_ptr_equal(solver_simplify(given, ALL(int_less(N(0), Y), FLAG)), FLAG);
  assert_ptr_equal(solver_simplify(given, logic_or(int_less(Y, N(0)), FLAG)), FLAG);
  assert_ptr_equal(solver_simplify(given, ALL(int_less(Y, N(0)), FLAG)), TERM_FALSE);
}

static void answers_agree_with_trying_values(void **state) {
  int refuted = 0;
  for (uint64_t seed = 1; seed <= SEEDS; seed++) {
    struct random random = {seed};
    const struct formula *given = formula_random(*state, &random, SORT_BOOLEAN, 3);
    const struct formula *condition = formula_random(*state, &random, SORT_BOOLEAN, 4);
    term premise = formula_term(given), claim = formula_term(condition);
    bool implied = solver_implies(premise, claim), excluded = solver_refutes(ALL(premise, claim));
    term simpler = solver_simplify(premise, claim), values[FORMULA_VARIABLES];
    refuted += excluded && ALL(premise, claim) != TERM_FALSE;
    for (int round = 0; round < 60; round++) {
      formula_random_values(&random, values);
      term expected = formula_compute(condition, values);
      if (formula_compute(given, values) != TERM_TRUE || !expected) continue;
      if ((expected == TERM_TRUE ? excluded : implied) ||
          term_in_order(simpler, values) != expected)
        fail_msg("seed %lu", seed);
    }
  }
  assert_true(refuted > 0);
}

static term random_inequality(struct random *random) {
  term sum = N((int64_t)random_below(random, 9) - 4);
  for (size_t i = 0; i < INTEGER_VARIABLES; i++)
    sum = int_add(sum, int_multiply(N((int64_t)random_below(random, 5) - 2), term_variable(i)));
  return random_below(random, 4) ? int_nonnegative(sum) : int_zero(int_modulo(sum, N(3)));
}

static void bounded_linear_questions_are_all_decided(void **) {
  for (uint64_t seed = 1; seed <= SEEDS; seed++) {
    struct random random = {seed};
    term condition = TERM_TRUE;
    for (size_t i = 0; i < INTEGER_VARIABLES; i++)
      condition = ALL(condition, int_nonnegative(term_variable(i)),
                      int_less(term_variable(i), N(4)), random_inequality(&random));
    bool satisfied = false;
    for (int i = 0; i < 64; i++) {
      struct substitution point = {.variables = (term[]){N(i % 4), N(i / 4 % 4), N(i / 16)},
                                   .variable_count = INTEGER_VARIABLES};
      satisfied |= term_substitute(condition, &point) == TERM_TRUE;
    }
    if (solver_refutes(condition) == satisfied) fail_msg("seed %lu", seed);
  }
}

int main(void) {
  const struct CMUnitTest tests[] = {
      cmocka_unit_test(arithmetic_is_decided),
      cmocka_unit_test(a_hard_question_is_left_open),
      cmocka_unit_test(a_question_left_open_leaves_nothing_behind),
      cmocka_unit_test(a_huge_number_is_left_free),
      cmocka_unit_test(sequences_have_lengths_and_parts),
      cmocka_unit_test(a_value_has_one_of_its_constructors),
      cmocka_unit_test(two_descriptions_may_be_one_value),
      cmocka_unit_test(a_quantified_condition_has_a_witness),
      cmocka_unit_test(horn_clauses_get_constants_for_functions),
      cmocka_unit_test(implied_parts_are_left_out),
      cmocka_unit_test(answers_agree_with_trying_values),
      cmocka_unit_test(bounded_linear_questions_are_all_decided),
  };
  term_store_enter();
  int status = RUN_TESTS(tests);
  term_store_leave();
  return status;
}
