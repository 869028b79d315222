/* What scripts mean, and what is said of those that mean nothing. */
#include "support/script.h"
#include "support/unit.h"
#include "syntax/assertion.h"

#include <string.h>

struct example {
  const char *text, *expected;
};

static struct parsed parse(struct arena *arena, const char *text) {
  return script_parse(arena, "m.csp", text);
}

static void assert_same(struct arena *arena, struct example example, size_t warnings) {
  struct parsed left = parse(arena, example.text);
  struct parsed right = parse(arena, example.expected);
  if (!left.tree || !node_equal(left.tree, right.tree) || left.diag.list.count != warnings)
    fail_msg("%s\n%s%s", example.text, left.messages, right.messages);
}

static void operators_group_as_in_fdr(void **state) {
  static const struct example examples[] = {
      {"v = c.x+1 -> P", "v = (c.(x+1)) -> P"},
      {"v = x == A.1", "v = (x == A).1"},
      {"v = #s^t * 2", "v = (#(s^t)) * 2"},
      {"v = -1%3 + 2", "v = (-(1%3)) + 2"},
      {"v = not a == b and c or d", "v = ((not (a == b)) and c) or d"},
      {"v = b & a -> P [] Q", "v = (b & (a -> P)) [] Q"},
      {"v = a -> P[[a <- b]] ; Q", "v = (a -> (P[[a <- b]])) ; Q"},
      {"v = A ; B [> C /\\ D [] E |~| F [|S|] G ||| H \\ S",
       "v = (((((((A ; B) [> C) /\\ D) [] E) |~| F) [|S|] G) ||| H) \\ S"},
      {"v = [] x:S @ P [] Q", "v = [] x <- S @ (P [] Q)"},
      {"v = P \\ A ||| Q", "v = (P \\ A) ||| Q"},
      {"v = P ||| Q |\\ A [] R", "v = ((P ||| Q) |\\ A) [] R"},
      {"v = || x:S @ [A] P ||| Q", "v = (|| x:S @ [A] P) ||| Q"},
      {"v = d?x.y:S!z.1 -> P", "v = d?(x.y):(S)!(z.1) -> P"},
      {"v = <1,2> > <1>", "v = (<1,2>) > (<1>)"},
      {"v = <x | x <- s, x < 007>", "v = <x | x <- s, (x < 7)>"},
      {"v = 1 -\n2\n(a, b) = f\n(c, d) = e", "v = (1 - 2)\n(a, b) = (f)\n(c, d) = (e)"},
      {"v = f\n{- {- inner -} -} (1) -- {-", "v = f(1)"},
      {"\xef\xbb\xbfv\t=\r\n1 -- \xe9\r\nw = 2", "v = 1\nw = 2"},
      {"-- old\rv = 1\rw = 2", "v = 1\nw = 2"},
      {"assert P :[livelock-free]:", "assert P :[divergence free]"},
      {"v = 1 {-# assert_ltl \"G a\" #-} {- {-# assert P #-} -}", "v = 1"},
      {"f(0) = 1\n{-# assert P [T= Q #-}\nf(n) = n", "f(0) = 1\nf(n) = n\n{-# assert P [T= Q #-}"},
  };
  for (size_t i = 0; i < COUNT_OF(examples); i++) assert_same(*state, examples[i], 0);
}

static void plain_meanings_are_accepted_with_a_warning(void **state) {
  static const struct example examples[] = {
      {"v = P [|A|] Q [|B|] R [|C|] S", "v = ((P [|A|] Q) [|B|] R) [|C|] S"},
      {"v = <x | x <- s, x > 2>", "v = <x | x <- s, (x > 2)>"},
      {"v = <1>==s", "v = <1> == s"},
      {"v = (1\n- 2)", "v = 1 - 2"},
      {"v = a >\nb", "v = a > b"},
      {"v = (|1 => 2|)", "v = (| 1 => 2 |)"},
      {"v = let a = 1 b = 2 within a", "v = let a = 1\nb = 2 within a"},
      {"assert P |= LTL: \"G [a]\"", "assert P |= LTL: \"G [a]\""},
  };
  for (size_t i = 0; i < COUNT_OF(examples); i++) assert_same(*state, examples[i], 1);
}

