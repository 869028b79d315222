/* Reading a pattern. */
#include "check/pattern.h"

struct reading {
  struct scanner scanner;
  struct event_pattern *pattern;
};

static uint32_t add_part(struct reading *reading, struct pattern_part part) {
  VEC_PUSH(reading->scanner.arena, &reading->pattern->parts, part);
  return (uint32_t)reading->pattern->parts.count - 1;
}

static uint32_t combine(struct reading *reading, enum pattern_operator kind, uint32_t left,
                        uint32_t right) {
  return add_part(reading, (struct pattern_part){.kind = kind, .left = left, .right = right});
}

static uint32_t read_choice(struct reading *reading);

/* atom = "." | "[" ["^"] prefix {"," prefix} "]" | "(" choice ")" */
static uint32_t read_atom(struct reading *reading) {
  struct scanner *scanner = &reading->scanner;
  struct span open = scanner_word(scanner);
  if (scanner_accept(scanner, "."))
    return add_part(reading, (struct pattern_part){.kind = PATTERN_EXCEPT});
  if (scanner_accept(scanner, "[")) {
    struct pattern_part part = {.kind =
                                    scanner_accept(scanner, "^") ? PATTERN_EXCEPT : PATTERN_AMONG};
    part.names = scanner_names(scanner, open);
    return add_part(reading, part);
  }
  if (!scanner_accept(scanner, "(")) scanner_expected(scanner, "an event in brackets, '.' or '('");
  scanner_enter(scanner);
  uint32_t inside = read_choice(reading);
  scanner_leave(scanner);
  if (!scanner_accept(scanner, ")")) scanner_expected(scanner, "')'");
  return inside;
}

/* factor = atom {"*" | "+" | "?"} */
static uint32_t read_factor(struct reading *reading) {
  uint32_t part = read_atom(reading);
  for (;;) {
    char sign = scanner_peek(&reading->scanner);
    if (sign != '*' && sign != '+' && sign != '?') return part;
    if (sign != '?') part = combine(reading, PATTERN_REPEAT, part, 0);
    if (sign != '+') part = combine(reading, PATTERN_MAYBE, part, 0);
    scanner_skip(&reading->scanner, 1);
  }
}

/* sequence = factor {factor} */
static uint32_t read_sequence(struct reading *reading) {
  uint32_t part = read_factor(reading);
  for (;;) {
    char next = scanner_peek(&reading->scanner);
    if (!next || next == '|' || next == ')') return part;
    part = combine(reading, PATTERN_THEN, part, read_factor(reading));
  }
}

/* choice = sequence {"|" sequence} */
static uint32_t read_choice(struct reading *reading) {
  uint32_t part = read_sequence(reading);
  while (scanner_accept(&reading->scanner, "|"))
    part = combine(reading, PATTERN_EITHER, part, read_sequence(reading));
  return part;
}

const struct event_pattern *pattern_read(struct arena *arena, struct span string,
                                         const struct name_reader *reader) {
  struct reading reading = {scanner_new(arena, string, reader),
                            ARENA_NEW(arena, struct event_pattern)};
  read_choice(&reading);
  if (reading.scanner.rest.start < reading.scanner.rest.end)
    scanner_expected(&reading.scanner, "the end of the pattern");
  if (!reading.scanner.names.count)
    fail(FAILURE_INPUT, string,
         "this pattern names no event, and '.' stands only for the events that it names");
  reading.pattern->names = reading.scanner.names;
  reading.pattern->span = string;
  return reading.pattern;
}
