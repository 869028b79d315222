#include "data/error.h"
#include "data/express.h"
#include "data/sequence.h"
#include "data/set.h"
#include "support/unit.h"
#include "support/workbench.h"

#include <string.h>

static const char script[] =
    "external transpose, mtransclose, relational_image, relational_inverse_image\n"
    "datatype Colour = Red | Green | Blue\n"
    "datatype Packet = Ack | Data.{0..1} | Pair.Colour.Bool\n"
    "datatype Tree = Leaf | Fork.Tree.Tree\n"
    "datatype Reply = None | Some.Int\n"
    "datatype Knot = Loose | Tied.{Loose}\n"
    "subtype Natural = Some.{0..}\n"
    "subtype Mixed = None | Some.{0..}\n"
    "datatype Chain = End | Link.diff(Chain, {End})\n"
    "channel mixed : Mixed\n"
    "channel three : {Ack, Data.0}\n"
    "nametype Grid = {0..1}.{0..2}\n"
    "nametype Couple = (Colour, Bool)\n"
    "channel go\n"
    "channel cell : Grid\n"
    "channel wire : {0..9}.Int\n"
    "channel send : Packet\n"
    "channel reply : Reply\n"
    "channel picky : {Data.0, Pair.Red.true, Pair.Blue.false}\n"
    "channel nonzero : diff(Reply, {Some.0})\n"
    "channel skew : {0.0, 1.1}\n"
    "down(0) = <>\n"
    "down(k) = <k> ^ down(k - 1)\n"
    "from(k) = <k> ^ from(k + 1)\n"
    "twice(f)(k) = f(f(k))\n"
    "Count(k) = go -> Count(k + 1)\n";

struct example {
  const char *given, *expected;
};

static void expect_texts(struct arena *arena, size_t count, const struct example *examples,
                         bool spell_out) {
  size_t wrong = 0;
  for (const struct example *example = examples; example < examples + count; example++) {
    term value = workbench_evaluate(workbench_new(arena, script), example->given);
    const char *text = term_text(arena, value, &(struct naming){.spell_out = spell_out});
    const char *expected = example->expected ? example->expected : example->given;
    if (strcmp(text, expected) == 0) continue;
    print_error("%s gave %s, not %s\n", example->given, text, expected);
    wrong++;
  }
  assert_int_equal(wrong, 0);
}

static void closed_operands_give_values(void **state) {
  static const struct example examples[] = {
      {"Union({{1}, {3}, {2..4}})", "{1, 2, 3, 4}"},
      {"Inter({{1, 2}, {2, 3}})", "{2}"},
      {"Inter({})", "{}"},
      {"Set({1, 2})", "{{}, {1}, {1, 2}, {2}}"},
      {"Map({0}, Bool)", "{(| |), (| 0 => false |), (| 0 => true |)}"},
      {"Knot", "{Loose, Tied.Loose}"},
      {"{| cell.1 |}", "{cell.1.0, cell.1.1, cell.1.2}"},
      {"{| picky.Pair |}", "{picky.Pair.Red.true, picky.Pair.Blue.false}"},
      {"diff({| reply |}, {| reply.Some |})", "{reply.None}"},
      {"extensions(send.Pair.Red)", "{false, true}"},
      {"extensions(picky.Pair)", "{Red.true, Blue.false}"},
      {"seq({3, 1})", "<1, 3>"},
      {"set(<2, 1, 2>)", "{1, 2}"},
      {"concat(<down(2), <>, down(1)>)", "<2, 1, 1>"},
      {"show((Data.1, <'a'>))", "\"(Data.1, \\\"a\\\")\""},
      {"mapToList(mapFromList(<(2, 0), (1, 0), (2, 5)>))", "<(1, 0), (2, 5)>"},
      {"mapUpdateMultiple((| 1 => 1 |), <(1, 2), (1, 3)>)", "(| 1 => 2 |)"},
      {"mapDelete((| 1 => 1, 2 => 2 |), 1)", "(| 2 => 2 |)"},
      {"(| 1 => 1 |) < (| 1 => 1, 2 => 0 |)", "true"},
      {"transpose({(1, Red)})", "{(Red, 1)}"},
      {"relational_image({(1, 2), (1, 3), (2, 4)})(1)", "{2, 3}"},
      {"relational_inverse_image({(1, 2), (3, 2)})(2)", "{1, 3}"},
      {"mtransclose({(5, 1), (3, 1), (7, 8)}, {3, 5, 7})", "{(3, 5)}"},
  };
  expect_texts(*state, COUNT_OF(examples), examples, true);
}

