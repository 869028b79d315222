/* What the commands say on standard error. */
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

bool console_write(const char *text, void *unused) {
  (void)unused;
  if (fputs(text, stdout) >= 0 && fflush(stdout) == 0) return true;
  console_error("cannot write to standard output: %s", strerror(errno));
  clearerr(stdout);
  return false;
}

void console_progress(const struct symcsp_progress *progress) {
  static bool is_shown;
  if (is_shown) fputs("\r\033[K", stderr);
  is_shown = progress && progress->seconds > 0 && is_terminal(STDERR_FILENO);
  if (!is_shown) return;
  fprintf(stderr, "%" PRIu64 " states, %.0f a second, depth %" PRIu64 ", %" PRIu64 " MiB, %.0f s",
          progress->states, (double)progress->states / progress->seconds, progress->depth,
          progress->memory >> 20, progress->seconds);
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

enum symcsp_status console_report(const struct symcsp *session, enum symcsp_status status) {
  fputs(symcsp_messages(session), stderr);
  return status;
}

enum symcsp_status console_load(struct symcsp *session, const struct invocation *invocation,
                                const char *path) {
  return console_report(session, symcsp_load(session, path, &invocation->overrides));
}
