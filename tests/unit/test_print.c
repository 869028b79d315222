/* The printer's spelling and wrapping, and that the parser reads back what it writes. */
#include "support/random.h"
#include "support/script.h"
#include "support/unit.h"
#include "syntax/print.h"

#include <string.h>

static void assert_unchanged(struct arena *arena, const char *text, size_t width) {
  struct parsed parsed = script_parse(arena, "m.csp", text);
  assert_string_equal(parsed.messages, "");
  assert_string_equal(script_print(arena, parsed.tree, width), text);
  assert_prints_back(arena, "m.csp", node_clone(arena, parsed.tree));
}

static void each_form_has_its_usual_spelling(void **state) {
  assert_unchanged(
      *state,
      "channel c, d : {0..2}.(Int, Bool)\n"
      "datatype T = A | B.{0..}.T\n"
      "subtype S = B.{1}\n"
      "nametype N = {0, 1}.Bool\n"
      "transparent sbisim, normal\n"
      "external chase\n"
      "f :: (Eq a, Set b) => ({a}, <b>, (| a => b |)) -> () -> (a, b.Int) => a =>* Event\n"
      "f(<x> ^ s @@ t, _)() = x * x % 10 - (x - 1)\n"
      "(a, b) = ({ -1}, < -1>, x < -1, <1> == s, <<1>>, <(x > 1)>, -(-x), (-x) * 2, (| |))\n"
      "P = n > 0 & c.1$z?x:{0}!(x + 1).(-1) -> (P [] Q) ; (if b then P else Q) \\ {| c |}\n"
      "Q = (P [| A |] Q) [A || B] (P [a <-> b | x <- S] Q[[a <- b, b <- a]])\n"
      "R = a -> [] x:S, x > 0 @ let y = \"\\\"\\n\" within c!'\\'' -> STOP\n"
      "module M(p)\n  x = let u = 1\n          v = 2\n      within u\nexports\nendmodule\n"
      "instance I = M(3)\n"
      "Timed(\\ _ @ 1) {\n  W = I::x\n}\n"
      "print 1 + 2\n"
      "assert not P [FD= Q :[partial order reduce [fast]] :[tau priority over]: {a}\n"
      "assert P :[has trace [T]]: <a, b>\n"
      "{-# assert P :[invariant]: L(_, n), M => n >= 0 :[where]: N > 0 #-}\n"
      "{-# assert P :[invariant]: count({a}) < 2 #-}\n"
      "{-# assert P :[never stuck] :[fair] :[non blocking]: {a} #-}\n"
      "{-# assert P :[never stuck]: {tock} #-}\n"
      "{-# assert P :[always]: \"([a] [b])*\" #-}\n"
      "{-# assert P |= CTL: \"AG true\" #-}\n",
      0);
}

static void a_long_choice_breaks_before_each_operator(void **state) {
  assert_unchanged(*state,
                   "C(m, n) = n > 0 & get!n -> Cell(n - 1)\n"
                   "       [] put?x -> Cell(x)\n"
                   "       [] off -> STOP\n",
                   50);
}

struct grower {
  struct arena *arena;
  struct random random;
};

/* The kids of each kind, a letter each: see `grow_kid`. */
static const struct {
  enum node_kind first, last;
  const char *kids;
} shapes[] = {
    {NODE_APPLY, NODE_APPLY, "ee"},
    {NODE_LAMBDA, NODE_LAMBDA, "Ne"},
    {NODE_LET, NODE_LET, "De"},
    {NODE_IF, NODE_IF, "eee"},
    {NODE_TUPLE, NODE_TUPLE, "ee"},
    {NODE_MAP, NODE_MAP, "p"},
    {NODE_SEQUENCE, NODE_PRODUCTIONS, "Es"},
    {NODE_SEQUENCE, NODE_SET, "rs"},
    {NODE_NEGATE, NODE_NOT, "e"},
    {NODE_CONCAT, NODE_OR, "ee"},
    {NODE_DOT, NODE_DOT, "ue"},
    {NODE_PREFIX, NODE_PREFIX, "eFe"},
    {NODE_GUARD, NODE_PROJECT, "ee"},
    {NODE_SYNC_EXTERNAL, NODE_PARALLEL, "eee"},
    {NODE_ALPHABETISED, NODE_ALPHABETISED, "eeee"},
    {NODE_LINKED, NODE_LINKED, "eePs"},
    {NODE_RENAME, NODE_RENAME, "ePs"},
    {NODE_REPLICATED_EXTERNAL, NODE_REPLICATED_THEN, "Ge"},
    {NODE_REPLICATED_SYNC_EXTERNAL, NODE_REPLICATED_ALPHABETISED, "Gee"},
    {NODE_REPLICATED_LINKED, NODE_REPLICATED_LINKED, "GePs"},
};

