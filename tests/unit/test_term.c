/* The store, errors, integers and substitution. */
#include "data/arithmetic.h"
#include "data/error.h"
#include "data/logic.h"
#include "data/operator.h"
#include "data/sequence.h"
#include "data/substitute.h"
#include "support/formula.h"
#include "support/unit.h"

static term pair(term left, term right) { return term_tuple(2, (term[]){left, right}); }

static term list_ending_in(term last, int length) {
  term list = sequence_of(1, &last);
  while (length-- > 1) list = term_make(TERM_CONS, 0, 2, (term[]){N(0), list});
  return list;
}

static void equal_structure_is_one_term(void **state) {
  enum { LONG = 200000 };
  term list = list_ending_in(N(1), LONG);
  assert_ptr_equal(list, list_ending_in(N(1), LONG));
  assert_int_equal(term_size(list), LONG);
  assert_true(term_compare(list, list_ending_in(N(2), LONG)) < 0);
  term *items = ARENA_ARRAY(*state, term, LONG);
  for (int i = 0; i < LONG; i++) items[i] = N(i);
  term wide = term_tuple(LONG, items);
  assert_ptr_not_equal(wide, pair(wide, wide));
  assert_ptr_equal(wide, term_tuple(LONG, items));
  assert_ptr_equal(term_make(TERM_BOOL, 1, 0, nullptr), TERM_TRUE);
  assert_ptr_equal(term_make(TERM_SIGNAL, SIGNAL_TICK, 0, nullptr), EVENT_TICK);
}

static void integers_have_no_bound(void **state) {
  term large = int_add(N(TERM_SMALL_MAX), N(1));
  assert_string_equal(int_text(*state, large), "4611686018427387904");
  assert_ptr_equal(large, int_parse("4611686018427387904"));
  assert_ptr_equal(int_subtract(large, N(1)), N(TERM_SMALL_MAX));
  term square = int_multiply(large, int_negate(large));
  assert_string_equal(int_text(*state, square), "-21267647932558653966460912964485513216");
  assert_ptr_equal(int_divide(square, large), int_negate(large));
  assert_ptr_equal(int_modulo(square, N(3)), N(2));
  assert_ptr_equal(int_less(square, N(0)), TERM_TRUE);
  assert_string_equal(int_text(*state, int_from(INT64_MIN)), "-9223372036854775808");
  assert_string_equal(int_text(*state, N(0)), "0");
}

static void square_for_ever(void *) {
  for (term value = N(3);;) value = int_multiply(value, value);
}

static void a_vast_integer_is_refused(void **state) {
  assert_raises(square_for_ever, *state, FAILURE_LIMIT, "limit of 4194304 bits");
}

static void sums_and_remainders_have_normal_forms(void **) {
  assert_ptr_equal(int_add(N(1), X), int_add(X, N(1)));
  assert_ptr_equal(int_subtract(int_subtract(X, N(1)), N(1)), int_subtract(X, N(2)));
  assert_ptr_equal(int_multiply(N(2), int_add(X, Y)), int_add(int_add(X, X), int_add(Y, Y)));
  assert_int_equal(term_kind(int_multiply(int_add(X, Y), int_add(X, Z))), TERM_PRODUCT);
  term remainder = int_modulo(X, N(3));
  assert_ptr_equal(int_modulo(remainder, N(3)), remainder);
  assert_ptr_equal(int_modulo(int_add(remainder, N(1)), N(3)), int_modulo(int_add(X, N(4)), N(3)));
  assert_ptr_equal(int_divide(int_add(int_add(X, X), N(3)), N(2)), int_add(X, N(1)));
}

static void errors_keep_their_place_and_calls(void **state) {
  struct span first = {source_new(*state, "model.csp", "1/0 f", 5), 0, 3}, second = first;
  second.start = 4;
  term error = error_within(error_at(int_divide(X, N(0)), first), second, "f(1)");
  assert_ptr_equal(int_add(Y, error_at(error, second)), error);
  assert_ptr_equal(error_inside(pair(N(1), pair(error, N(2)))), error);
  assert_null(error_inside(term_if(FLAG, error, N(1))));
  struct failure failure;
  error_to_failure(error, &failure);
  assert_string_equal(failure.cause.message, "division by zero");
  assert_int_equal(failure.cause.span.start, 0);
  assert_int_equal(failure.note_count, 1);
  assert_string_equal(failure.notes[0].message, "in the call f(1)");
}

static void the_need_for_a_value_is_never_hidden(void **) {
  term need = error_needs_value(int_add(X, N(1)), "how many there are");
  assert_ptr_equal(term_if(FLAG, N(1), need), need);
  assert_ptr_equal(pair(N(1), need), need);
  assert_ptr_equal(logic_and(FLAG, need), need);
  assert_string_equal(error_message(term_replace(need, X, term_parameter("size", nullptr))),
                      "'size' needs a value, since it decides how many there are");
}

static void substitution_is_simultaneous(void **state) {
  term items[] = {int_subtract(X, Y), nullptr, Z, term_chosen(0)};
  terms_substitute(
      items, COUNT_OF(items),
      &(struct substitution){(term[]){Y, X, nullptr}, 3, (term[]){X}, 1, nullptr, nullptr, 0});
  assert_ptr_equal(items[0], int_subtract(Y, X));
  assert_null(items[1]);
  assert_ptr_equal(items[2], Z);
  assert_ptr_equal(items[3], X);
  term_vec found = {};
  for (int round = 0; round < 100; round++)
    term_collect_variables(*state, pair(Z, pair(X, Z)), TERM_HAS_VARIABLE, &found);
  assert_int_equal(found.count, 2);
  assert_ptr_equal(found.items[0], Z);
}

static void shared_terms_are_never_unfolded(void **) {
  term power = X, tree = X, other = Y, condition = FLAG;
  for (int i = 0; i < 200; i++) {
    power = int_multiply(power, power);
    tree = pair(tree, tree);
    other = pair(other, other);
    condition = term_if(condition, int_less(Y, N(i)), int_less(Z, N(i)));
  }
  assert_ptr_equal(term_replace(power, X, N(-1)), N(1));
  assert_ptr_equal(term_replace(tree, X, Y), other);
  assert_ptr_equal(term_equal(tree, other), term_equal(X, Y));
  assert_false(term_mentions(tree, Y));
  assert_ptr_equal(term_replace(term_replace(logic_not(condition), Y, N(0)), Z, N(0)), TERM_FALSE);
}

int main(void) {
  const struct CMUnitTest tests[] = {
      cmocka_unit_test(equal_structure_is_one_term),
      cmocka_unit_test(integers_have_no_bound),
      cmocka_unit_test(a_vast_integer_is_refused),
      cmocka_unit_test(sums_and_remainders_have_normal_forms),
      cmocka_unit_test(errors_keep_their_place_and_calls),
      cmocka_unit_test(the_need_for_a_value_is_never_hidden),
      cmocka_unit_test(substitution_is_simultaneous),
      cmocka_unit_test(shared_terms_are_never_unfolded),
  };
  term_store_enter();
  int status = RUN_TESTS(tests);
  term_store_leave();
  return status;
}
