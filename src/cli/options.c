/* The table of options, which gives both their parsing and their help. */
#include "base/vec.h"
#include "cli/cli.h"

#include <errno.h>
#include <glib.h>
#include <math.h>
#include <stdlib.h>
#include <string.h>

enum value_kind { FLAG, TEXT, LIST, COUNT, THREADS, SIZE, SECONDS };
enum { MOST_THREADS = 1024, HELP_COLUMN = 24 };

struct option {
  const char *name, *short_name;
  const char *value; /* as the help shows it */
  enum value_kind kind;
  size_t offset;
  const char *commands; /* separated by spaces; null for all */
  const char *help;
};

#define AT(member) offsetof(struct invocation, member)

/* clang-format off */
static const struct option options[] = {
    {"--output", "-o", "OUT", TEXT, AT(output), "graph seq eval structure",
     "write the result to this file"},
    {"--format", nullptr, "F", TEXT, AT(format), "graph structure",
     "dot, svg, png, pdf, json, html or aut; else OUT's extension"},
    {"--detail", nullptr, "LEVEL", TEXT, AT(graph.detail), "graph structure",
     "how much a picture says: full, guards or events"},
    {"--graphs", nullptr, nullptr, FLAG, AT(graph.own_graphs), "structure",
     "draw each component's own graph, side by side"},
    {"--name", nullptr, "NAME", TEXT, AT(seq.name), "seq",
     "call the process this, and not SEQ"},
    {"--beside", nullptr, nullptr, FLAG, AT(seq.beside), "seq",
     "include the source, and assert that the two are equal"},
    {"--part", nullptr, "NAME", TEXT, AT(view.part), "graph seq structure explore",
     "only this component or subsystem"},
    {"--reveal", nullptr, "a,b", LIST, AT(view.reveal), "graph seq structure explore",
     "undo the script's hiding of these"},
    {"--verify", nullptr, nullptr, FLAG, AT(seq.verify), "seq",
     "check the script against the unreduced process"},
    {"--hide", nullptr, "a,b", LIST, AT(view.hide), "graph seq structure explore",
     "hide these channels or event prefixes"},
    {"--focus", nullptr, "a,b", LIST, AT(view.focus), "graph seq structure explore",
     "hide all others"},
    {"--where", nullptr, "COND", LIST, AT(view.where), "graph seq structure explore compare",
     "assume this of the parameters"},
    {"--view", nullptr, "traces", TEXT, AT(view.keeps), "graph",
     "the smallest deterministic graph with the same traces"},
    {"--after", nullptr, "TRACE", TEXT, AT(view.after), "graph",
     "start from where these events lead"},
    {"--depth", nullptr, "N", COUNT, AT(view.depth), "graph",
     "only this many steps, with the frontier marked"},
    {"--no-reduce", nullptr, nullptr, FLAG, AT(view.no_reduce), "graph seq check compare bound",
     "no reduction of any kind"},
    {"--explain", nullptr, nullptr, FLAG, AT(view.explain), "graph seq",
     "say what each law removed"},
    {"--concrete", nullptr, nullptr, FLAG, AT(view.concrete), "graph seq explore",
     "spell every value out"},
    {"--minimise", nullptr, nullptr, FLAG, AT(view.minimise), "graph seq",
     "the smallest such graph"},
    {"--symbolic", nullptr, nullptr, FLAG, AT(view.symbolic), "graph seq",
     "keep the variables even if the concrete graph is smaller"},
    {"--threads", nullptr, "N", THREADS, AT(settings.threads), "graph seq check compare",
     "search on this many threads, and not on all cores"},
    {"--assert", nullptr, "TEXT", LIST, AT(check.assertions), "check",
     "check this, and not the script's assertions"},
    {"--line", nullptr, "N", LIST, AT(lines), "check",
     "check only the assertion at this line"},
    {"--format", nullptr, "F", TEXT, AT(format), "check compare bound",
     "text or json"},
    {"--engine", nullptr, "E", TEXT, AT(check.engine), "check compare",
     "auto, explicit, symbolic, flow or slice"},
    {"--explain", nullptr, nullptr, FLAG, AT(view.explain), "check compare bound",
     "show a proof's working, and cut no counterexample short"},
    {"--draw", nullptr, "OUT", TEXT, AT(output), "check",
     "draw the last counterexample, as svg, png or pdf"},
    {"--dead", nullptr, nullptr, FLAG, AT(dead), "check",
     "list the branches that never fire; a PROCESS may follow FILE"},
    {"--count", nullptr, "SET", TEXT, AT(response.count), "bound",
     "the events to count"},
    {"--from", nullptr, "SET", TEXT, AT(response.from), "bound",
     "the requests"},
    {"--to", nullptr, "SET", TEXT, AT(response.to), "bound",
     "the responses"},
    {"--set", nullptr, "NAME=EXPR", LIST, AT(overrides.values), nullptr,
     "override a constant or a nametype of the script"},
    {"--param", nullptr, "NAME", LIST, AT(overrides.parameters), nullptr,
     "make a constant of the script symbolic"},
    {"--max-states", nullptr, "N", COUNT, AT(settings.max_states), nullptr,
     "give up beyond this many states"},
    {"--max-memory", nullptr, "SIZE", SIZE, AT(settings.max_memory), nullptr,
     "give up beyond this much memory, such as 500M or 2G"},
    {"--timeout", nullptr, "SECONDS", SECONDS, AT(settings.timeout), nullptr,
     "give up after this long"},
    {"--help", "-h", nullptr, FLAG, AT(help), nullptr,
     "show this help"},
    {"--version", nullptr, nullptr, FLAG, AT(version), nullptr,
     "show the version"},
};
/* clang-format on */

