/* Inferred types, and the wording and place of errors. */
#include "support/unit.h"
#include "syntax/parse.h"
#include "types/program.h"
#include "types/type.h"

#include <string.h>

static const char prelude[] = "datatype T = A | B.{0..1}  \n"
                              "channel e\n"
                              "channel c : Int\n"
                              "channel d : Int.Int.Bool\n"
                              "channel m : T.Bool\n";
enum { PRELUDE_LINES = 5 };

struct example {
  const char *script, *result;
};

static struct span span_of(struct arena *arena, const char *text) {
  return source_span(source_new(arena, "test", text, strlen(text)));
}

static struct node *parse(struct arena *arena, const char *text) {
  struct diag diag = {.arena = arena};
  struct node *script = parse_declarations(arena, span_of(arena, text).source, nullptr, &diag);
  if (!script) fail_msg("cannot parse %s: %s", text, diag.list.items[0].message);
  return script;
}

static struct node *expression(struct arena *arena, const char *text) {
  return parse_expression(arena, span_of(arena, text), &(struct diag){.arena = arena});
}

static struct program *check(const char *script, const struct override *override,
                             struct diag *diag) {
  struct arena *arena = diag->arena;
  struct node *tree = parse(arena, arena_format(arena, "%s%s", prelude, script));
  return program_check(arena, tree, override, override ? 1 : 0, diag);
}

static struct program *load(struct arena *arena, const char *script) {
  struct diag diag = {.arena = arena};
  struct program *program = check(script, nullptr, &diag);
  if (!program) fail_msg("%s: %s", script, diag.list.items[0].message);
  return program;
}

static const char *shown(struct arena *arena, const struct type *type) {
  struct text text = {.arena = arena};
  type_print(&text, type);
  return text_string(&text);
}

/* All the errors, each as `line:column message`. */
static const char *errors(const struct diag *diag) {
  struct text text = {.arena = diag->arena};
  VEC_EACH (entry, &diag->list) {
    if (entry->severity != SEVERITY_ERROR) continue;
    unsigned line = span_line(entry->span);
    text_format(&text, "%s%u:%u %s", text.length ? "\n" : "",
                line > PRELUDE_LINES ? line - PRELUDE_LINES : line, span_column(entry->span),
                entry->message);
  }
  return text_string(&text);
}

static void infers_types(void **state) {
  static const struct example examples[] = {
      {"f(x) = x", "(a) -> a"},
      {"f(x, y) = x == y", "Eq a => (a, a) -> Bool"},
      {"f(x)(y) = ({x}, y < y)", "(Set a, Ord b) => (a) -> (b) -> ({a}, Bool)"},
      {"f = (g(1), g('a'))\ng(x) = <x>", "(<Int>, <Char>)"},
      {"f(<>) = 0\nf(<_>^s) = 1 + f(s)", "(<a>) -> Int"},
      {"f = (| 1 => \"one\" |)", "(| Int => <Char> |)"},
      {"f = d.1", "Int => Bool => Event"},
      {"f = m.B", "Int => Bool => Event"},
      {"f = (m.B).(0.true)", "Event"},
      {"f(x) = B.x", "(Int) -> T"},
      {"f(x, y) = d.x.y -> STOP", "(Int, Int.Bool) -> Proc"},
      {"f(x, y) = d.x.y -> (x == (1.2) & STOP)", "(Int.Int, Bool) -> Proc"},
      {"f(k) = m.k.0.true -> STOP", "(Int => T) -> Proc"},
      {"f(k) = {| m.k.0 |}", "(Int => T) -> {Event}"},
      {"channel two : T.T\nf(x, k) = two.x.k.0 -> STOP", "(T, Int => T) -> Proc"},
      {"g(k, j) = union({| j |}, {k.1})\nf = g(c, e)", "{Event}"},
      {"f(x) = {| x |}", "Yieldable b => (a =>* b) -> {b}"},
      {"f(k) = k!1 -> STOP", "(Int => Event) -> Proc"},
      {"g(k, v) = k.v -> STOP\nf = g(d, 1.2.true) [] g(m.B, 0.false)", "Proc"},
      {"g(i) = {| d.i |}\nf = union(g(1), g(1.2))", "{Event}"},
      {"f(i) = STOP [[ d.i <- d.i ]]", "(Int) -> Proc"},
      {"f = extensions(d.1)", "{Int.Bool}"},
      {"f(x) = if true then x else B.0", "(T) -> T"},
      {"datatype N = Z | S.N\nf(x) = if true then x else S.x", "(N) -> N"},
      {"f(True) = 1\nf(False) = 0", "(Bool) -> Int"},
      {"f(y) = d?x.y!true -> c!y -> STOP", "(a) -> Proc"},
      {"f = let\n g :: (a) -> a\n g(x) = x\n within (g(1), g(A))", "(Int, T)"},
      {"nametype N = {0..3}\nf :: (N) -> N\nf(x) = x", "(Int) -> Int"},
      {"subtype f = B", "{T}"},
      {"P = (Int, Bool)\nchannel f : P.T", "(Int, Bool) => T => Event"},
      {"module M(S)\nexports\nchannel k : S\nendmodule\ninstance I = M(Bool)\nf = I::k",
       "Bool => Event"},
      {"channel tock\nTimed(\\ _ @ 0) {\nf = WAIT(1) ; TSTOP\n}", "Proc"},
  };
  for (size_t i = 0; i < COUNT_OF(examples); i++) {
    const struct binding *binding = program_find(load(*state, examples[i].script), "f");
    assert_string_equal(shown(*state, binding->type), examples[i].result);
  }
}

