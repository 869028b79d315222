/* Random expressions: open and closed evaluation agree, text means what it came from, and
 * described sets behave as their lists do. */
#include "data/error.h"
#include "data/express.h"
#include "data/logic.h"
#include "data/sequence.h"
#include "data/set.h"
#include "data/substitute.h"
#include "support/random.h"
#include "support/unit.h"
#include "support/workbench.h"

#include <string.h>

static const char script[] = "datatype T = A | B.{0..2} | C.Bool.{0..1}\n"
                             "channel a\n"
                             "channel c : {0..2}.{0..2}\n"
                             "channel d : T.Bool\n"
                             "channel e : {A, B.1, C.true.0, C.false.1}\n"
                             "datatype R = None | Some.Int | Both.Bool.Int\n"
                             "subtype Q = None | Some.{0..}\n"
                             "channel p : {0..1}.Int\n"
                             "channel q : Q\n"
                             "channel r : R\n"
                             "with(k) = {p.0.k, p.1.k, q.None, q.Some.k, r.None, r.Some.k,\n"
                             "           r.Both.true.k, r.Both.false.k}\n"
                             "size(A) = 0\n"
                             "size(B.k) = k\n"
                             "size(C._.k) = k + 5\n";

/* In a form, `$` and a letter stands for any expression of that sort. The first `leaves` forms
 * have none. */
struct sort {
  char letter;
  uint32_t leaves;
  const char *forms[24];
};

static const struct sort sorts[] = {
    {'i',
     5,
     {"x", "y", "0", "1", "2", "$i + $i", "$i - $i", "2 * $i", "#$s", "head($s)", "card($S)",
      "size($t)", "mapLookup($m, $i)", "if $b then $i else $i"}},
    {'s',
     4,
     {"s", "s", "<>", "<0..2>", "<$i>", "<$i, $i>", "$s ^ $s", "$s ^ $s", "tail($s)", "<$i..$i>",
      "seq($S)", "concat(<$s, $s>)", "if $b then $s else $s"}},
    {'S',
     5,
     {"S", "{}", "{0..2}", "{0, 2, 3}", "S", "{$i}", "{$i, $i}", "{$i..$i}", "set($s)",
      "union($S, $S)", "inter($S, $S)", "diff($S, $S)", "Union({$S, $S})", "Inter({$S, $S})",
      "inter($S, {$i..})", "if $b then $S else $S"}},
    {'m',
     3,
     {"m", "(| |)", "(| 0 => 1, 2 => 0 |)", "(| $i => $i |)", "mapUpdate($m, $i, $i)",
      "mapDelete($m, $i)", "mapFromList(<($i, $i), ($i, $i)>)",
      "mapUpdateMultiple($m, <($i, $i), ($i, $i)>)"}},
    {'t', 4, {"t", "t", "A", "B.1", "B.($i % 3)", "C.$b.($i % 2)"}},
    {'v', 3, {"a", "c.1.2", "e.A", "c.($i % 3).($i % 3)", "c.1.($i % 3)", "d.$t.$b", "d.$t.true"}},
    {'E',
     12,
     {"{| a, c, d, e |}",
      "{}",
      "{| c |}",
      "{| c.1, a |}",
      "{c.0.1, c.1.1, c.2.1}",
      "{| d.B, e.C |}",
      "{| d.C.true, d.A |}",
      "{d.B.0.true, e.B.1}",
      "{| c.0, c.1, c.2 |}",
      "{| d, e |}",
      "{d.k.true | k <- T}",
      "{| d.C |}",
      "union($E, $E)",
      "inter($E, $E)",
      "diff($E, $E)",
      "diff($E, $E)",
      "Union({$E, $E, $E})",
      "{$v}",
      "{| c.($i % 3) |}",
      "{| d.$t |}"}},
    {'I',
     14,
     {"{| p |}",
      "{| p.0 |}",
      "{| p.1, q |}",
      "{p.0.0, p.1.1}",
      "{p.1.0, q.None}",
      "{| q.Some |}",
      "{q.Some.0, r.None}",
      "{| r |}",
      "{| r.Some, r.Both.true |}",
      "{| r.Both |}",
      "{| r.Both.false, q.Some.1 |}",
      "{r.Some.1, r.Both.true.0}",
      "{| p, q, r |}",
      "{| r.Some |}",
      "union($I, $I)",
      "union($I, $I)",
      "union($I, $I)",
      "inter($I, $I)",
      "diff($I, $I)",
      "diff($I, $I)",
      "diff($I, $I)",
      "diff($I, $I)"}},
    {'b',
     2,
     {"x < y",
      "true",
      "$i <= $i",
      "$i == $i",
      "null($s)",
      "elem($i, $s)",
      "$s <= $s",
      "$s == $s",
      "member($i, $S)",
      "empty($S)",
      "$S <= $S",
      "$S == $S",
      "$S < $S",
      "mapMember($m, $i)",
      "member($v, $E)",
      "member($v, $E)",
      "member($t, {| B, A |})",
      "member($s, Seq($S))",
      "member($S, Set($S))",
      "empty($E)",
      "$E <= $E",
      "not $b",
      "$m <= $m"}},
};

