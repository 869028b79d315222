/* The table of the commands that only the prompt has, and finding a command by its name. */
#include "base/text.h"
#include "cli/prompt.h"

#include <glib.h>
#include <string.h>

enum { SUMMARY_COLUMN = 33 };

static const struct command load_options = {.name = "load", .operands = "FILE FILE"};
static const struct command reload_options = {.name = "reload", .operands = "FILE"};
static const struct command limit_options = {.name = "options", .operands = "FILE"};
static const struct command run_options = {.name = "check", .operands = "FILE N"};

enum symcsp_status prompt_show(const struct prompt *prompt, const struct symcsp *session,
                               enum symcsp_status status) {
  return console_report(session, symcsp_worst(status, output_show(prompt->arena, session)));
}

static enum symcsp_status load(struct prompt *prompt, const char *text) {
  struct invocation invocation;
  if (!invoke_read(prompt, &load_options, text, &invocation, &text)) return SYMCSP_BAD_INPUT;
  if (!*text) return console_error("usage: :load FILE [OPTION]...");
  return loaded_read(prompt, line_unquote(prompt->arena, text), &invocation.overrides);
}

static enum symcsp_status reload(struct prompt *prompt, const char *text) {
  struct invocation invocation;
  if (!invoke_read(prompt, &reload_options, text, &invocation, &text)) return SYMCSP_BAD_INPUT;
  if (*text) return console_error("usage: :reload [OPTION]...");
  const struct symcsp_overrides *own = &invocation.overrides;
  bool has_own = own->values.count + own->parameters.count > 0;
  return loaded_read(prompt, prompt->loaded.path, has_own ? own : &prompt->loaded.overrides);
}

static enum symcsp_status show_type(struct prompt *prompt, const char *text) {
  return prompt_show(prompt, prompt->session, symcsp_type(prompt->session, text));
}

static enum symcsp_status list_processes(struct prompt *prompt, const char *text) {
  return prompt_show(prompt, prompt->session, symcsp_processes(prompt->session, text));
}

static enum symcsp_status open_stepper(struct symcsp *session, struct invocation *invocation) {
  invocation->view.process = invocation->operands.items[1];
  return symcsp_explore(session, &invocation->view);
}

static enum symcsp_status run_stepper(struct symcsp *session, struct invocation *invocation) {
  return output_load_and_request(session, invocation, open_stepper);
}

const struct command explore_command = {.name = "explore",
                                        .operands = "FILE PROCESS",
                                        .least_operands = 2,
                                        .most_operands = 2,
                                        .run = run_stepper};

static enum symcsp_status run_command(struct prompt *prompt, const struct command *command,
                                      const char *text) {
  struct invocation invocation;
  if (!invoke_read(prompt, command, text, &invocation, &text)) return SYMCSP_BAD_INPUT;
  return invoke_run(prompt, &invocation, text);
}

static enum symcsp_status explore(struct prompt *prompt, const char *text) {
  return run_command(prompt, &explore_command, text);
}

static enum symcsp_status list_assertions(struct prompt *prompt, const char *) {
  return prompt_show(prompt, prompt->session, symcsp_assertions(prompt->session));
}

static enum symcsp_status run_assertion(struct prompt *prompt, const char *text) {
  struct invocation invocation;
  if (!invoke_read(prompt, &run_options, text, &invocation, &text)) return SYMCSP_BAD_INPUT;
  uint64_t number = 0;
  if (*text && !read_count(text, SIZE_MAX, &number))
    return console_error("expected a number that :assertions lists, found '%s'", text);
  invocation.command = &check_command;
  invocation.check.number = number;
  return invoke_run(prompt, &invocation, "");
}

static enum symcsp_status debug(struct prompt *prompt, const char *text) {
  enum symcsp_status verdict = *text ? run_assertion(prompt, text) : SYMCSP_OK;
  if (*text && verdict != SYMCSP_REFUTED) return verdict;
  enum symcsp_status status = prompt_show(prompt, prompt->checked, symcsp_debug(prompt->checked));
  if (symcsp_is_exploring(prompt->checked)) loaded_explore_in(prompt, prompt->checked);
  return symcsp_worst(verdict, status);
}