static void large_and_lazy_operands_are_not_listed(void **state) {
  static const struct example examples[] = {
      {"card({0..1000000000000})", "1000000000001"},
      {"card(diff({1..1000000000000}, {5, 7}))", "999999999998"},
      {"card(Set({1..100}))", "1267650600228229401496703205376"},
      {"member({{1}}, Set(Set({0..9})))", "true"},
      {"inter(Int, {0..})", "{0..}"},
      {"diff({0..}, {3..})", "{0..2}"},
      {"union(diff(Int, {0}), {0})", "Int"},
      {"diff({1..}, {1}) == {2..}", "true"},
      {"card({{0..9999}, {k | k <- {0..9999}}})", "1"},
      {"card({{0..}, union({0}, {1..}), Int})", "2"},
      {"member(wire.3.77, diff(Events, {| wire.4 |}))", "true"},
      {"inter({| wire |}, {| go, wire.1 |})", "{| wire.1 |}"},
      {"diff({| wire |}, {| wire.k | k <- {0..9} |}) == {}", "true"},
      {"empty(diff({| wire.1 |}, {wire.1.1}))", "false"},
      {"member(Fork.Leaf.Leaf, diff(Tree, {Leaf}))", "true"},
      {"(member(Some.4, Natural), member(Some.(-4), Natural))", "(true, false)"},
      {"(member(<1, 2>, Seq({1})), Seq({1}) <= Seq({1, 2}))", "(false, true)"},
      {"#(<1..1000000000000> ^ <0>)", "1000000000001"},
      {"head(tail(from(3) ^ <0>))", "4"},
      {"head(tail(concat(<<k, k> | k <- <5..>>)))", "5"},
      {"(elem(9, from(0)), <0, 1> <= from(0))", "(true, true)"},
      {"down(3) ^ <0> == <3, 2, 1, 0>", "true"},
      {"diff({| mixed |}, {| mixed.Some |}) == {mixed.None}", "true"},
      {"extensions(mixed.Some)", "{0..}"},
      {"Natural", "{Some.v1' | v1' <- {0..}}"},
      {"member(End, union(Chain, {}))", "true"},
      {"#down(10000)", "10000"},
      {"#<head(<>), 1>", "2"},
  };
  expect_texts(*state, COUNT_OF(examples), examples, false);
}

static void open_operands_give_short_forms(void **state) {
  static const struct example examples[] = {
      {"#(s ^ <x>)", "#s + 1"},
      {"head(<x> ^ s)", "x"},
      {"(s ^ <x>) ^ (<y> ^ t)", "s ^ <x, y> ^ t"},
      {"null(s)", "#s == 0"},
      {"null(s ^ <x>)", "false"},
      {"#tail(s)", "#s - 1"},
      {"member(x, {0..n})", "x >= 0 and x <= n"},
      {"member(x, {2, 3, 4})", "x >= 2 and x <= 4"},
      {"member(x, {Red, Blue})", "x == Red or x == Blue"},
      {"member(x, {Red, Green, Blue})", "true"},
      {"member(s, Seq(Int))", "true"},
      {"member(x, union(S, {y}))", "x == y or member(x, S)"},
      {"member(wire.i.x, {| wire.3 |})", "i == 3"},
      {"member(wire.3.x, {| wire.3, go |})", "true"},
      {"member(wire.i.x, {| wire.k | k <- {0..9} |})", "true"},
      {"member(cell.i.x, {cell.k.2 | k <- {0..1}})", "x == 2"},
      {"member(send.m, {| send.Data |})", "member(m, {| Data |})"},
      {"member(three.m, {| three.Data |})", "member(m, {| Data |})"},
      {"card(diff(diff({| cell.0 |}, {| wire.i |}), {| wire |}))", "3"},
      {"union({0}, S) < {0, 1}", nullptr},
      {"member(go, {| wire.i |})", "false"},
      {"mapLookup(mapUpdate(m, k, 3), k)", "3"},
      {"mapMember((| 2 => 0, 3 => 0 |), k)", "k >= 2 and k <= 3"},
  };
  expect_texts(*state, COUNT_OF(examples), examples, false);
}

