/* What the commands say on standard error. */
#include "cli/cli.h"

#include <glib.h>
#include <stdlib.h>
#include <unistd.h>

bool console_has_colour(void) {
  const char *no_colour = getenv("NO_COLOR");
  return isatty(STDERR_FILENO) && !(no_colour && *no_colour) &&
         g_strcmp0(getenv("TERM"), "dumb") != 0;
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

enum symcsp_status status_worst(enum symcsp_status first, enum symcsp_status second) {
  static const int rank[] = {
      [SYMCSP_OK] = 0, [SYMCSP_NO_ANSWER] = 1, [SYMCSP_REFUTED] = 2, [SYMCSP_BAD_INPUT] = 3};
  return rank[first] >= rank[second] ? first : second;
}

enum symcsp_status console_load(struct symcsp *session, const struct invocation *invocation,
                                const char *path) {
  return console_report(session, symcsp_load(session, path, &invocation->overrides));
}