/* One option with its value, or an operand. */
struct argument {
  const struct option *option;
  const char *value;
};

struct scanner {
  char **next, **end;
  bool only_operands;
};

static bool applies_to(const struct option *option, const struct command *command) {
  if (!option->commands) return true;
  if (!command) return false;
  for (const char *at = option->commands; *at; at += strspn(at, " ")) {
    size_t length = strcspn(at, " ");
    if (length == strlen(command->name) && memcmp(at, command->name, length) == 0) return true;
    at += length;
  }
  return false;
}

/* An option has a line for each of its meanings, all with the same value and member. */
static bool takes_option(const struct command *command, const char *name) {
  for (const struct option *option = options; option < options + COUNT_OF(options); option++)
    if (strcmp(option->name, name) == 0 && applies_to(option, command)) return true;
  return false;
}

/* An expression such as -1 or -(2 + 3) is an operand. */
static bool looks_like_option(const char *word) {
  return word[0] == '-' && (word[1] == '-' || g_ascii_isalpha(word[1]));
}

/* Also reads a value that is joined to the name: --name=VALUE or -oVALUE. */
static bool find_option(const char *word, struct argument *out) {
  size_t length = word[1] == '-' ? strcspn(word, "=") : 2;
  for (const struct option *option = options; option < options + COUNT_OF(options); option++) {
    const char *name = word[1] == '-' ? option->name : option->short_name;
    if (!name || strlen(name) != length || memcmp(name, word, length) != 0) continue;
    *out = (struct argument){option, word[length] ? word + length + (word[1] == '-') : nullptr};
    return true;
  }
  return false;
}

enum scan_result { SCANNED, SCAN_ENDED, SCAN_FAILED };

static enum scan_result scan(struct scanner *scanner, struct argument *out) {
  if (scanner->next < scanner->end && !scanner->only_operands && !strcmp(*scanner->next, "--")) {
    scanner->only_operands = true;
    scanner->next++;
  }
  if (scanner->next >= scanner->end) return SCAN_ENDED;
  const char *word = *scanner->next++;
  *out = (struct argument){.value = word};
  if (scanner->only_operands || !looks_like_option(word)) return SCANNED;
  if (!find_option(word, out)) {
    console_error("unknown option '%s'; 'symcsp COMMAND --help' lists them", word);
    return SCAN_FAILED;
  }
  const struct option *option = out->option;
  if (option->value && !out->value && scanner->next < scanner->end) out->value = *scanner->next++;
  if (option->value ? out->value && *out->value : !out->value) return SCANNED;
  if (option->value)
    console_error("%s needs a value: %s %s", option->name, option->name, option->value);
  else
    console_error("%s takes no value", option->name);
  return SCAN_FAILED;
}

