#include "syntax/token.h"

#include "base/budget.h"

#include <glib.h>
#include <limits.h>
#include <string.h>

#define AS_SPELLING(name, spelling) [TOKEN_##name] = (spelling),
static const char *const spellings[TOKEN_KIND_COUNT] = {SPELLED_TOKENS(AS_SPELLING)};
#define AS_LENGTH(name, spelling) [TOKEN_##name] = sizeof(spelling) - 1,
static const uint8_t lengths[TOKEN_KIND_COUNT] = {SPELLED_TOKENS(AS_LENGTH)};

static const struct {
  char letter;
  uint32_t meaning;
} escapes[] = {{'n', '\n'}, {'r', '\r'}, {'t', '\t'}, {'\\', '\\'}};

struct lexer {
  struct arena *arena;
  const struct source *source;
  uint32_t at, end;
  char line_end;
  /* The spelled kinds, chained by their first byte. */
  uint8_t first[UCHAR_MAX + 1], next[TOKEN_KIND_COUNT];
  struct tokens tokens;
};

const char *token_spelling(enum token_kind kind) { return spellings[kind]; }

uint32_t literal_decode(const char **at) {
  bool escaped = **at == '\\';
  if (escaped) ++*at;
  uint32_t character = g_utf8_get_char(*at);
  *at = g_utf8_next_char(*at);
  for (size_t i = 0; escaped && i < COUNT_OF(escapes); i++)
    if (character == (uint32_t)escapes[i].letter) return escapes[i].meaning;
  return character;
}

char literal_escape(uint32_t character, char quote) {
  for (size_t i = 0; i < COUNT_OF(escapes); i++)
    if (character == escapes[i].meaning) return escapes[i].letter;
  if (character == (uint32_t)quote) return quote;
  return '\0';
}

static char ahead(const struct lexer *lexer, uint32_t distance) {
  if (lexer->at + distance >= lexer->end) return '\0';
  return lexer->source->text[lexer->at + distance];
}

static bool looking_at(const struct lexer *lexer, const char *text) {
  for (uint32_t i = 0; text[i]; i++)
    if (ahead(lexer, i) != text[i]) return false;
  return true;
}

static bool at_line_end(const struct lexer *lexer) {
  return lexer->at >= lexer->end || ahead(lexer, 0) == lexer->line_end;
}

static bool is_name_part(char byte) { return g_ascii_isalnum(byte) || byte == '_' || byte == '\''; }

static void skip_character(struct lexer *lexer) {
  const char *text = lexer->source->text;
  lexer->at = (uint32_t)(g_utf8_next_char(text + lexer->at) - text);
}

static bool at_assertion_pragma(const struct lexer *lexer) {
  if (ahead(lexer, 2) != '#') return false;
  uint32_t word = 3;
  while (g_ascii_isspace(ahead(lexer, word))) word++;
  for (const char *letter = spellings[TOKEN_ASSERT]; *letter; letter++)
    if (ahead(lexer, word++) != *letter) return false;
  return !is_name_part(ahead(lexer, word));
}

/* False, without moving, if the comment is never closed. */
static bool skip_block_comment(struct lexer *lexer, struct token *next) {
  uint32_t start = lexer->at;
  bool is_pragma = at_assertion_pragma(lexer);
  size_t depth = 0;
  do {
    if (lexer->at >= lexer->end) {
      lexer->at = start;
      return false;
    }
    next->on_new_line |= at_line_end(lexer);
    bool opens = looking_at(lexer, "{-");
    bool closes = looking_at(lexer, "-}");
    depth = depth + opens - closes;
    lexer->at += opens || closes ? 2 : 1;
  } while (depth > 0);
  next->after_break = false;
  if (is_pragma)
    VEC_PUSH(lexer->arena, &lexer->tokens.pragmas, (struct span){lexer->source, start, lexer->at});
  return true;
}

static void skip_blanks(struct lexer *lexer, struct token *next) {
  while (lexer->at < lexer->end) {
    char byte = ahead(lexer, 0);
    if (g_ascii_isspace(byte) || byte == '\v') {
      if (byte == lexer->line_end) next->on_new_line = next->after_break = true;
      lexer->at++;
    } else if (looking_at(lexer, "--")) {
      while (!at_line_end(lexer)) lexer->at++;
    } else if (!looking_at(lexer, "{-") || !skip_block_comment(lexer, next)) {
      return;
    }
  }
}

