/* Cutting a line of the prompt into options and operands, with no need for a shell's quotes. */
#include "base/text.h"
#include "cli/prompt.h"

#include <glib.h>
#include <string.h>

static const char *skip_spaces(const char *at) {
  while (g_ascii_isspace(*at)) at++;
  return at;
}

/* The quote that closes the one at `start`, or else `start`. */
static const char *closing_quote(const char *start) {
  const char *at = start + 1;
  while (*at && *at != *start) at += *start == '"' && *at == '\\' && at[1] ? 2 : 1;
  return *at ? at : start;
}

/* Square brackets do not count, since `[T=` and `[>` are never closed. */
static const char *word_end(const char *start) {
  const char *at = start;
  for (size_t depth = 0; *at && (depth > 0 || !g_ascii_isspace(*at)); at++) {
    bool is_prime = at > start && (g_ascii_isalnum(at[-1]) || at[-1] == '_' || at[-1] == '\'');
    if (*at == '"' || (*at == '\'' && !is_prime))
      at = closing_quote(at);
    else if (*at == '(' || *at == '{')
      depth++;
    else if ((*at == ')' || *at == '}') && depth > 0)
      depth--;
  }
  return at;
}

static char *between(struct arena *arena, const char *start, const char *end) {
  return g_strstrip(arena_format(arena, "%.*s", (int)(end - start), start));
}

const char *line_unquote(struct arena *arena, const char *word) {
  bool starts_quote = *word == '"' || *word == '\'';
  const char *close = starts_quote ? closing_quote(word) : word;
  if (close > word && !close[1]) return between(arena, word + 1, close);
  if (g_str_has_prefix(word, "~/")) return arena_format(arena, "%s%s", g_get_home_dir(), word + 1);
  return word;
}

string_vec line_words(struct arena *arena, const char *text, size_t most) {
  string_vec words = {};
  for (text = skip_spaces(text); *text;) {
    const char *end = words.count + 1 >= most ? text + strlen(text) : word_end(text);
    VEC_PUSH(arena, &words, between(arena, text, end));
    text = skip_spaces(end);
  }
  return words;
}

static bool ends_line(const char *at) {
  return !*at || (at[0] == '-' && at[1] == '-' && !g_ascii_isalpha(at[2]));
}

static bool starts_option(const char *at) {
  if (at[0] != '-') return false;
  return at[1] == '-' || (at[1] && word_end(at) == at + 2 && options_knows(at));
}

static const char *next_option(const char *at) {
  while (*at && !starts_option(at)) at = skip_spaces(word_end(at));
  return at;
}

static const char *read_option(struct arena *arena, const char *at, bool value_is_one_word,
                               string_vec *out) {
  const char *end = at + strcspn(at, "= \t\r\n");
  const char *name = between(arena, at, end);
  if (!options_takes_value(name)) {
    VEC_PUSH(arena, out, between(arena, at, word_end(at)));
    return word_end(at);
  }
  at = skip_spaces(end + (*end == '='));
  end = value_is_one_word ? word_end(at) : next_option(at);
  VEC_PUSH(arena, out, name);
  VEC_PUSH(arena, out, line_unquote(arena, between(arena, at, end)));
  return end;
}

struct line line_read(struct arena *arena, const char *text, bool needs_operand) {
  struct line line = {};
  struct text operands = {.arena = arena};
  for (text = skip_spaces(text); !ends_line(text); text = skip_spaces(text)) {
    if (starts_option(text)) {
      text = read_option(arena, text, needs_operand && !operands.length, &line.options);
      continue;
    }
    const char *end = next_option(text);
    text_format(&operands, "%s%s", operands.length ? " " : "", between(arena, text, end));
    text = end;
  }
  line.operands = text_string(&operands);
  return line;
}