static void text_reads_as_written(void **state) {
  static const struct example examples[] = {
      {"n > 0", nullptr},
      {"n >= 3", nullptr},
      {"n < 0", nullptr},
      {"x + 0 <= y", "x <= y"},
      {"x + 0 < y", "x < y"},
      {"sum + d", nullptr},
      {"n - 1", nullptr},
      {"2 - x", nullptr},
      {"-x - 1", nullptr},
      {"3 * x * y - z", nullptr},
      {"x * x % 10", nullptr},
      {"x != y", nullptr},
      {"got ^ <head(rest)>", nullptr},
      {"{0..2}", nullptr},
      {"<1..20>", nullptr},
      {"\"a b\"", nullptr},
      {"member(x, S)", nullptr},
      {"{Red, Green, Blue}", "Colour"},
      {"send.Pair.Red.b", nullptr},
      {"(\\ (a, b) @ b + 0)(p)", "(\\ (_, v1') @ v1')(p)"},
      {"(\\ (a, b) @ b + v1')(p)", "v1' + (\\ (_, v2') @ v2')(p)"},
      {"twice(\\ k @ k + 1)", nullptr},
      {"from(3)", "<3> ^ (\\ k @ from(k + 1))(3)"},
      {"Count(1) ||| Count(2) \\ {go}", nullptr},
  };
  expect_texts(*state, COUNT_OF(examples), examples, false);
}

static void shared_parts_are_written_once(void **state) {
  struct workbench *bench = workbench_new(*state, script);
  term value = workbench_evaluate(bench, "x");
  for (int depth = 0; depth < 60; depth++) value = term_tuple(2, (term[]){value, value});
  assert_in_range(strlen(term_text(*state, value, nullptr)), 100, 3000);
  assert_in_range(strlen(term_brief(value)), 10, 110);
}

static void errors_name_their_cause(void **state) {
  static const struct example examples[] = {
      {"head(<>)", "the empty sequence has no head"},
      {"#<0..>", "<0..> has no end"},
      {"card(Tree)", "Tree is infinite"},
      {"seq(Seq({1}))", "infinite set Seq({1})"},
      {"cell.1.3", "field 2 of 'cell' is 3, which is not in {0..2}"},
      {"picky.Data.1", "picky.Data.1 is not a valid event"},
      {"{| skew.0 |}", "not a product of sets"},
      {"{(1, head(<>))}", "no head"},
      {"mapLookup((| 1 => 2 |), 3)", "(| 1 => 2 |) has no key 3"},
      {"error(\"no \" ^ show(Red))", "no Red"},
      {"mapLookup((| 1 => go |), k)", "needs a value"},
  };
  struct workbench *bench = workbench_new(*state, script);
  for (size_t i = 0; i < COUNT_OF(examples); i++) {
    term value = workbench_evaluate(bench, examples[i].given);
    if (!term_is_error(value) || !strstr(error_message(value), examples[i].expected))
      fail_msg("%s gave %s", examples[i].given, term_brief(value));
  }
}

