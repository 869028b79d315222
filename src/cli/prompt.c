/* The prompt's loop, on a terminal or over a pipe. */
#include "cli/prompt.h"
#include "base/text.h"

#include <errno.h>
#include <glib.h>
#include <paths.h>
#include <poll.h>
#include <signal.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

static const char *label(const struct prompt *prompt) {
  const char *path = symcsp_file(prompt->session, 0);

  const char *name = strcmp(path, _PATH_DEVNULL) == 0 ? "symcsp" : path_name(path);
  return arena_format(prompt->arena, "%s%s%s> ", name,
                      loaded_has_changed(&prompt->loaded) ? "*" : "",
                      symcsp_is_exploring(prompt->explored) ? " (exploring)" : "");
}

/* A line to free, or null. */
static char *read_piped(struct prompt *prompt) {
  char *line = nullptr;
  size_t room = 0;
  bool has_line = getline(&line, &room, stdin) >= 0;
  if (has_line && !signal_received()) return line;
  if (!feof(stdin) && !signal_received()) {
    prompt->input_status = errno == ENOMEM ? SYMCSP_NO_ANSWER : SYMCSP_BAD_INPUT;
    console_error("cannot read standard input: %s", strerror(errno));
  }
  free(line);
  return nullptr;
}

/* Without the spaces at its end. Null at the end of input, or after Ctrl-C. */
static char *read_line(struct prompt *prompt, const char *label, bool *is_cancelled) {
  char *line = prompt->is_interactive
                   ? terminal_read(label, symcsp_is_exploring(prompt->explored), is_cancelled)
                   : read_piped(prompt);
  arena_defer(prompt->arena, free, line);
  return line ? g_strchomp(line) : nullptr;
}

/* One line, or all those between `:{` and `:}`. Null at the end of input. */
static const char *read_entry(struct prompt *prompt) {
  bool is_cancelled = false;
  char *line = read_line(prompt, label(prompt), &is_cancelled);
  if (!line) return is_cancelled ? "" : nullptr;
  if (strcmp(g_strchug(line), ":{") != 0) return line;
  struct text block = {.arena = prompt->arena};
  while ((line = read_line(prompt, "| ", &is_cancelled))) {
    if (strcmp(line + strspn(line, " \t"), ":}") == 0) return text_string(&block);
    text_format(&block, "%s%s", block.length ? "\n" : "", line);
  }
  if (!is_cancelled && !signal_received() && prompt->input_status == SYMCSP_OK)
    prompt->input_status = console_error("the input ended before ':}'");
  return is_cancelled ? "" : nullptr;
}

static enum symcsp_status run_entry(struct prompt *prompt, const char *entry) {
  if (!*entry) return SYMCSP_OK;
  if (*entry == ':') return verb_dispatch(prompt, entry + 1);
  struct symcsp *session =
      symcsp_is_exploring(prompt->explored) ? prompt->explored : prompt->session;
  size_t known = 0;
  while (session != prompt->session && symcsp_entered(session, known)) known++;
  enum symcsp_status status = prompt_show(prompt, session, symcsp_enter(session, entry));
  /* A definition outlasts an exploration that has a session of its own. */
  if (session != prompt->session && symcsp_entered(session, known))
    symcsp_enter(prompt->session, entry);
  return status;
}

static void note_change(struct prompt *prompt) {
  if (prompt->has_quit || prompt->loaded.change_is_noted || !loaded_has_changed(&prompt->loaded))
    return;
  prompt->loaded.change_is_noted = true;
  console_note("the script has changed on disk; :reload reads it again");
}

static bool reader_has_gone(void) {
  struct pollfd output = {.fd = STDOUT_FILENO};
  return poll(&output, 1, 0) > 0;
}

static bool must_stop(const struct prompt *prompt) {
  return signal_received() == SIGTERM || (signal_received() && !prompt->is_interactive);
}

static enum symcsp_status converse(struct prompt *prompt, enum symcsp_status worst) {
  enum symcsp_status status = worst;
  while (!prompt->has_quit && !must_stop(prompt)) {
    arena_clear(prompt->arena);
    const char *entry = read_entry(prompt);
    status = entry ? run_entry(prompt, entry) : prompt->input_status;
    worst = symcsp_worst(worst, status);
    if (!entry || (status == SYMCSP_BAD_INPUT && reader_has_gone())) break;
    note_change(prompt);
  }
  if (prompt->is_interactive) worst = SYMCSP_OK;
  if (!must_stop(prompt)) return worst;
  if (status != SYMCSP_NO_ANSWER) console_error("interrupted");
  return symcsp_worst(worst, SYMCSP_NO_ANSWER);
}

static enum symcsp_status run(struct symcsp *session, struct invocation *invocation) {
  struct prompt prompt = {.start = invocation,
                          .arena = arena_new(invocation->arena),
                          .settings = invocation->settings,
                          .session = session,
                          .checked = session,
                          .explored = session,
                          .is_interactive = isatty(STDIN_FILENO)};
  const char *path = invocation->operands.count ? invocation->operands.items[0] : nullptr;
  if (prompt.is_interactive)
    fprintf(stderr, "symcsp %s. :help lists the commands.\n", symcsp_version());
  enum symcsp_status status = loaded_read(&prompt, path, &invocation->overrides);
  if (status != SYMCSP_OK) {
    symcsp_resume();
    enum symcsp_status empty =
        console_report(session, symcsp_load(session, _PATH_DEVNULL, nullptr));
    if (empty != SYMCSP_OK) return symcsp_worst(status, empty);
  }
  if (prompt.is_interactive) terminal_open(&prompt);
  status = converse(&prompt, status);
  if (prompt.is_interactive) terminal_close();
  loaded_drop_others(&prompt);
  return status;
}

const struct command prompt_command = {
    .name = "prompt", .operands = "[FILE]", .most_operands = 1, .run = run};