static void reports_each_mistake_once_where_it_was_made(void **state) {
  static const struct example examples[] = {
      {"P = d.1.true.true -> STOP", "1:9 expected Int, found Bool"},
      {"P = c.1.2 -> STOP", "1:9 one field too many: the event is complete before this"},
      {"P = c -> STOP", "1:5 expected Event, found Int => Event: a field is missing"},
      {"P = c?x -> x & STOP", "1:12 expected Bool, found Int"},
      {"Buffer = e -> Bufer", "1:15 'Bufer' is not defined; did you mean 'Buffer'?"},
      {"f(x) = x\ng = f(1, 2)", "2:5 'f' takes 1 argument, found 2"},
      {"x = 1 + true\ny = not x\nz = #1",
       "1:9 expected Int, found Bool\n3:6 expected <a>, found Int"},
      {"x = STOP == STOP",
       "1:5 expected a type whose values can be compared for equality, found Proc"},
      {"datatype U = V.Proc\nf(x) = x == (V.STOP)",
       "2:8 values of type U cannot be compared for equality"},
      {"f(x) = <x> == x", "1:15 expected <a>, found a: a type cannot contain itself"},
      {"g(i) = {| d.i |}\nx = g(true)",
       "2:5 the fields do not fit in (Int => Int => Bool => Event).Bool"},
      {"f :: (a) -> b\nf(x) = x", "2:8 expected b, found a"},
      {"x = let f(y) = y within (f(1), f(A))", "1:34 expected Int, found T"},
      {"channel k : Lost\nsubtype S = Gone.Int\nP = k.1.2 -> k?x -> STOP",
       "1:13 'Lost' is not defined\n2:13 'Gone' is not defined"},
      {"f(x, x) = 1", "1:6 'x' is bound twice"},
      {"e = 1", "1:1 'e' is defined twice"},
      {"channel k : {}", "1:13 the type of this field of 'k' is not determined: it is a"},
      {"P = WAIT(1)", "1:5 'WAIT' is defined only inside a Timed section"},
      {"x = count({e})", "1:5 'count' is not defined"},
      {"P = sbisim(STOP)", "1:5 'sbisim' is not defined; declare it with 'transparent sbisim'"},
      {"module M\nx = 1\nexports\nendmodule\ny = M::x", "5:5 the module 'M' does not export 'x'"},
      {"module M(n)\nexports\nx = not 1\nendmodule", "3:9 expected Bool, found Int"},
      {"module M(n)\nexports\nx = not n\nendmodule\ninstance I = M(1)\ninstance J = M(2)",
       "3:9 expected Bool, found Int"},
      {"{-# assert Nothing(1) :[deadlock free] #-}", "1:12 'Nothing' is not defined"},
  };
  for (size_t i = 0; i < COUNT_OF(examples); i++) {
    struct diag diag = {.arena = *state};
    struct program *program = check(examples[i].script, nullptr, &diag);
    assert_string_equal(errors(&diag), examples[i].result);
    assert_null(program);
  }
}

static void marks_exactly_the_cycles(void **state) {
  struct program *program = load(*state, "P = e -> Q\nQ = P\nR = P\n"
                                         "S = let\n L = e -> L\n U = S\n within L");
  assert_true(program_find(program, "P")->is_recursive);
  assert_false(program_find(program, "R")->is_recursive);
  const struct binding *holder = program_find(program, "S");
  assert_false(holder->is_recursive);
  const struct node *locals = holder->declaration->kids[1]->kids[0];
  assert_true(locals->kids[0]->kids[0]->binding->is_recursive);
  assert_false(locals->kids[1]->kids[0]->binding->is_recursive);
}

static void counts_flattened_fields(void **state) {
  struct program *program = load(*state, "nametype N = Int.Bool\nchannel k : N.(Int, Int).T");
  assert_int_equal(program_find(program, "k")->arity, 4);
  assert_int_equal(program_find(program, "B")->arity, 1);
  assert_int_equal(program_find(program, "e")->arity, 0);
}