static void mistakes_are_named_and_placed(void **state) {
  static const struct example examples[] = {
      {"P = a ->\n", "m.csp:1:9: error: expected a process after '->', found the end"},
      {"P = a STOP", "1:7: error: expected an operator or the end of the line, found 'STOP'"},
      {"P = (a -> STOP\nQ = P", "1:5: note: '(' is still open here"},
      {"S = {-1}", "write a set as '{ -1}'"},
      {"b = x<-1", "'x < -1'"},
      {"s = <x | x <- t, x > true>", "closes a sequence"},
      {"b = if x = 1 then 2 else 3", "'==' compares"},
      {"x = 1\n- 2", "2:1: error: a line that starts with '-'"},
      {"P = Q || R", "'P [A || B] Q'"},
      {"P = [] a -> STOP", "expected a process before '[]'"},
      {"P = c?x:S.1 -> P", "start the next field with"},
      {"b = 1 < 2 < 3", "comparisons do not chain"},
      {"x =\xc2\xa0y", "1:4: error: unexpected character U+00A0 NO-BREAK SPACE"},
      {"P = a \xe2\x80\x93> P", "U+2013 EN DASH; write '-'"},
      {"s = \xe2\x80\x9cx", "LEFT DOUBLE QUOTATION MARK"},
      {"x = \xa0", "not UTF-8"},
      {"s = \"ab\nt = 1", "not closed on its line"},
      {"c = 'ab'", "one character"},
      {"x = (1, _)", "1:9: error: '_' can only stand in a pattern"},
      {"f(-x) = 1", "only stand before a number"},
      {"M::x = 1", "cannot be declared"},
      {"x = let include \"a\" within 1", "'include' cannot stand inside 'let'"},
      {"x = let channel c within 1", "'channel' cannot stand inside 'let'"},
      {"module M\nexports\n{-# assert P [T= P #-}\nendmodule", "inside a module"},
      {"module M\nx = 1\nendmodule", "expected 'exports', found the keyword 'endmodule'"},
      {"g :: Bool", "no definition beside it"},
      {"g :: Bool\ng :: Bool\ng = true", "second type annotation"},
      {"g :: Int -> Int", "need parentheses"},
      {"assert 1 == 1", "expected a claim"},
      {"assert P :[deadlock fre]", "found 'deadlock fre'"},
      {"assert P :[deadlock free [T]]", "cannot be checked in the model [T]"},
      {"{-# assert P [T= Q :[fair] :[fair] #-}", "1:28: error: 'fair' is given twice"},
  };
  for (size_t i = 0; i < COUNT_OF(examples); i++) {
    struct parsed parsed = parse(*state, examples[i].text);
    assert_mentions(parsed.messages, examples[i].expected);
    assert_null(parsed.tree);
  }
}

static void each_faulty_declaration_gets_one_error(void **state) {
  struct parsed parsed = parse(*state, "P = (a -> STOP\n"
                                       "Q = let x = 1 +* 2\n"
                                       "        y = 2\n"
                                       "    within x\n"
                                       "module M\n  f(x) = ]\nexports\n  g = 1\nendmodule\n"
                                       "Timed {\n  T = ?\n}\n"
                                       "{-# assert P #-}\n"
                                       "R = STOP\n");
  assert_int_equal(parsed.diag.error_count, 5);
}

static void a_pragma_keeps_its_places(void **state) {
  const struct node *assertion =
      parse(*state, "\n{-# assert not P |= LTL: \"F [a]\" :[fair] #-}").tree->kids[0];
  struct assertion_form form = assertion_form(assertion);
  assert_true(form.claim == CLAIM_LTL && form.negated && form.in_pragma);
  assert_int_equal(span_line(assertion->span), 2);
  assert_int_equal(span_column(assertion->span), 5);
  assert_string_equal(span_text(*state, assertion->kids[1]->span), "\"F [a]\"");
  assert_non_null(assertion_option(assertion, OPTION_FAIR));
  assert_null(assertion_option(assertion, OPTION_WHERE));
}

static struct span fragment(struct arena *arena, const char *text) {
  return source_span(source_new(arena, "<text>", text, strlen(text)));
}

static void fragments_stop_at_the_end_of_their_span(void **state) {
  struct arena *arena = *state;
  struct diag diag = {.arena = arena};
  struct span inside = fragment(arena, "[a.1, bc]");
  inside.start++;
  inside.end -= 2;
  assert_string_equal(script_print(arena, parse_expressions(arena, inside, &diag), 0), "a.1, b");
  const struct node *refinement = parse_assertion(arena, fragment(arena, "S [F= I"), &diag);
  assert_string_equal(refinement->kids[0]->text, "I");
  assert_int_equal(assertion_form(refinement).model, MODEL_F);
  const struct node *signature = parse_signature(arena, fragment(arena, "Eq a=><a>=>b"), &diag);
  assert_string_equal(script_print(arena, signature, 0), "Eq a => <a> => b");
  assert_null(parse_expression(arena, inside, &diag));
  assert_int_equal(diag.error_count, 1);
}

static const char *repeated(struct arena *arena, const char *piece, const char *last) {
  struct text text = {.arena = arena};
  text_add(&text, "P = ");
  for (int i = 0; i < 100000; i++) text_add(&text, piece);
  text_add(&text, last);
  return text_string(&text);
}

static void length_is_free_but_nesting_is_limited(void **state) {
  static const char *const links[] = {"a -> ", "Q [] ", "if b then Q else "};
  for (size_t i = 0; i < COUNT_OF(links); i++) {
    const struct node *script = parse(*state, repeated(*state, links[i], "STOP")).tree;
    assert_non_null(script);
    assert_true(node_equal(script, parse(*state, script_print(*state, script, 100)).tree));
  }
  assert_mentions(parse(*state, repeated(*state, "(", "1")).messages, "limit of 10000");
  assert_int_equal(parse(*state, repeated(*state, "?\nP = ", "1")).diag.error_count, 20);
}

int main(void) {
  const struct CMUnitTest tests[] = {
      cmocka_unit_test(operators_group_as_in_fdr),
      cmocka_unit_test(plain_meanings_are_accepted_with_a_warning),
      cmocka_unit_test(mistakes_are_named_and_placed),
      cmocka_unit_test(each_faulty_declaration_gets_one_error),
      cmocka_unit_test(a_pragma_keeps_its_places),
      cmocka_unit_test(fragments_stop_at_the_end_of_their_span),
      cmocka_unit_test(length_is_free_but_nesting_is_limited),
  };
  return RUN_TESTS(tests);
}