static enum token_kind longest_spelled(const struct lexer *lexer) {
  uint8_t best = TOKEN_END;
  for (uint8_t kind = lexer->first[(uint8_t)ahead(lexer, 0)]; kind; kind = lexer->next[kind])
    if (lengths[kind] > lengths[best] && looking_at(lexer, spellings[kind])) best = kind;
  return (enum token_kind)best;
}

static enum token_kind scan_word(struct lexer *lexer) {
  enum token_kind keyword = longest_spelled(lexer);
  uint32_t start = lexer->at;
  while (is_name_part(ahead(lexer, 0))) lexer->at++;
  if (lexer->at - start == lengths[keyword]) return keyword;
  while (looking_at(lexer, "::") && g_ascii_isalpha(ahead(lexer, 2))) {
    lexer->at += 2;
    while (is_name_part(ahead(lexer, 0))) lexer->at++;
  }
  return TOKEN_NAME;
}

static void skip_literal_character(struct lexer *lexer) {
  if (ahead(lexer, 0) == '\\') lexer->at++;
  if (!at_line_end(lexer)) skip_character(lexer);
}

static enum token_kind scan_string(struct lexer *lexer) {
  lexer->at++;
  while (!at_line_end(lexer) && ahead(lexer, 0) != '"') skip_literal_character(lexer);
  if (at_line_end(lexer)) return TOKEN_UNCLOSED_STRING;
  lexer->at++;
  return TOKEN_STRING;
}

static enum token_kind scan_char(struct lexer *lexer) {
  lexer->at++;
  skip_literal_character(lexer);
  if (ahead(lexer, 0) != '\'') return TOKEN_MALFORMED_CHAR;
  lexer->at++;
  return TOKEN_CHAR;
}

static enum token_kind scan_symbol(struct lexer *lexer) {
  enum token_kind kind = longest_spelled(lexer);
  if (kind == TOKEN_END) {
    skip_character(lexer);
    return TOKEN_STRAY;
  }
  /* The longest match would leave nonsense after it in `(|~| ...`, `<1>==s` and `<a>=>b`. */
  char third = ahead(lexer, 2);
  if (kind == TOKEN_OPEN_MAP && (third == '~' || third == '|') && !looking_at(lexer, "(||)"))
    kind = TOKEN_OPEN_PAREN;
  if (kind == TOKEN_AT_LEAST && (third == '=' || third == '>')) kind = TOKEN_GREATER;
  lexer->at += lengths[kind];
  return kind;
}

static enum token_kind scan_token(struct lexer *lexer) {
  if (lexer->at >= lexer->end) return TOKEN_END;
  char byte = ahead(lexer, 0);
  if (g_ascii_isalpha(byte) || byte == '_') return scan_word(lexer);
  if (byte == '"') return scan_string(lexer);
  if (byte == '\'') return scan_char(lexer);
  if (g_ascii_isdigit(byte)) {
    while (g_ascii_isdigit(ahead(lexer, 0))) lexer->at++;
    return TOKEN_INTEGER;
  }
  if (!looking_at(lexer, "{-")) return scan_symbol(lexer);
  lexer->at = lexer->end;
  return TOKEN_UNCLOSED_COMMENT;
}

struct tokens tokenise(struct arena *arena, struct span text) {
  struct lexer lexer = {.arena = arena, .source = text.source, .at = text.start, .end = text.end};
  /* A lone carriage return ends a line only in a text that knows no other way. */
  bool has_line_feed =
      memchr(text.source->text + text.start, '\n', text.end - text.start) != nullptr;
  lexer.line_end = has_line_feed ? '\n' : '\r';
  for (unsigned kind = TOKEN_AND; kind < TOKEN_KIND_COUNT; kind++) {
    uint8_t *first = &lexer.first[(uint8_t)spellings[kind][0]];
    lexer.next[kind] = *first;
    *first = (uint8_t)kind;
  }
  for (;;) {
    budget_poll();
    struct token token = {};
    skip_blanks(&lexer, &token);
    token.start = lexer.at;
    token.kind = (uint8_t)scan_token(&lexer);
    token.end = lexer.at;
    VEC_PUSH(arena, &lexer.tokens.list, token);
    if (token.kind == TOKEN_END) return lexer.tokens;
  }
}