static void generate(struct text *out, struct random *random, char letter, int depth) {
  const struct sort *sort = sorts;
  while (sort->letter != letter) sort++;
  uint32_t count = sort->leaves;
  while (depth > 0 && sort->forms[count]) count++;
  text_add(out, "(");
  for (const char *at = sort->forms[random_below(random, count)]; *at; at++)
    if (*at == '$')
      generate(out, random, *++at, depth - 1);
    else
      text_add_bytes(out, at, 1);
  text_add(out, ")");
}

static const char *random_text(struct arena *arena, struct random *random, char letter, int depth) {
  struct text text = {.arena = arena};
  generate(&text, random, letter, depth);
  return text_string(&text);
}

enum { PARAMETERS = 6, VALUES = 3 };
static const char *const parameters[PARAMETERS][1 + VALUES] = {
    {"x", "0", "1", "3"},
    {"y", "-1", "1", "2"},
    {"s", "<>", "<1>", "<2, 0, 2>"},
    {"S", "{}", "{1}", "{0, 1, 2}"},
    {"m", "(| |)", "(| 1 => 1 |)", "(| 0 => 2, 1 => 0 |)"},
    {"t", "A", "B.2", "C.true.1"},
};

/* A parameter keeps the type of its first use. */
static struct workbench *typed_workbench(struct arena *arena) {
  struct workbench *bench = workbench_new(arena, script);
  workbench_evaluate(bench, "(x + y, s ^ <0>, union(S, {0}), mapUpdate(m, 0, 0), t == A)");
  return bench;
}

struct valuation {
  term from[PARAMETERS], to[PARAMETERS];
  const char *definitions;
};

static struct valuation random_valuation(struct workbench *bench, struct random *random) {
  struct valuation valuation = {.definitions = "let\n"};
  for (size_t i = 0; i < PARAMETERS; i++) {
    const char *name = parameters[i][0], *value = parameters[i][1 + random_below(random, VALUES)];
    valuation.from[i] = workbench_evaluate(bench, name);
    valuation.to[i] = workbench_evaluate(bench, value);
    valuation.definitions =
        arena_format(bench->arena, "%s %s = %s\n", valuation.definitions, name, value);
  }
  return valuation;
}

static term evaluate_closed(struct workbench *bench, const struct valuation *valuation,
                            const char *text) {
  const char *whole = arena_format(bench->arena, "%s within %s", valuation->definitions, text);
  return term_spell_out(workbench_evaluate(bench, whole));
}

static term instantiate(term t, const struct valuation *valuation) {
  return term_substitute(t, &(struct substitution){.from = valuation->from,
                                                   .to = valuation->to,
                                                   .pair_count = PARAMETERS});
}

