/* The command line. A command is a file that defines a `struct command`, and a line of the table
 * in commands.c. An option is a member of `struct invocation`, and a line of the table in
 * options.c. */
#ifndef SYMCSP_CLI_CLI_H
#define SYMCSP_CLI_CLI_H

#include "base/arena.h"
#include "symcsp.h"

#include <stdio.h>

struct invocation {
  struct arena *arena;
  const struct command *command;
  struct symcsp_list operands; /* those after the command's name */
  bool help, version;
  /* At the prompt: the first operand is loaded already, or else is to be given what was typed. */
  bool is_loaded;
  const struct symcsp *typed_in;
  const char *output, *format;
  struct symcsp_settings settings;
  struct symcsp_overrides overrides;
  struct symcsp_view view;
  struct symcsp_graph_style graph;
  struct symcsp_seq_style seq;
  struct symcsp_checking check;
  struct symcsp_response response;
  struct symcsp_list lines;
  bool dead;
};

typedef enum symcsp_status cli_request(struct symcsp *session, struct invocation *invocation);

struct command {
  const char *name;
  const char *operands, *summary, *example; /* for --help */
  size_t least_operands, most_operands;
  cli_request *run;
  cli_request *request; /* for `output_run` */
};

extern const struct command eval_command, graph_command, parse_command, seq_command,
    structure_command, typecheck_command;

extern const struct command bound_command, check_command, compare_command, prompt_command;

/* commands.c: the table of commands, and null past the last */
const struct command *command_at(size_t index);

/* check.c: what the options say of how to check, and how to report */
const struct symcsp_checking *check_style(struct invocation *invocation);

/* options.c */

/* Every word that is no option becomes an operand. False after an error. */
bool options_read(struct invocation *invocation, int count, char **words);
/* Whether the command takes all the options among `words`; if not, it says so. */
bool options_suit(const struct command *command, int count, char **words);
/* Those that the command takes, or with null those that all do. */
void options_print(FILE *out, const struct command *command);
/* The names of those that the command takes, and null past the last. */
const char *options_name(const struct command *command, size_t index);
/* Whether the word starts with a short option, or is a long one; and whether a value follows. */
bool options_knows(const char *word);
bool options_takes_value(const char *word);
/* False unless it is a whole number from 1 to `most`. */
bool read_count(const char *text, uint64_t most, uint64_t *out);

/* console.c */

/* Prints "symcsp: error: ..." and returns SYMCSP_BAD_INPUT. */
enum symcsp_status console_error(const char *format, ...) __attribute__((format(printf, 1, 2)));
void console_note(const char *text);
bool console_has_colour(void);
/* Reports it if standard output has not taken what was printed. */
enum symcsp_status console_flush(void);
bool console_output_has_colour(void);
/* For `symcsp_checking`: writes to standard output at once, or says why it cannot. */
bool console_write(const char *text, void *unused);
/* For `symcsp_settings`: keeps one line up to date, if standard error is a terminal. */
void console_progress(const struct symcsp_progress *progress);
/* Prints the last request's messages, and passes its status on. */
enum symcsp_status console_report(const struct symcsp *session, enum symcsp_status status);
/* Loads a script with the overrides of the command line, and prints the messages. */
enum symcsp_status console_load(struct symcsp *session, const struct invocation *invocation,
                                const char *path);

/* signals.c */
/* Lets SIGINT and SIGTERM interrupt requests. The second is 0 until one has; SIGTERM wins. */
void signals_catch(void);
int signal_received(void);
/* Forgets a SIGINT, and not a SIGTERM. */
void signals_forget_interrupt(void);

/* crash.c: between these two, a library that dies for lack of memory gives SYMCSP_NO_ANSWER. */

void crash_guard_start(void);
void crash_guard_stop(void);

/* output.c */

/* Null if the name has no extension. */
const char *output_format_of_name(struct arena *arena, const char *path);

/* Loads the first operand; makes sure that `invocation->output`, or else standard output, can be
 * written; makes the request; and delivers its result, if it has one, and its messages. */
enum symcsp_status output_load_and_request(struct symcsp *session, struct invocation *invocation,
                                           cli_request *request);
/* The same with the command's own request. */
enum symcsp_status output_run(struct symcsp *session, struct invocation *invocation);
/* Only writes the last request's result to standard output. */
enum symcsp_status output_show(struct arena *arena, const struct symcsp *session);

#endif