static void equal_values_are_one_term(void **state) {
  static const struct example pairs[] = {
      {"{0..2}", "{2, 1, 0}"},
      {"diff(Colour, {Red})", "{Green, Blue}"},
      {"(Colour, 1)", "(union(Colour, {}), 1)"},
      {"<{| Data |}>", "<{Data.0, Data.1}>"},
      {"{Couple}", "{{(c, b) | c <- Colour, b <- Bool}}"},
      {"{{| cell.0 |}}", "{{cell.0.k | k <- {0..2}}}"},
      {"(| 0 => Set({1}) |)", "(| 0 => {{}, {1}} |)"},
      {"down(3)", "<3, 2, 1>"},
      {"<1..3>", "<1> ^ <2, 3>"},
      {"union(diff({| wire |}, {wire.0.0}), {wire.0.0})", "{| wire |}"},
  };
  struct workbench *bench = workbench_new(*state, script);
  for (size_t i = 0; i < COUNT_OF(pairs); i++)
    if (term_force(workbench_evaluate(bench, pairs[i].given)) !=
        term_force(workbench_evaluate(bench, pairs[i].expected)))
      fail_msg("%s and %s differ", pairs[i].given, pairs[i].expected);
}

static void expect_of_each(struct arena *arena, term (*function)(term), size_t count,
                           const struct example *examples) {
  for (size_t i = 0; i < count; i++) {
    term value = function(workbench_evaluate(workbench_new(arena, script), examples[i].given));
    assert_string_equal(value ? term_text(arena, value, nullptr) : "none", examples[i].expected);
  }
}

static void next_values_can_be_completed(void **state) {
  static const struct example examples[] = {
      {"cell.0", "{0..2}"},  {"send.Pair", "Colour"},        {"picky.Pair", "{Red, Blue}"},
      {"reply.Some", "Int"}, {"picky.Pair.Blue", "{false}"}, {"nonzero.Some", "diff(Int, {0})"},
  };
  expect_of_each(*state, dot_next_values, COUNT_OF(examples), examples);
}

static void well_formed_events_keep_to_their_fields(void **state) {
  static const struct example examples[] = {
      {"wire.3.x", "true"},
      {"send.Data.x", "x >= 0 and x <= 1"},
      {"picky.Data.x", "x == 0"},
  };
  expect_of_each(*state, dot_well_formed, COUNT_OF(examples), examples);
}

static void envelopes_hold_open_sets(void **state) {
  static const struct example examples[] = {
      {"{0..x % 3}", "{0..2}"},
      {"diff({1, 5}, S)", "{1, 5}"},
      {"{| cell.i |}", "{| cell |}"},
      {"{0..n}", "none"},
  };
  expect_of_each(*state, set_envelope, COUNT_OF(examples), examples);
}

static void list_items(void *set) { set_listed(set); }

static void huge_sets_are_refused(void **state) {
  struct workbench *bench = workbench_new(*state, script);
  const char *const sets[] = {"{0..1000000000000}", "Set(Set({0..9}))", "Set({0..99999999})"};
  for (size_t i = 0; i < COUNT_OF(sets); i++)
    assert_raises(list_items, (void *)workbench_evaluate(bench, sets[i]), FAILURE_LIMIT,
                  "the limit is 30000000 items");
}

int main(void) {
  const struct CMUnitTest tests[] = {
      cmocka_unit_test(closed_operands_give_values),
      cmocka_unit_test(large_and_lazy_operands_are_not_listed),
      cmocka_unit_test(open_operands_give_short_forms),
      cmocka_unit_test(text_reads_as_written),
      cmocka_unit_test(shared_parts_are_written_once),
      cmocka_unit_test(errors_name_their_cause),
      cmocka_unit_test(equal_values_are_one_term),
      cmocka_unit_test(next_values_can_be_completed),
      cmocka_unit_test(well_formed_events_keep_to_their_fields),
      cmocka_unit_test(envelopes_hold_open_sets),
      cmocka_unit_test(huge_sets_are_refused),
  };
  return RUN_TESTS(tests);
}