static void open_and_closed_agree(void **state) {
  struct workbench *bench = typed_workbench(*state);
  struct random random = {.state = 1};
  size_t compared = 0;
  for (size_t round = 0; round < 4000; round++) {
    const char *text = random_text(*state, &random, "bbbbisSmE"[round % 9], 3);
    struct valuation valuation = random_valuation(bench, &random);
    term open = workbench_evaluate(bench, text), closed = evaluate_closed(bench, &valuation, text);
    if (error_needed(open) || error_inside(closed)) continue;
    const char *printed = term_text(*state, open, nullptr);
    term results[] = {term_spell_out(instantiate(open, &valuation)),
                      evaluate_closed(bench, &valuation, printed)};
    for (size_t i = 0; i < COUNT_OF(results); i++)
      if (results[i] != closed)
        fail_msg("%s within %s\nis %s, but by way of %s\nit is %s", valuation.definitions, text,
                 term_brief(closed), printed, term_brief(results[i]));
    compared++;
  }
  assert_true(compared > 2000);
}

static void expect_like_lists(term left, term right, term universe) {
  term (*const operations[])(term, term) = {set_union, set_inter, set_diff};
  term lists[] = {set_listed(left), set_listed(right)};
  for (size_t i = 0; i < COUNT_OF(operations); i++) {
    term described = operations[i](left, right), listed = operations[i](lists[0], lists[1]);
    assert_int_equal(set_size(described), term_count(listed));
    assert_ptr_equal(set_listed(described), listed);
    assert_ptr_equal(set_equal(described, listed), TERM_TRUE);
    for (size_t j = 0; j < term_count(universe); j++)
      assert_ptr_equal(set_member(term_kid(universe, j), described),
                       set_member(term_kid(universe, j), listed));
  }
  assert_ptr_equal(set_subset(left, right), set_subset(lists[0], lists[1]));
  assert_ptr_equal(set_equal(left, right), term_bool(lists[0] == lists[1]));
}

static void described_events_are_like_their_lists(void **state) {
  struct workbench *bench = typed_workbench(*state);
  struct random random = {.state = 2};
  term universe = set_listed(workbench_evaluate(bench, "{| a, c, d, e |}"));
  for (size_t round = 0; round < 1000; round++) {
    struct valuation valuation = random_valuation(bench, &random);
    term sets[2];
    for (size_t i = 0; i < 2; i++)
      sets[i] =
          instantiate(workbench_evaluate(bench, random_text(*state, &random, 'E', 2)), &valuation);
    if (!term_is_error(sets[0]) && !term_is_error(sets[1]))
      expect_like_lists(sets[0], sets[1], universe);
  }
}

/* The random sets name only 0 and 1, so 7 stands for all other integers. */
static void infinite_events_are_counted_rightly(void **state) {
  struct workbench *bench = typed_workbench(*state);
  struct random random = {.state = 4};
  term named = workbench_evaluate(bench, "union(with(0), with(1))");
  term others = set_diff(workbench_evaluate(bench, "with(7)"), named);
  for (size_t round = 0; round < 3000; round++) {
    term set = workbench_evaluate(bench, random_text(*state, &random, 'I', 4));
    if (set_size(set_inter(others, set)) > 0)
      assert_non_null(strstr(error_message(set_card(set)), "is infinite"));
    else
      assert_ptr_equal(set_listed(set), set_inter(named, set));
  }
}

static term random_integers(struct random *random, int depth) {
  if (depth == 0) {
    int64_t low = (int64_t)random_below(random, 4) * 2500 + random_below(random, 2);
    return set_range(term_small(low), term_small(low + (int64_t)random_below(random, 3) * 4999));
  }
  term left = random_integers(random, depth - 1), right = random_integers(random, depth - 1);
  return random_below(random, 2) ? set_union(left, right) : set_diff(left, right);
}

static void described_integers_are_like_their_lists(void **state) {
  struct workbench *bench = typed_workbench(*state);
  struct random random = {.state = 3};
  term edges = workbench_evaluate(bench, "{2500 * i + j | i <- {0..7}, j <- { -2..2}}");
  for (size_t round = 0; round < 60; round++) {
    term left = random_integers(&random, 2);
    expect_like_lists(left, random_integers(&random, 1), edges);
  }
}

int main(void) {
  const struct CMUnitTest tests[] = {
      cmocka_unit_test(open_and_closed_agree),
      cmocka_unit_test(described_events_are_like_their_lists),
      cmocka_unit_test(infinite_events_are_counted_rightly),
      cmocka_unit_test(described_integers_are_like_their_lists),
  };
  return RUN_TESTS(tests);
}