static enum symcsp_status draw_structure(struct prompt *prompt, const char *text) {
  return run_command(prompt, &structure_command, text);
}

static void print_limit(const char *option, double value, const char *unit) {
  if (value > 0)
    printf("  %-14s%.15g%s\n", option, value, unit);
  else
    printf("  %-14sdefault\n", option);
}

static enum symcsp_status set_limits(struct prompt *prompt, const char *text) {
  struct invocation invocation;
  if (!invoke_read(prompt, &limit_options, text, &invocation, &text)) return SYMCSP_BAD_INPUT;
  if (invocation.overrides.values.count + invocation.overrides.parameters.count > 0)
    return console_error("--set and --param go with :reload, or with a single command");
  struct symcsp_settings *settings = &invocation.settings;
  if (strcmp(text, "default") == 0)
    *settings =
        (struct symcsp_settings){.colour = settings->colour, .progress = settings->progress};
  else if (*text)
    return console_error("usage: :options [OPTION]..., or :options default");
  prompt->settings = *settings;
  symcsp_configure(prompt->session, settings);
  symcsp_configure(prompt->checked, settings);
  symcsp_configure(prompt->explored, settings);
  print_limit("--max-states", (double)settings->max_states, "");
  print_limit("--max-memory", (double)settings->max_memory / (1 << 20), "M");
  print_limit("--timeout", settings->timeout, "");
  return console_flush();
}

static enum symcsp_status show_version(struct prompt *, const char *) {
  printf("symcsp %s\n", symcsp_version());
  return console_flush();
}

static enum symcsp_status quit(struct prompt *prompt, const char *) {
  prompt->has_quit = true;
  return SYMCSP_OK;
}

static enum symcsp_status help(struct prompt *prompt, const char *text);

/* Where several begin with what was typed, the first is meant. */
static const struct verb verbs[] = {
    {"load", "FILE", "read a script", load, .options = &load_options},
    {"reload", "", "read it again", reload, .options = &reload_options},
    {"type", "EXPRESSION", "show the type of an expression", .run = show_type},
    {"processes", "[PREFIX]", "list the script's processes", .run = list_processes},
    {"assertions", "", "list the assertions, by number", .run = list_assertions},
    {"run", "[N]", "check them all, or one", run_assertion, .options = &run_options},
    {"debug", "[N]", "step through the last counterexample, or that of N", debug,
     .options = &run_options},
    {"explore", "PROCESS", "step through a process", explore, .options = &explore_command},
    {"probe", "PROCESS", "the same, by FDR's name", explore, .options = &explore_command},
    {"communication_graph", "PROCESS", ":structure, by FDR's name", draw_structure,
     .options = &structure_command, .is_alias = true},
    {"options", "[default]", "show or set the limits of later commands", set_limits,
     .options = &limit_options},
    {"help", "[COMMAND]", "list the commands, or the options of one", .run = help},
    {"version", "", "show the version", .run = show_version},
    {"quit", "", "leave, as Ctrl-D does", .run = quit},

    {"moves", "", "list all the moves", .action = SYMCSP_MOVES},
    {"state", "", "show every component, and the path condition", .action = SYMCSP_STATE},
    {"trace", "", "list the steps so far", .action = SYMCSP_TRACE},
    {"back", "[N]", "undo a step, or N", .action = SYMCSP_BACK},
    {"forward", "[N]", "take them again", .action = SYMCSP_FORWARD},
    {"goto", "N", "go to a step of the trace; 0 is the start", .action = SYMCSP_GOTO},
    {"skip", "", "take internal steps until there are none", .action = SYMCSP_SKIP},
    {"why", "EVENT", "say which component refuses an event", .action = SYMCSP_WHY},
    {"walk", "[N]", "take 10 random steps, or N", .action = SYMCSP_WALK},
    {"after", "TRACE", "jump to where these events lead from the start", .action = SYMCSP_AFTER},
    {"assume", "CONDITION", "restrict the parameters and open inputs", .action = SYMCSP_ASSUME},
    {"done", "", "stop exploring", .action = SYMCSP_DONE},
};

