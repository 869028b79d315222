/* The unknowns get values one by one. Z3 suggests integers; any other value is given a shape, whose
 * parts are new unknowns. */
#include "prove/instance.h"

#include "base/budget.h"
#include "data/arithmetic.h"
#include "data/builtin.h"
#include "data/collection.h"
#include "data/dot.h"
#include "data/logic.h"
#include "data/number.h"
#include "data/sequence.h"
#include "data/set.h"
#include "data/substitute.h"

enum { MOST_LISTED = 4096, MOST_SET_ITEMS = 3, MOST_DEAD_ENDS = 64, MOST_UNKNOWNS = 20000 };

struct pending {
  size_t unknown;
  const struct pending *next;
};

struct solving {
  struct puzzle *puzzle;
  term_vec shapes; /* for each unknown: its value, over later unknowns */
  unsigned dead_ends;
};

/* One way to make a value. */
struct shape {
  term value;
  size_t first_part, end_part;
};
typedef VEC(struct shape) shape_vec;

term puzzle_adopt(const struct puzzle *puzzle, term t) {
  for (size_t i = 0; i < puzzle->parameters.count && term_has(t, TERM_HAS_PARAMETER); i++)
    t = term_replace(t, puzzle->parameters.items[i], term_variable(i));
  return t;
}

void puzzle_require(struct puzzle *puzzle, term condition) {
  VEC_PUSH(puzzle->arena, &puzzle->conditions, puzzle_adopt(puzzle, condition));
}

static term add_unknown(struct puzzle *puzzle, term domain) {
  VEC_PUSH(puzzle->arena, &puzzle->domains,
           domain ? puzzle_adopt(puzzle, domain) : set_of(0, nullptr));
  return term_variable(puzzle->domains.count - 1);
}

term puzzle_choose(struct puzzle *puzzle, term domain) {
  term unknown = add_unknown(puzzle, domain);
  puzzle_require(puzzle, set_member(unknown, puzzle->domains.items[puzzle->domains.count - 1]));
  return unknown;
}

struct puzzle puzzle_new(struct arena *arena, struct oracle *oracle,
                         const struct question *question) {
  struct puzzle puzzle = {.arena = arena, .oracle = oracle};
  VEC_EACH (parameter, &question->parameters) {
    VEC_PUSH(arena, &puzzle.parameters, parameter->variable);
    puzzle_choose(&puzzle, term_parameter_domain(parameter->variable));
  }
  if (question->assumption) puzzle_require(&puzzle, question->assumption);
  return puzzle;
}

static bool is_combination(term set) {
  return term_is_builtin(set, BUILTIN_UNION) || term_is_builtin(set, BUILTIN_INTER) ||
         term_is_builtin(set, BUILTIN_DIFF);
}

static bool holds_integers(term set) {
  if (is_combination(set)) return holds_integers(term_kid(set, 0));
  if (term_kind(set) == TERM_SET) return term_count(set) > 0 && is_number(term_kid(set, 0));
  return term_kind(set) == TERM_RANGE || set == set_integers();
}

static void add_shape(struct puzzle *puzzle, term value, size_t first_part, shape_vec *out) {
  VEC_PUSH(puzzle->arena, out, (struct shape){value, first_part, puzzle->domains.count});
}

static void add_constructed(struct puzzle *puzzle, const struct symbol *symbol, shape_vec *out) {
  size_t first = puzzle->domains.count;
  term value = symbol_term(symbol);
  for (size_t i = 0; i < symbol->arity; i++)
    value = dot(value, add_unknown(puzzle, symbol_field(symbol, i)));
  add_shape(puzzle, value, first, out);
}

static bool is_recursive(const struct symbol *constructor) {
  for (size_t i = 0; i < constructor->arity; i++)
    if (symbol_field(constructor, i) == set_datatype(constructor->datatype)) return true;
  return false;
}

/* `set` is null if the parts are the kids of `sets`. */
static term *add_parts(struct puzzle *puzzle, size_t count, term set, term sets) {
  term *parts = ARENA_ARRAY(puzzle->arena, term, count);
  for (size_t i = 0; i < count; i++) parts[i] = add_unknown(puzzle, set ? set : term_kid(sets, i));
  return parts;
}

static void add_collections(struct puzzle *puzzle, term set, shape_vec *out) {
  size_t first = puzzle->domains.count;
  if (term_is_builtin(set, BUILTIN_SEQUENCES)) {
    add_shape(puzzle, TERM_EMPTY_SEQUENCE, first, out);
    term head = add_unknown(puzzle, term_kid(set, 0));
    add_shape(puzzle, sequence_cons(head, add_unknown(puzzle, set)), first, out);
  }
  for (size_t count = 0; term_is_builtin(set, BUILTIN_SUBSETS) && count <= MOST_SET_ITEMS;
       count++) {
    first = puzzle->domains.count;
    add_shape(puzzle, set_of(count, add_parts(puzzle, count, term_kid(set, 0), nullptr)), first,
              out);
  }
  if (term_is_builtin(set, BUILTIN_MAPS))
    add_shape(puzzle, builtin_apply(BUILTIN_EMPTY_MAP, nullptr), first, out);
  for (int64_t letter = 'a'; term_is_builtin(set, BUILTIN_CHAR) && letter <= 'z'; letter++)
    add_shape(puzzle, term_make(TERM_CHAR, letter, 0, nullptr), first, out);
}

