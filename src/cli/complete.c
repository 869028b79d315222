/* What Tab offers: commands, options, files, and the script's names. */
#include "cli/prompt.h"

#include <glib.h>
#include <readline/readline.h>
#include <string.h>

/* Readline's callbacks take no data. */
static struct {
  struct prompt *prompt;
  string_vec words;
  size_t next;
} offer;

static void add(const char *word) { VEC_PUSH(offer.prompt->arena, &offer.words, word); }

static char *next_match(const char *typed, int is_later) {
  if (!is_later) offer.next = 0;
  while (offer.next < offer.words.count) {
    const char *word = offer.words.items[offer.next++];
    if (g_str_has_prefix(word, typed)) return strdup(word);
  }
  return nullptr;
}

static void add_commands(const char *mark) {
  struct arena *arena = offer.prompt->arena;
  for (size_t i = 0; verb_at(i); i++) add(arena_format(arena, "%s%s", mark, verb_at(i)->name));
  for (size_t i = 0; command_at(i); i++)
    add(arena_format(arena, "%s%s", mark, command_at(i)->name));
}

static void add_names(const char *prefix) {
  struct symcsp *session = offer.prompt->session;
  if (symcsp_names(session, prefix) != SYMCSP_OK) return;
  string_vec names = line_words(offer.prompt->arena, symcsp_output(session, nullptr), SIZE_MAX);
  VEC_EACH (name, &names) add(*name);
}

/* The name at the end of `word` is completed, and what stands before it is kept. */
static void add_expressions(const char *word) {
  const char *name = word + strlen(word);
  while (name > word) {
    if (name - word >= 2 && name[-1] == ':' && name[-2] == ':')
      name -= 2;
    else if (g_ascii_isalnum(name[-1]) || name[-1] == '_' || name[-1] == '\'')
      name--;
    else
      break;
  }
  add_names(name);
  VEC_EACH (each, &offer.words)
    *each = arena_format(offer.prompt->arena, "%.*s%s", (int)(name - word), word, *each);
  rl_completion_suppress_append = 1;
}

static bool wants_file(const char *before, const char *word, const struct command *command) {
  if (g_str_has_suffix(before, " -o") || g_str_has_suffix(before, " --output") ||
      g_str_has_suffix(before, " --draw"))
    return true;
  const char *operands = command ? invoke_operands(command) : "";
  if (g_str_has_prefix(operands + (*operands == '['), "FILE")) return true;
  return strstr(operands, "FILE") && strchr(word, '/');
}

static char **complete(const char *word, int start, int) {
  const char *before = g_strstrip(arena_format(offer.prompt->arena, "%.*s", start, rl_line_buffer));
  const struct command *command = *before == ':' ? verb_options(before + 1) : nullptr;
  offer.words = (string_vec){};
  if (!*before && *word == ':') {
    add_commands(":");
  } else if (strcmp(before, ":help") == 0) {
    add_commands("");
  } else if (command && *word == '-') {
    for (size_t i = 0; options_name(command, i); i++) add(options_name(command, i));
  } else if (wants_file(before, word, command)) {
    return nullptr; /* readline lists the files */
  } else {
    add_expressions(word);
  }
  rl_attempted_completion_over = 1;
  return rl_completion_matches(word, next_match);
}

void complete_for(struct prompt *prompt) {
  offer.prompt = prompt;
  rl_attempted_completion_function = complete;
  rl_completer_word_break_characters = " \t\n\"(){}[]<>,|=&;?!";
}
