/* What the files of the prompt share. */
#ifndef SYMCSP_CLI_PROMPT_H
#define SYMCSP_CLI_PROMPT_H

#include "base/vec.h"
#include "cli/cli.h"

#include <sys/stat.h>

/* The script that the user asked for, whether or not it could be read. */
struct loaded {
  struct arena *arena;
  const char *path; /* null for none */
  struct symcsp_overrides overrides;
  VEC(struct watched_file {
    const char *path;
    struct stat seen;
  }) files;
  bool change_is_noted;
};

struct prompt {
  const struct invocation *start; /* the command line */
  struct arena *arena;            /* cleared after each line */
  struct symcsp_settings settings;
  struct symcsp *session;
  /* Each is `session`, or else one that a command with --set or --param needed. */
  struct symcsp *checked;  /* has the last counterexample */
  struct symcsp *explored; /* has the stepper */
  struct loaded loaded;
  enum symcsp_status input_status; /* why the input ended */
  bool is_interactive, has_quit;
};

/* line.c: the text after a command's name. An option's value runs up to the next option, or is one
 * word if no operand has been seen. */

struct line {
  string_vec options; /* with their values, as on a command line */
  const char *operands;
};

struct line line_read(struct arena *arena, const char *text, bool needs_operand);
/* Splits at spaces outside brackets and quotes. The last of `most` words takes all that is left. */
string_vec line_words(struct arena *arena, const char *text, size_t most);
/* Without the quotes around it, and with a leading ~ expanded. */
const char *line_unquote(struct arena *arena, const char *word);

/* loaded.c */

/* A null path gives an empty script. After errors the former script stays. */
enum symcsp_status loaded_read(struct prompt *prompt, const char *path,
                               const struct symcsp_overrides *overrides);
bool loaded_has_changed(const struct loaded *loaded);
/* Frees the session, unless the prompt still needs it. */
void loaded_release(struct prompt *prompt, struct symcsp *session);
/* `role` is `&prompt->checked` or `&prompt->explored`. */
void loaded_assign(struct prompt *prompt, struct symcsp **role, struct symcsp *session);
/* Makes it `prompt->explored`, and closes any other stepper. */
void loaded_explore_in(struct prompt *prompt, struct symcsp *session);
void loaded_drop_others(struct prompt *prompt);

/* invoke.c: the commands of the command line, at the prompt */

/* Reads the command's options over those of the command line, and leaves the rest in `operands`.
 * False after an error. */
bool invoke_read(struct prompt *prompt, const struct command *command, const char *text,
                 struct invocation *invocation, const char **operands);
enum symcsp_status invoke_run(struct prompt *prompt, struct invocation *invocation,
                              const char *operands);
/* As the prompt takes them: without the loaded file. */
const char *invoke_operands(const struct command *command);

/* verbs.c: the commands that only the prompt has */

struct verb {
  const char *name, *operands, *summary;
  /* Either this, or else `action` is asked of the stepper. */
  enum symcsp_status (*run)(struct prompt *prompt, const char *text);
  enum symcsp_action action;
  const struct command *options; /* whose options it takes; may be null */
  bool is_alias;                 /* and so cannot be shortened */
};

extern const struct command explore_command;

/* Null past the last. */
const struct verb *verb_at(size_t index);
/* Runs the text after a colon. */
enum symcsp_status verb_dispatch(struct prompt *prompt, const char *text);
/* Whose options the command at the start of `text` takes, or null. */
const struct command *verb_options(const char *text);
/* Prints the result and the messages of the request that gave `status`. */
enum symcsp_status prompt_show(const struct prompt *prompt, const struct symcsp *session,
                               enum symcsp_status status);

/* terminal.c */

void terminal_open(struct prompt *prompt);
/* A line to free. Null at the end of input, after SIGTERM, or with `*is_cancelled` after Ctrl-C. */
char *terminal_read(const char *label, bool is_exploring, bool *is_cancelled);
void terminal_close(void);

/* complete.c */

void complete_for(struct prompt *prompt);

#endif
