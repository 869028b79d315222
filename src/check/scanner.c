#include "check/scanner.h"

#include "base/budget.h"

#include <glib.h>
#include <string.h>

enum { MOST_NESTING = 1000 };

static const char *next_text(const struct scanner *scanner) {
  return scanner->rest.source->text + scanner->rest.start;
}

char scanner_peek(const struct scanner *scanner) {
  if (scanner->rest.start == scanner->rest.end) return 0;
  return *next_text(scanner);
}

void scanner_skip(struct scanner *scanner, uint32_t bytes) {
  budget_poll();
  scanner->rest.start += bytes;
  while (g_ascii_isspace(scanner_peek(scanner))) scanner->rest.start++;
}

struct scanner scanner_new(struct arena *arena, struct span string,
                           const struct name_reader *reader) {
  struct scanner scanner = {.arena = arena, .rest = string, .reader = reader};
  scanner.rest.end--;
  scanner_skip(&scanner, 1);
  return scanner;
}

struct span scanner_word(const struct scanner *scanner) {
  const char *start = next_text(scanner);
  const char *end = start;
  while (g_ascii_isalnum(*end) || *end == '_') end++;
  if (end == start) end = g_utf8_next_char(start);
  struct span word = scanner->rest;
  word.end = word.start + (uint32_t)(end - start);
  return word;
}

bool scanner_accept(struct scanner *scanner, const char *token) {
  uint32_t length = (uint32_t)strlen(token);
  if (strncmp(next_text(scanner), token, length) != 0) return false;
  if (g_ascii_isalpha(*token) && scanner_word(scanner).end != scanner->rest.start + length)
    return false;
  scanner_skip(scanner, length);
  return true;
}

[[noreturn]] void scanner_expected(const struct scanner *scanner, const char *what) {
  struct span word = scanner_word(scanner);
  if (scanner->rest.start == scanner->rest.end)
    fail(FAILURE_INPUT, word, "expected %s, found the end of the string", what);
  fail(FAILURE_INPUT, word, "expected %s, found '%.40s'", what, span_text(scanner->arena, word));
}

/* The place of the closing bracket. A character literal may hold one. */
static uint32_t closing_bracket(const struct scanner *scanner, struct span open) {
  const char *text = scanner->rest.source->text;
  for (uint32_t at = scanner->rest.start; at < scanner->rest.end && text[at] != '['; at++) {
    if (text[at] == ']') return at;
    if (text[at] == '\'' && !g_ascii_isalnum(text[at - 1]) && at + 2 < scanner->rest.end &&
        text[at + 2] == '\'')
      at += 2;
  }
  fail(FAILURE_INPUT, open, "this '[' is not closed");
}

struct name_range scanner_names(struct scanner *scanner, struct span open) {
  struct span list = scanner->rest;
  list.end = closing_bracket(scanner, open);
  uint32_t first = (uint32_t)scanner->names.count;
  scanner->reader->read(scanner->reader->data, list, scanner->arena, &scanner->names);
  if (scanner->names.count == first) scanner_expected(scanner, "an event");
  scanner_skip(scanner, list.end + 1 - list.start);
  return (struct name_range){first, (uint32_t)scanner->names.count - first};
}

void scanner_enter(struct scanner *scanner) {
  budget_descend(scanner_word(scanner));
  if (++scanner->depth > MOST_NESTING)
    fail(FAILURE_INPUT, scanner_word(scanner), "this is nested more than %d deep", MOST_NESTING);
}

void scanner_leave(struct scanner *scanner) { scanner->depth--; }
