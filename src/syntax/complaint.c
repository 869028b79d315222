/* The wording of syntax errors, with hints for the usual traps. */
#include "syntax/parser.h"

#include <glib.h>
#include <string.h>
#include <uniname.h>

enum { MOST_QUOTED_BYTES = 40, REPLACEMENT_CHARACTER = 0xfffd };

static const char *plain_lookalike(gunichar character) {
  enum { MINUS_SIGN = 0x2212, PRIME = 0x2032, RIGHT_ARROW = 0x2192 };
  if (character == MINUS_SIGN) return "'-'";
  if (character == PRIME) return "a plain quote";
  if (character == RIGHT_ARROW) return "'->'";
  switch (g_unichar_type(character)) {
  case G_UNICODE_SPACE_SEPARATOR: return "a plain space";
  case G_UNICODE_DASH_PUNCTUATION: return "'-', or '--' for a comment";
  case G_UNICODE_INITIAL_PUNCTUATION:
  case G_UNICODE_FINAL_PUNCTUATION: return "a plain quote";
  default: return nullptr;
  }
}

[[noreturn]] static void refuse_character(struct span span) {
  gunichar character = g_utf8_get_char(span.source->text + span.start);
  if (character == REPLACEMENT_CHARACTER)
    fail(FAILURE_INPUT, span, "unexpected byte that is not UTF-8 text, outside a comment");
  char buffer[UNINAME_MAX];
  const char *name = unicode_character_name(character, buffer);
  const char *plain = plain_lookalike(character);
  fail(FAILURE_INPUT, span, "unexpected character U+%04X%s%s%s%s", character, name ? " " : "",
       name ? name : "", plain ? "; write " : "", plain ? plain : "");
}

[[noreturn]] static void refuse_comment(struct span span) {
  span.end = span.start + 2;
  bool meant_a_set = g_ascii_isalnum(span.source->text[span.end]);
  fail(FAILURE_INPUT, span, "this comment is never closed%s",
       meant_a_set ? "; '{-' always opens a comment, so write a set as '{ -1}'" : "");
}

static void refuse_if_malformed(const struct parser *parser) {
  struct span span = token_span(parser, parser->token);
  switch (parser->token->kind) {
  case TOKEN_STRAY: refuse_character(span);
  case TOKEN_UNCLOSED_COMMENT: refuse_comment(span);
  case TOKEN_UNCLOSED_STRING: fail(FAILURE_INPUT, span, "this string is not closed on its line");
  case TOKEN_MALFORMED_CHAR:
    fail(FAILURE_INPUT, span, "expected one character between single quotes, as in 'a'");
  default: break;
  }
}

static const char *describe(const struct parser *parser, const struct token *token) {
  if (token->kind == TOKEN_END) return "the end of the text";
  const char *start = parser->source->text + token->start;
  const char *end = parser->source->text + token->end;
  bool too_long = end - start > MOST_QUOTED_BYTES;
  if (too_long) end = g_utf8_prev_char(start + MOST_QUOTED_BYTES);
  bool is_keyword = token->kind != TOKEN_NAME && g_ascii_isalpha(*start);
  return arena_format(parser->reading->scratch, "%s'%.*s%s'", is_keyword ? "the keyword " : "",
                      (int)(end - start), start, too_long ? "..." : "");
}

/* Whether this line has more `>` than `<` by its end, as when one was meant to compare. */
static bool has_spare_greater(const struct parser *parser) {
  const struct token *token = parser->token;
  while (token > parser->tokens.list.items && !token->on_new_line) token--;
  size_t opened = 0;
  size_t closed = 0;
  for (const struct token *first = token; token->kind != TOKEN_END; token++) {
    if (token > first && token->on_new_line) break;
    opened += token->kind == TOKEN_LESS;
    closed += token->kind == TOKEN_GREATER;
  }
  return opened > 0 && closed > opened;
}

static const char *hint(const struct parser *parser, const char *expected) {
  const struct token *token = parser->token;
  if (token->kind == TOKEN_DRAWN_FROM && token[1].start == token->end)
    return "'<-' is one symbol; put a space before a minus sign, as in 'x < -1' and '< -1>'";
  if (token->kind == TOKEN_DEFINE && parser->enclosure.opener)
    return "'=' makes a definition; '==' compares";
  if (has_spare_greater(parser))
    return "the first '>' closes a sequence; put a comparison inside one in parentheses";
  if (token->kind == TOKEN_DOT && strcmp(expected, "'->'") == 0)
    return "after '?x:S', start the next field with '!' or '?'";
  if (token->kind == TOKEN_ALPHABETISED)
    return "parallel composition is written 'P [| A |] Q', 'P [A || B] Q' or 'P ||| Q'";
  return nullptr;
}

void parser_expected(struct parser *parser, const char *what) {
  refuse_if_malformed(parser);
  const struct token *token = parser->token;
  const struct token *previous = token > parser->tokens.list.items ? token - 1 : nullptr;
  struct failure *failure = ARENA_NEW(parser->reading->scratch, struct failure);
  failure->kind = FAILURE_INPUT;
  failure->cause.span = token_span(parser, token);
  /* What is missing belongs at the end of the text, not below its last comment. */
  if (token->kind == TOKEN_END && previous)
    failure->cause.span.start = failure->cause.span.end = previous->end;
  (void)g_snprintf(failure->cause.message, sizeof failure->cause.message, "expected %s, found %s",
                   what, describe(parser, token));
  const char *advice = hint(parser, what);
  if (advice) failure_add_note(failure, (struct span){}, "%s", advice);
  const struct token *opener = parser->enclosure.opener;
  if (opener)
    failure_add_note(failure, token_span(parser, opener), "%s is still open here",
                     describe(parser, opener));
  failure_raise(failure);
}

void parser_tolerate(struct parser *parser, const struct token *token, const char *what) {
  struct reading *reading = parser->reading;
  if (!map_add(&reading->warned, what)) return;
  diag_warning(reading->diag, token_span(parser, token), "FDR would refuse %s", what);
}

bool reading_attempt(struct reading *reading, void (*work)(void *), void *data) {
  struct failure failure;
  if (failure_catch(work, data, &failure)) return true;
  if (failure.kind != FAILURE_INPUT) failure_raise(&failure);
  /* After the last error, the blocks around it unwind in silence. */
  if (reading->error_count >= MOST_ERRORS) return false;
  failure_report(&failure, reading->diag);
  if (++reading->error_count == MOST_ERRORS)
    diag_note(reading->diag, (struct span){}, "stopping after %d errors", MOST_ERRORS);
  if (reading->gave_up) reading->error_count = MOST_ERRORS;
  return false;
}