static void gives_globals_to_instances_only(void **state) {
  size_t base = load(*state, "")->globals.count;
  const char *module = "module M(n)\nexports\nchannel k : {0..n}\nendmodule\n";
  assert_int_equal(load(*state, module)->globals.count, base);
  struct program *program =
      load(*state, arena_format(*state, "%sinstance I = M(1)\ninstance J = M(2)", module));
  assert_int_equal(program->globals.count, base + 4);
  assert_string_equal(program_find(program, "J::k")->name, "J::k");
  assert_true(program_find(program, "I::k")->number < program_find(program, "J::k")->number);
}

static void times_local_definitions(void **state) {
  struct program *program =
      load(*state, "channel tock\nTimed(\\ _ @ 0) {\nP = let Q = STOP within Q\n}\nR = P");
  const struct binding *timed = program_find(program, "P");
  assert_ptr_equal(timed->timing->tock, program_find(program, "tock"));
  assert_ptr_equal(timed->declaration->kids[1]->kids[1]->binding->timing, timed->timing);
  assert_null(program_find(program, "R")->timing);
}

static const char *describe(struct arena *arena, const binding_vec *parameters) {
  struct text text = {.arena = arena};
  VEC_EACH (parameter, parameters)
    text_format(&text, "%s :: %s;", (*parameter)->name, shown(arena, (*parameter)->type));
  return text_string(&text);
}

static void makes_undefined_data_parameters(void **state) {
  static const struct example examples[] = {
      {"P(N, flag)", "N :: Int;flag :: Bool;"},
      {"P", "n :: Int;b :: Bool;"},
      {"m.t.true -> STOP", "t :: T;"},
      {"Other(1)", "1:1 'Other' is not defined"},
      {"lost -> STOP", "1:1 'lost' is not defined"},
      {"STOP \\ {| lost |}", "1:11 'lost' is not defined"},
  };
  struct program *program = load(*state, "P(n, b) = b & STOP");
  for (size_t i = 0; i < COUNT_OF(examples); i++) {
    struct diag diag = {.arena = *state};
    binding_vec parameters = {};
    const struct node *process = program_check_expression(
        program, expression(*state, examples[i].script), EXPECT_PROCESS, &parameters, &diag);
    assert_string_equal(process ? describe(*state, &parameters) : errors(&diag),
                        examples[i].result);
  }
}

static void binds_the_variables_of_invariants(void **state) {
  struct program *program =
      load(*state, "P(n, b) = b & c!n -> STOP\n"
                   "{-# assert P(N, true) :[invariant]: P(k, _) => k + count({e}) <= N #-}");
  binding_vec parameters = assertion_parameters(program, program->assertions.items[0]);
  assert_string_equal(describe(*state, &parameters), "N :: Int;");
}

static void overrides_constants(void **state) {
  const char *script = "(size, other) = (2, true)\nnametype N = {0..size}\nP = STOP";
  static const struct {
    const char *name, *value, *errors;
  } cases[] = {
      {"size", "5", ""},
      {"size", nullptr, ""},
      {"N", "{7}", ""},
      {"size", "true", "1:1 expected Int, found Bool"},
      {"sise", "1", "1:1 'sise' is not defined; did you mean 'size'?"},
      {"c", "1", "1:1 'c' is not a constant or a nametype of the script"},
      {"P", nullptr, "1:1 only data can be a parameter, and 'P' has the type Proc"},
  };
  for (size_t i = 0; i < COUNT_OF(cases); i++) {
    struct diag diag = {.arena = *state};
    struct override override = {expression(*state, cases[i].name),
                                cases[i].value ? expression(*state, cases[i].value) : nullptr};
    struct program *program = check(script, &override, &diag);
    assert_string_equal(errors(&diag), cases[i].errors);
    if (!program) continue;
    const struct binding *binding = program_find(program, cases[i].name);
    if (override.value)
      assert_ptr_equal(binding->declaration->kids[1], override.value);
    else
      assert_ptr_equal(program->parameters.items[0], binding);
  }
}

static void extends_only_without_errors(void **state) {
  struct program *program = load(*state, "x = 1");
  struct diag diag = {.arena = *state};
  assert_false(program_extend(program, parse(*state, "x = A\ny = not 1"), &diag));
  assert_string_equal(shown(*state, program_find(program, "x")->type), "Int");
  assert_true(program_extend(program, parse(*state, "x = A"), &diag));
  assert_string_equal(shown(*state, program_find(program, "x")->type), "T");
}

int main(void) {
  const struct CMUnitTest tests[] = {
      cmocka_unit_test(infers_types),
      cmocka_unit_test(reports_each_mistake_once_where_it_was_made),
      cmocka_unit_test(marks_exactly_the_cycles),
      cmocka_unit_test(counts_flattened_fields),
      cmocka_unit_test(gives_globals_to_instances_only),
      cmocka_unit_test(times_local_definitions),
      cmocka_unit_test(makes_undefined_data_parameters),
      cmocka_unit_test(binds_the_variables_of_invariants),
      cmocka_unit_test(overrides_constants),
      cmocka_unit_test(extends_only_without_errors),
  };
  return RUN_TESTS(tests);
}