static struct node *grow_kid(struct grower *grower, char letter, int depth);

static bool toss(struct grower *grower) { return random_below(&grower->random, 2) == 0; }

static struct node *grow(struct grower *grower, enum node_kind kind, const char *letters,
                         int depth) {
  struct node *kids[4];
  size_t count = strlen(letters);
  for (size_t i = 0; i < count; i++) kids[i] = grow_kid(grower, letters[i], depth);
  return node_new(grower->arena, kind, (struct span){}, count, kids);
}

static struct node *leaf(struct grower *grower, enum node_kind kind, const char *text) {
  struct node *node = grow(grower, kind, "", 0);
  node->text = name_intern(text);
  return node;
}

static struct node *grow_expression(struct grower *grower, int depth) {
  if (depth == 0 || random_below(&grower->random, 5) == 0)
    return toss(grower) ? leaf(grower, NODE_NAME, "T") : leaf(grower, NODE_INTEGER, "1");
  for (;;) {
    enum node_kind kind = (enum node_kind)random_below(&grower->random, NODE_OUTPUT);
    size_t i = random_below(&grower->random, COUNT_OF(shapes));
    if (kind >= shapes[i].first && kind <= shapes[i].last)
      return grow(grower, kind, shapes[i].kids, depth - 1);
  }
}

/* A capital is a list of one or two of its small letter. */
static struct node *grow_kid(struct grower *grower, char letter, int depth) {
  switch (letter) {
  case 'n': return leaf(grower, NODE_NAME, "x");
  case 'e': return grow_expression(grower, depth);
  case 'p': return grow(grower, NODE_PAIR, "ee", depth);
  case 'g': return grow(grower, NODE_GENERATOR, "ne", depth);
  case 'd': return grow(grower, NODE_DEFINITION, "ne", depth);
  case 'o': return toss(grower) ? nullptr : grow_expression(grower, depth);
  case 'r': return grow(grower, NODE_LIST, "h", depth);
  case 'h': return grow(grower, NODE_RANGE, "eo", depth);
  case 's': return toss(grower) ? nullptr : grow(grower, NODE_LIST, "ge", depth);
  case 'f':
    return toss(grower) ? grow(grower, NODE_OUTPUT, "e", depth)
                        : grow(grower, NODE_INPUT, "no", depth);
  case 'u': { /* No dot: the printer regroups those that have no place. */
    struct node *node = grow_expression(grower, depth);
    return node->kind == NODE_DOT ? node->kids[0] : node;
  }
  default: {
    char item = (char)(letter - 'A' + 'a');
    return grow(grower, NODE_LIST, (char[]){item, (char)(toss(grower) ? item : 0), 0}, depth);
  }
  }
}

static void random_trees_print_back(void **state) {
  for (uint64_t seed = 1; seed <= 4000; seed++) {
    arena_clear(*state);
    struct grower grower = {*state, {.state = seed}};
    assert_prints_back(*state, "m.csp", grow_kid(&grower, 'D', 1 + (int)(seed % 4)));
  }
}

static const char *as_y(const struct node *name, void *data) {
  (void)name, (void)data;
  return "y";
}

static void built_trees_need_no_tidying(void **state) {
  struct grower grower = {.arena = *state};
  struct node *parts[] = {grow(&grower, NODE_DOT, "nn", 0), leaf(&grower, NODE_INTEGER, "-3")};
  struct text text = {.arena = *state};
  print_node(&text, node_new(*state, NODE_DOT, (struct span){}, 2, parts),
             &(struct print_style){.spell = as_y});
  assert_string_equal(text_string(&text), "y.y.(-3)");
}

int main(void) {
  const struct CMUnitTest tests[] = {
      cmocka_unit_test(each_form_has_its_usual_spelling),
      cmocka_unit_test(a_long_choice_breaks_before_each_operator),
      cmocka_unit_test(random_trees_print_back),
      cmocka_unit_test(built_trees_need_no_tidying),
  };
  return RUN_TESTS(tests);
}
