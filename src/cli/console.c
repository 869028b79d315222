/* What the commands say on the standard streams. */
#include "cli/cli.h"

#include <errno.h>
#include <glib.h>
#include <inttypes.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

static bool is_terminal(int stream) {
  return isatty(stream) && g_strcmp0(getenv("TERM"), "dumb") != 0;
}

static bool has_colour(int stream) {
  const char *no_colour = getenv("NO_COLOR");
  return is_terminal(stream) && !(no_colour && *no_colour);
}

bool console_has_colour(void) { return has_colour(STDERR_FILENO); }

bool console_output_has_colour(void) { return has_colour(STDOUT_FILENO); }

enum symcsp_status console_flush(void) {
  if (fflush(stdout) == 0 && !ferror(stdout)) return SYMCSP_OK;
  clearerr(stdout);
  return console_error("cannot write to standard output: %s", strerror(errno));
}

bool console_write(const char *text, void *) {
  fputs(text, stdout);
  return console_flush() == SYMCSP_OK;
}

void console_progress(const struct symcsp_progress *progress) {
  static bool is_shown;
  if (is_shown) fputs("\r\033[K", stderr);
  is_shown = progress && progress->seconds > 0 && is_terminal(STDERR_FILENO);
  if (!is_shown) return;
  fprintf(stderr, "%" PRIu64 " states, %.0f a second, ", progress->states,
          (double)progress->states / progress->seconds);
  if (progress->depth) fprintf(stderr, "depth %" PRIu64 ", ", progress->depth);
  fprintf(stderr, "%" PRIu64 " MiB, %.0f s", progress->memory >> 20, progress->seconds);
}

enum symcsp_status console_error(const char *format, ...) {
  fputs(console_has_colour() ? "\033[1msymcsp: \033[1;31merror:\033[0m " : "symcsp: error: ",
        stderr);
  va_list arguments;
  va_start(arguments, format);
  vfprintf(stderr, format, arguments);
  va_end(arguments);
  fputc('\n', stderr);
  return SYMCSP_BAD_INPUT;
}

void console_note(const char *text) { fprintf(stderr, "symcsp: note: %s\n", text); }

enum symcsp_status console_report(const struct symcsp *session, enum symcsp_status status) {
  fputs(symcsp_messages(session), stderr);
  return status;
}

enum symcsp_status console_load(struct symcsp *session, const struct invocation *invocation,
                                const char *path) {
  bool is_first = invocation->operands.count > 0 && path == invocation->operands.items[0];
  if (is_first && invocation->is_loaded) return SYMCSP_OK;
  const struct symcsp *typed_in = is_first ? invocation->typed_in : nullptr;
  enum symcsp_status status =
      console_report(session, symcsp_load(session, path, &invocation->overrides));
  for (size_t i = 0; status == SYMCSP_OK && typed_in && symcsp_entered(typed_in, i); i++)
    status = console_report(session, symcsp_enter(session, symcsp_entered(typed_in, i)));
  return status;
}
