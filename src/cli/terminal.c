/* Reading lines with readline, and keeping them between runs. */
#include "cli/prompt.h"

#include <glib.h>
#include <locale.h>
#include <poll.h>
#include <readline/history.h>
#include <readline/readline.h>
#include <signal.h>
#include <stdlib.h>
#include <string.h>
#include <sys/signalfd.h>
#include <unistd.h>

enum { MOST_HISTORY_LINES = 2000 };

/* Readline's callbacks take no data. */
static struct {
  char *history_path;
  char *line;
  bool has_line;
  char *pasted; /* what is left of several lines that came as one */
} terminal;

/* The prompt works without a history file, so a failure to read or write one is ignored. */
static void open_history(void) {
  char *folder = g_build_filename(g_get_user_state_dir(), "symcsp", nullptr);
  g_mkdir_with_parents(folder, S_IRWXU);
  terminal.history_path = g_build_filename(folder, "history", nullptr);
  g_free(folder);
  history_truncate_file(terminal.history_path, MOST_HISTORY_LINES);
  read_history(terminal.history_path);
}

/* At once, so that two prompts lose none of each other's lines. */
static void record(const char *line) {
  const HIST_ENTRY *last = history_get(history_base + history_length - 1);
  if (!line[strspn(line, " \t")] || (last && strcmp(last->line, line) == 0)) return;
  add_history(line);
  if (append_history(1, terminal.history_path) != 0) write_history(terminal.history_path);
}

void terminal_open(struct prompt *prompt) {
  setlocale(LC_CTYPE, "");
  rl_readline_name = "symcsp";
  rl_outstream = isatty(STDOUT_FILENO) ? stdout : stderr;
  rl_catch_signals = rl_catch_sigwinch = 0;
  complete_for(prompt);
  rl_initialize();
  open_history();
}

void terminal_close(void) {
  clear_history();
  g_free(terminal.history_path);
  free(terminal.pasted);
}

static void take_line(char *line) {
  terminal.line = line;
  terminal.has_line = true;
  rl_callback_handler_remove();
}

static void suspend(void) {
  rl_cleanup_after_signal();
  raise(SIGSTOP);
  rl_reset_after_signal();
  rl_forced_update_display();
}

/* Signals arrive as input does, so none can slip in just before the wait. Returns the one that
 * ended it, or 0. */
static int await_line(int signals) {
  struct pollfd sources[] = {{.fd = signals, .events = POLLIN},
                             {.fd = STDIN_FILENO, .events = POLLIN}};
  while (!terminal.has_line) {
    struct signalfd_siginfo received;
    if (poll(sources, COUNT_OF(sources), -1) < 0) continue;
    if (!sources[0].revents || read(signals, &received, sizeof received) < 0)
      rl_callback_read_char();
    else if (received.ssi_signo == SIGWINCH)
      rl_resize_terminal();
    else if (received.ssi_signo == SIGTSTP)
      suspend();
    else
      return (int)received.ssi_signo;
  }
  return 0;
}

static void abandon_line(int signal_number) {
  if (signal_number == SIGINT) rl_echo_signal_char(SIGINT);
  if (signal_number == SIGTERM) raise(SIGTERM); /* for the handler, once it is unblocked */
  rl_free_line_state();
  rl_callback_sigcleanup();
  rl_callback_handler_remove();
}

static char *read_from_keyboard(const char *label, bool *is_cancelled) {
  static const int awaited[] = {SIGINT, SIGTERM, SIGTSTP, SIGWINCH};
  sigset_t blocked;
  sigset_t former;
  sigemptyset(&blocked);
  for (size_t i = 0; i < COUNT_OF(awaited); i++) sigaddset(&blocked, awaited[i]);
  sigprocmask(SIG_BLOCK, &blocked, &former);
  int signals = signalfd(-1, &blocked, SFD_CLOEXEC);
  int ended_by = signal_received() == SIGTERM ? SIGTERM : 0;
  terminal.line = nullptr;
  terminal.has_line = false;
  rl_reset_screen_size(); /* it may have changed during a computation */
  rl_callback_handler_install(label, take_line);
  if (!ended_by) ended_by = await_line(signals);
  if (ended_by) abandon_line(ended_by);
  *is_cancelled = ended_by == SIGINT;
  close(signals);
  sigprocmask(SIG_SETMASK, &former, nullptr);
  if (!terminal.line) rl_crlf();
  return terminal.line;
}

/* A command is a line by itself, and so is each move. Other lines stay together, since a
 * declaration may span several. */
static char *entry_end(char *text, bool is_exploring) {
  char *end = strchr(text, '\n');
  if (is_exploring || text[strspn(text, " \t")] == ':') return end;
  return strstr(text, "\n:");
}

char *terminal_read(const char *label, bool is_exploring, bool *is_cancelled) {
  /* Ctrl-C also drops the rest of what was pasted. */
  if (signal_received()) g_clear_pointer(&terminal.pasted, free);
  signals_forget_interrupt();
  char *text = terminal.pasted ? terminal.pasted : read_from_keyboard(label, is_cancelled);
  char *end = text ? entry_end(text, is_exploring) : nullptr;
  terminal.pasted = end ? strdup(end + 1) : nullptr;
  if (end) *end = '\0';
  if (text) record(text);
  return text;
}