/* They may go beyond the set, since the condition holds the membership. */
static void add_shapes(struct puzzle *puzzle, term set, shape_vec *out) {
  size_t first = puzzle->domains.count;
  if (set_size(set) <= MOST_LISTED) set = set_listed(set);
  enum term_kind kind = term_kind(set);
  if (kind == TERM_TUPLES) {
    term *parts = add_parts(puzzle, term_count(set), nullptr, set);
    add_shape(puzzle, term_tuple(term_count(set), parts), first, out);
  }
  const struct datatype *datatype = kind == TERM_DATATYPE ? term_pointer(set) : nullptr;
  for (int recursive = 0; datatype && recursive <= 1; recursive++)
    for (size_t i = 0; i < datatype->count; i++)
      if (is_recursive(datatype->constructors[i]) == recursive)
        add_constructed(puzzle, datatype->constructors[i], out);
  for (size_t i = 0; i < term_count(set); i++) {
    term kid = term_kid(set, i);
    if (kind == TERM_SET || kind == TERM_ITEMS) add_shape(puzzle, kid, first, out);
    if (kind == TERM_PRODUCTIONS && term_kind(kid) == TERM_SYMBOL)
      add_constructed(puzzle, term_symbol(kid), out);
    if (is_combination(set)) add_shapes(puzzle, kid, out);
  }
  add_collections(puzzle, set, out);
}

static term resolved(const struct solving *solving, term t) {
  struct substitution shapes = {.variables = solving->shapes.items,
                                .variable_count = solving->shapes.count};
  for (term before = nullptr; t != before;) {
    before = t;
    t = term_substitute(t, &shapes);
  }
  return t;
}

static bool solve(struct solving *solving, term condition, const struct pending *pending);

static bool try_shape(struct solving *solving, term condition, const struct pending *pending,
                      struct shape shape) {
  struct puzzle *puzzle = solving->puzzle;
  if (solving->dead_ends > MOST_DEAD_ENDS || puzzle->domains.count > MOST_UNKNOWNS) return false;
  term narrower = term_replace(condition, term_variable(pending->unknown), shape.value);
  const struct pending *rest = pending->next;
  for (size_t part = shape.end_part; part-- > shape.first_part;) {
    narrower = logic_and(set_member(term_variable(part), puzzle->domains.items[part]), narrower);
    rest = ARENA_COPY(puzzle->arena, struct pending, (&(struct pending){part, rest}), 1);
  }
  if (term_is_error(narrower) || term_is_error(shape.value)) return false;
  if (narrower != condition && oracle_refutes(puzzle->oracle, narrower)) return false;
  while (solving->shapes.count < puzzle->domains.count)
    VEC_PUSH(puzzle->arena, &solving->shapes, nullptr);
  solving->shapes.items[pending->unknown] = shape.value;
  if (solve(solving, narrower, rest)) return true;
  solving->shapes.items[pending->unknown] = nullptr;
  solving->dead_ends++;
  return false;
}

static bool try_integers(struct solving *solving, term condition, const struct pending *pending) {
  static const int64_t guesses[] = {0, 1, -1, 2, -2, 3, 4}, reaches[] = {8, 32, 256, 65536, 0};
  for (size_t i = 0; i < COUNT_OF(guesses); i++)
    if (try_shape(solving, condition, pending, (struct shape){.value = term_small(guesses[i])}))
      return true;
  term unknown = term_variable(pending->unknown), value;
  for (size_t i = 0; i < COUNT_OF(reaches); i++) {
    term near = set_range(term_small(-reaches[i]), term_small(reaches[i]));
    term wanted = reaches[i] ? logic_and(set_member(unknown, near), condition) : condition;
    if (oracle_sample(solving->puzzle->oracle, wanted, 1, &unknown, &value) == SAMPLE_FOUND &&
        try_shape(solving, condition, pending, (struct shape){.value = value}))
      return true;
  }
  return false;
}

static bool solve(struct solving *solving, term condition, const struct pending *pending) {
  if (!pending) return condition == TERM_TRUE;
  budget_descend((struct span){});
  struct puzzle *puzzle = solving->puzzle;
  term domain = resolved(solving, puzzle->domains.items[pending->unknown]);
  if (holds_integers(domain)) return try_integers(solving, condition, pending);
  shape_vec shapes = {};
  add_shapes(puzzle, domain, &shapes);
  VEC_EACH (shape, &shapes)
    if (try_shape(solving, condition, pending, *shape)) return true;
  return false;
}

const term *puzzle_solve(struct puzzle *puzzle) {
  size_t count = puzzle->domains.count;
  struct pending *pending = ARENA_ARRAY(puzzle->arena, struct pending, count);
  for (size_t i = 0; i < count; i++)
    pending[i] = (struct pending){i, i + 1 < count ? &pending[i + 1] : nullptr};
  term condition = logic_all(puzzle->conditions.count, puzzle->conditions.items);
  struct solving solving = {.puzzle = puzzle};
  if (oracle_refutes(puzzle->oracle, condition) ||
      !solve(&solving, condition, count ? pending : nullptr))
    return nullptr;
  term *values = ARENA_ARRAY(puzzle->arena, term, count + 1);
  for (size_t i = 0; i < count; i++) values[i] = resolved(&solving, term_variable(i));
  return values;
}

term parameters_are(const struct question *question, const term *values) {
  term same = TERM_TRUE;
  for (size_t i = 0; i < question->parameters.count; i++)
    same = logic_and(same, term_equal(question->parameters.items[i].variable, values[i]));
  return same;
}