static void append(struct arena *arena, struct symcsp_list *list, size_t room, const char *item) {
  const char **items =
      list->count ? (const char **)list->items : arena_alloc(arena, room, sizeof item);
  items[list->count] = item;
  *list = (struct symcsp_list){items, list->count + 1};
}

bool read_count(const char *text, uint64_t most, uint64_t *out) {
  guint64 value = 0;
  if (!g_ascii_string_to_unsigned(text, 10, 1, most, &value, nullptr)) return false;
  *out = value;
  return true;
}

static bool read_amount(const char *text, double *out, char **unit) {
  *out = g_ascii_strtod(text, unit);
  return isfinite(*out) && *out > 0;
}

static bool read_size(const char *text, uint64_t *out) {
  static const char prefixes[] = "KMGT";
  double bytes;
  char *unit;
  if (!read_amount(text, &bytes, &unit)) return false;
  const char *prefix = *unit ? strchr(prefixes, g_ascii_toupper(*unit)) : nullptr;
  if (prefix) {
    bytes = ldexp(bytes, 10 * (int)(prefix - prefixes + 1));
    unit += unit[1] == 'i' ? 2 : 1;
  }
  if (bytes < 1 || bytes > (double)INT64_MAX) return false;
  *out = (uint64_t)bytes;
  return !*unit || g_ascii_strcasecmp(unit, "B") == 0;
}

/* Null, or what the value should have been. `room` is enough for any list. */
static const char *store(struct invocation *invocation, size_t room, struct argument argument) {
  void *place = (char *)invocation + argument.option->offset;
  const char *value = argument.value;
  char *unit;
  switch (argument.option->kind) {
  case FLAG: *(bool *)place = true; break;
  case TEXT: *(const char **)place = value; break;
  case LIST: append(invocation->arena, place, room, value); break;
  case COUNT: return read_count(value, UINT64_MAX, place) ? nullptr : "a whole number above 0";
  case THREADS:
    return read_count(value, MOST_THREADS, place) ? nullptr : "a whole number from 1 to 1024";
  case SIZE: return read_size(value, place) ? nullptr : "a size such as 500M or 2G";
  case SECONDS:
    return read_amount(value, place, &unit) && !*unit ? nullptr : "a number of seconds above 0";
  }
  return nullptr;
}

bool options_read(struct invocation *invocation, int count, char **words) {
  struct scanner scanner = {.next = words, .end = words + count};
  struct argument argument;
  enum scan_result result;
  while ((result = scan(&scanner, &argument)) == SCANNED) {
    if (!argument.option) {
      append(invocation->arena, &invocation->operands, (size_t)count, argument.value);
      continue;
    }
    const char *wanted = store(invocation, (size_t)count, argument);
    if (!wanted) continue;
    console_error("%s needs %s, found '%s'", argument.option->name, wanted, argument.value);
    return false;
  }
  return result == SCAN_ENDED;
}

bool options_suit(const struct command *command, int count, char **words) {
  struct scanner scanner = {.next = words, .end = words + count};
  struct argument argument;
  while (scan(&scanner, &argument) == SCANNED) {
    if (!argument.option || takes_option(command, argument.option->name)) continue;
    console_error("%s is not an option of '%s'; it is for: %s", argument.option->name,
                  command->name, argument.option->commands);
    return false;
  }
  return true;
}

void options_print(FILE *out, const struct command *command) {
  fputs("\nOptions:\n", out);
  for (const struct option *option = options; option < options + COUNT_OF(options); option++) {
    if (!applies_to(option, command)) continue;
    int width =
        fprintf(out, "  %s%s%s %s", option->short_name ? option->short_name : "",
                option->short_name ? ", " : "", option->name, option->value ? option->value : "");
    fprintf(out, "%*s%s\n", MAX(HELP_COLUMN - width, 1), "", option->help);
  }
}

const char *options_name(const struct command *command, size_t index) {
  for (const struct option *option = options; option < options + COUNT_OF(options); option++)
    if (applies_to(option, command) && index-- == 0) return option->name;
  return nullptr;
}

bool options_knows(const char *word) { return find_option(word, &(struct argument){}); }

bool options_takes_value(const char *word) {
  struct argument argument;
  return find_option(word, &argument) && argument.option->value;
}
