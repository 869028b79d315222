/* Running a command of the command line on the script that the prompt has loaded. */
#include "cli/prompt.h"

#include <glib.h>
#include <string.h>

static bool takes_many_files(const struct command *command) {
  return g_str_has_prefix(command->operands, "FILE...");
}

const char *invoke_operands(const struct command *command) {
  if (takes_many_files(command)) return "[FILE]...";
  if (command == &compare_command) return "P [FILE2] Q";
  if (!g_str_has_prefix(command->operands, "FILE")) return command->operands;
  const char *rest = command->operands + strlen("FILE");
  return rest + strspn(rest, " ");
}

bool invoke_read(struct prompt *prompt, const struct command *command, const char *text,
                 struct invocation *invocation, const char **operands) {
  struct line line = line_read(prompt->arena, text, *invoke_operands(command) != '\0');
  *invocation =
      (struct invocation){.arena = prompt->arena, .command = command, .settings = prompt->settings};
  *operands = line.operands;
  int count = (int)line.options.count;
  char **words = (char **)line.options.items;
  if (count == 0) return true;
  if (!options_read(invocation, count, words) || !options_suit(command, count, words)) return false;
  if (invocation->help || invocation->version) console_error("use :help or :version here");
  return !invocation->help && !invocation->version;
}

static bool set_operands(struct prompt *prompt, struct invocation *invocation, const char *text) {
  const struct command *command = invocation->command;
  struct arena *arena = prompt->arena;
  bool is_many = takes_many_files(command);
  string_vec typed = line_words(arena, text, command->most_operands - !is_many);
  string_vec all = {};
  const char *loaded = symcsp_file(prompt->session, 0);
  if (!is_many || typed.count == 0)
    VEC_PUSH(arena, &all, is_many && prompt->loaded.path ? prompt->loaded.path : loaded);
  bool keeps_quotes = g_str_has_suffix(command->operands, "EXPRESSION");
  VEC_EACH (word, &typed) {
    if (command == &compare_command && typed.count == 2 && word > typed.items)
      VEC_PUSH(arena, &all, loaded);
    VEC_PUSH(arena, &all, keeps_quotes ? *word : line_unquote(arena, *word));
  }
  invocation->operands = (struct symcsp_list){all.items, all.count};
  if (all.count >= command->least_operands && all.count <= command->most_operands) return true;
  console_error("usage: :%s %s [OPTION]...", command->name, invoke_operands(command));
  return false;
}

static size_t name_length(const char *override) { return strcspn(override, "= "); }

static bool is_overridden_in(struct symcsp_list list, const char *override) {
  size_t length = name_length(override);
  for (size_t i = 0; i < list.count; i++)
    if (name_length(list.items[i]) == length && memcmp(list.items[i], override, length) == 0)
      return true;
  return false;
}

/* `own`, and those of `former` that the line does not override again. */
static struct symcsp_list merged(struct arena *arena, struct symcsp_list own,
                                 struct symcsp_list former, const struct symcsp_overrides *line) {
  string_vec all = {};
  for (size_t i = 0; i < former.count; i++)
    if (!is_overridden_in(line->values, former.items[i]) &&
        !is_overridden_in(line->parameters, former.items[i]))
      VEC_PUSH(arena, &all, former.items[i]);
  for (size_t i = 0; i < own.count; i++) VEC_PUSH(arena, &all, own.items[i]);
  return (struct symcsp_list){all.items, all.count};
}

/* A command that reads files afresh gets a session of its own, so the loaded script stays. */
static struct symcsp *session_for(struct prompt *prompt, struct invocation *invocation) {
  struct symcsp_overrides own = invocation->overrides;
  bool is_many = takes_many_files(invocation->command);
  invocation->is_loaded = !is_many && own.values.count + own.parameters.count == 0;
  if (invocation->is_loaded) return prompt->session;
  if (!is_many) {
    const struct symcsp_overrides *former = &prompt->loaded.overrides;
    invocation->overrides.values = merged(prompt->arena, own.values, former->values, &own);
    invocation->overrides.parameters =
        merged(prompt->arena, own.parameters, former->parameters, &own);
    invocation->typed_in = prompt->session;
  }
  return symcsp_new(nullptr);
}

enum symcsp_status invoke_run(struct prompt *prompt, struct invocation *invocation,
                              const char *operands) {
  if (!set_operands(prompt, invocation, operands)) return SYMCSP_BAD_INPUT;
  struct symcsp *session = session_for(prompt, invocation);
  symcsp_configure(session, &invocation->settings);
  enum symcsp_status status = invocation->command->run(session, invocation);
  symcsp_configure(session, &prompt->settings);
  bool refutes = invocation->command == &check_command || invocation->command == &compare_command;
  if (refutes ? status == SYMCSP_REFUTED
              : invocation->command == &bound_command && status == SYMCSP_OK)
    loaded_assign(prompt, &prompt->checked, session);
  if (invocation->command == &explore_command && status == SYMCSP_OK)
    loaded_explore_in(prompt, session);
  loaded_release(prompt, session);
  return status;
}
