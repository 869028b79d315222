/* Reading a formula. */
#include "check/ltl.h"

#include <string.h>

struct reading {
  struct scanner scanner;
  struct ltl *formula;
};

static uint32_t add_part(struct reading *reading, struct ltl_part part) {
  VEC_PUSH(reading->scanner.arena, &reading->formula->parts, part);
  return (uint32_t)reading->formula->parts.count - 1;
}

static uint32_t combine(struct reading *reading, enum ltl_operator kind, uint32_t left,
                        uint32_t right) {
  return add_part(reading, (struct ltl_part){.kind = kind, .left = left, .right = right});
}

static uint32_t negation(struct reading *reading, uint32_t part) {
  return combine(reading, LTL_NOT, part, 0);
}

/* `or` is the dual of `&`, and `R` that of `U`. */
static uint32_t dual(struct reading *reading, enum ltl_operator kind, uint32_t left,
                     uint32_t right) {
  left = negation(reading, left);
  return negation(reading, combine(reading, kind, left, negation(reading, right)));
}

static uint32_t implication(struct reading *reading, uint32_t premise, uint32_t conclusion) {
  return negation(reading, combine(reading, LTL_AND, premise, negation(reading, conclusion)));
}

static uint32_t eventually(struct reading *reading, uint32_t part) {
  return combine(reading, LTL_UNTIL, combine(reading, LTL_TRUE, 0, 0), part);
}

static void refuse_foreign_word(const struct scanner *scanner) {
  static const struct {
    const char *words, *advice;
  } foreign[] = {
      {" { e Av BA deadlock sink current controller deterministic goal det_output state_error "
       "unchanged changed increasing decreasing ",
       "a formula here speaks only of the events that occur"},
      {" WF SF WEF SEF ", "for fairness, put :[fair] after the formula"},
      {" Y H O S T ", "a formula here speaks only of the future"},
  };
  struct span word = scanner_word(scanner);
  const char *text = span_text(scanner->arena, word);
  for (size_t i = 0; i < COUNT_OF(foreign); i++)
    if (strstr(foreign[i].words, arena_format(scanner->arena, " %s ", text)))
      fail(FAILURE_LIMIT, word, "ProB's '%s' is not supported: %s", text, foreign[i].advice);
}

[[noreturn]] static void refuse(const struct scanner *scanner, const char *expected) {
  refuse_foreign_word(scanner);
  scanner_expected(scanner, expected);
}

static uint32_t read_nested(struct reading *reading, uint32_t (*read)(struct reading *reading)) {
  scanner_enter(&reading->scanner);
  uint32_t part = read(reading);
  scanner_leave(&reading->scanner);
  return part;
}

static uint32_t read_formula(struct reading *reading);

/* atom = "true" | "false" | "[" prefix {"," prefix} "]" | "(" formula ")" */
static uint32_t read_atom(struct reading *reading) {
  struct scanner *scanner = &reading->scanner;
  struct span open = scanner_word(scanner);
  if (scanner_accept(scanner, "true")) return combine(reading, LTL_TRUE, 0, 0);
  if (scanner_accept(scanner, "false")) return negation(reading, combine(reading, LTL_TRUE, 0, 0));
  if (scanner_accept(scanner, "[")) {
    if (scanner_peek(scanner) == '^')
      fail(FAILURE_INPUT, scanner_word(scanner), "'^' is for patterns; a formula has 'not [...]'");
    return add_part(reading,
                    (struct ltl_part){.kind = LTL_EVENT, .names = scanner_names(scanner, open)});
  }
  if (!scanner_accept(scanner, "(")) refuse(scanner, "a formula, such as an event in brackets");
  uint32_t inside = read_nested(reading, read_formula);
  if (!scanner_accept(scanner, ")")) refuse(scanner, "an operator or ')'");
  return inside;
}

/* unary = ("not" | "X" | "F" | "G") unary | atom, and the letters may be run together */
static uint32_t read_unary(struct reading *reading) {
  struct scanner *scanner = &reading->scanner;
  if (scanner_accept(scanner, "not")) return negation(reading, read_nested(reading, read_unary));
  struct span word = scanner_word(scanner);
  if (strspn(word.source->text + word.start, "XFG") < word.end - word.start)
    return read_atom(reading);
  char letter = scanner_peek(scanner);
  scanner_skip(scanner, 1);
  uint32_t operand = read_nested(reading, read_unary);
  if (letter == 'X') return combine(reading, LTL_NEXT, operand, 0);
  if (letter == 'F') return eventually(reading, operand);
  return negation(reading, eventually(reading, negation(reading, operand)));
}

/* until = unary [("U" | "W" | "R") until] */
static uint32_t read_until(struct reading *reading) {
  struct scanner *scanner = &reading->scanner;
  uint32_t left = read_unary(reading);
  char letter = scanner_peek(scanner);
  if (!scanner_accept(scanner, "U") && !scanner_accept(scanner, "W") &&
      !scanner_accept(scanner, "R"))
    return left;
  uint32_t right = read_nested(reading, read_until);
  if (letter == 'U') return combine(reading, LTL_UNTIL, left, right);
  if (letter == 'R') return dual(reading, LTL_UNTIL, left, right);
  return dual(reading, LTL_UNTIL, right, dual(reading, LTL_AND, left, right));
}

/* conjunction = until {("&" | "and") until} */
static uint32_t read_conjunction(struct reading *reading) {
  uint32_t part = read_until(reading);
  while (scanner_accept(&reading->scanner, "&") || scanner_accept(&reading->scanner, "and"))
    part = combine(reading, LTL_AND, part, read_until(reading));
  return part;
}

/* disjunction = conjunction {"or" conjunction} */
static uint32_t read_disjunction(struct reading *reading) {
  uint32_t part = read_conjunction(reading);
  while (scanner_accept(&reading->scanner, "or"))
    part = dual(reading, LTL_AND, part, read_conjunction(reading));
  return part;
}

/* formula = disjunction [("=>" | "<=>") formula] */
static uint32_t read_formula(struct reading *reading) {
  uint32_t left = read_disjunction(reading);
  bool is_mutual = scanner_accept(&reading->scanner, "<=>");
  if (!is_mutual && !scanner_accept(&reading->scanner, "=>")) return left;
  uint32_t right = read_nested(reading, read_formula);
  uint32_t forwards = implication(reading, left, right);
  return is_mutual ? combine(reading, LTL_AND, forwards, implication(reading, right, left))
                   : forwards;
}

const struct ltl *ltl_read(struct arena *arena, struct span string,
                           const struct name_reader *reader) {
  struct reading reading = {scanner_new(arena, string, reader), ARENA_NEW(arena, struct ltl)};
  read_formula(&reading);
  if (reading.scanner.rest.start < reading.scanner.rest.end)
    refuse(&reading.scanner, "an operator or the end of the formula");
  reading.formula->names = reading.scanner.names;
  reading.formula->span = string;
  return reading.formula;
}