const struct verb *verb_at(size_t index) {
  return index < COUNT_OF(verbs) ? &verbs[index] : nullptr;
}

/* One of the two, or neither. */
struct found {
  const struct verb *verb;
  const struct command *command;
};

static size_t name_length(const char *text) {
  size_t length = 0;
  while (g_ascii_isalpha(text[length]) || text[length] == '_') length++;
  return length;
}

static bool is_meant(const char *name, const char *text, bool whole) {
  size_t length = name_length(text);
  return length > 0 && strncmp(name, text, length) == 0 && (!whole || !name[length]);
}

static struct found find_among(const char *text, bool whole, bool stepping) {
  for (size_t i = 0; verb_at(i); i++)
    if (stepping == !verbs[i].run && is_meant(verbs[i].name, text, whole || verbs[i].is_alias))
      return (struct found){.verb = &verbs[i]};
  for (size_t i = 0; !stepping && command_at(i); i++)
    if (is_meant(command_at(i)->name, text, whole)) return (struct found){.command = command_at(i)};
  return (struct found){};
}

/* A whole name wins. Among abbreviations, those of the stepper come first while it is open. */
static struct found find(const char *text, bool is_exploring) {
  struct found found = {};
  for (int pass = 0; pass < 4 && !found.verb && !found.command; pass++)
    found = find_among(text, pass < 2, is_exploring == (pass % 2 == 0));
  return found;
}

const struct command *verb_options(const char *text) {
  struct found found = find(text, false);
  return found.verb ? found.verb->options : found.command;
}

static enum symcsp_status refuse_name(const char *text) {
  return console_error("unknown command ':%.*s'; :help lists them", (int)strcspn(text, " \t"),
                       text);
}

static void print_entry(struct found found) {
  const struct verb *verb = found.verb;
  int width = printf("  :%-10s %s", verb ? verb->name : found.command->name,
                     verb ? verb->operands : invoke_operands(found.command));
  printf("%*s%s\n", MAX(SUMMARY_COLUMN - width, 1), "",
         verb ? verb->summary : found.command->summary);
}

static void print_overview(void) {
  puts("Type an expression to see its value, or a definition or an assertion to add it.\n"
       "Lines between :{ and :} count as one. A command's name may be shortened.\n");
  for (size_t i = 0; command_at(i); i++) print_entry((struct found){.command = command_at(i)});
  for (size_t i = 0; verb_at(i); i++)
    if (verbs[i].run) print_entry((struct found){.verb = &verbs[i]});
  puts("\nWhile exploring, type a move's number, perhaps with values (2 x=5), or an event.\n");
  for (size_t i = 0; verb_at(i); i++)
    if (!verbs[i].run) print_entry((struct found){.verb = &verbs[i]});
}

static enum symcsp_status help(struct prompt *, const char *text) {
  text += *text == ':';
  struct found found = find(text, false);
  if (!*text)
    print_overview();
  else if (found.verb || found.command)
    print_entry(found);
  else
    return refuse_name(text);
  if (verb_options(text)) options_print(stdout, verb_options(text));
  return console_flush();
}

enum symcsp_status verb_dispatch(struct prompt *prompt, const char *text) {
  if (*text == '?') return help(prompt, text + 1 + strspn(text + 1, " \t"));
  struct found found = find(text, symcsp_is_exploring(prompt->explored));
  const char *rest = text + name_length(text);
  rest += strspn(rest, " \t");
  if (strcmp(rest, "--help") == 0 || strcmp(rest, "-h") == 0) return help(prompt, text);
  if (found.command) return run_command(prompt, found.command, rest);
  const struct verb *verb = found.verb;
  if (!verb) return refuse_name(text);
  bool is_missing = !*rest && g_ascii_isupper(*verb->operands);
  if (is_missing || (*rest && !*verb->operands && !verb->options))
    return console_error("usage: :%s %s", verb->name, verb->operands);
  if (verb->run) return verb->run(prompt, rest);
  return prompt_show(prompt, prompt->explored, symcsp_step(prompt->explored, verb->action, rest));
}
