/* When the system refuses memory, GLib and GMP abort, Graphviz exits with status 1, and Z3 may
 * follow a null pointer. None can be unwound, but each should end as any other lack of memory does.
 */
#include "base/vec.h"
#include "cli/cli.h"

#include <errno.h>
#include <glib.h>
#include <signal.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

static const int fatal_signals[] = {SIGABRT, SIGSEGV, SIGTRAP};
static struct sigaction former_actions[NSIG];
static pid_t guarded; /* a child that draws reports to its parent */

/* It runs on the thread whose allocation failed, so errno tells. */
static void end_if_out_of_memory(void) {
  static const char message[] = "symcsp: error: out of memory inside a library\n";
  if (guarded != getpid() || errno != ENOMEM) return;
  [[maybe_unused]] ssize_t written = write(STDERR_FILENO, message, sizeof message - 1);
  _exit(SYMCSP_NO_ANSWER);
}

static void on_crash(int signal_number) {
  end_if_out_of_memory();
  sigaction(signal_number, &former_actions[signal_number], nullptr);
  raise(signal_number);
}

/* GLib has changed errno by the time that it aborts. */
static void on_glib_error(const char *domain, GLogLevelFlags level, const char *message, void *) {
  if (strstr(message, "failed to allocate")) errno = ENOMEM;
  end_if_out_of_memory();
  g_log_default_handler(domain, level, message, nullptr);
}

void crash_guard_start(void) {
  g_log_set_handler("GLib", G_LOG_LEVEL_ERROR | G_LOG_FLAG_FATAL, on_glib_error, nullptr);
  guarded = getpid();
  atexit(end_if_out_of_memory);
  struct sigaction action = {.sa_handler = on_crash, .sa_flags = SA_ONSTACK};
  for (size_t i = 0; i < COUNT_OF(fatal_signals); i++)
    sigaction(fatal_signals[i], &action, &former_actions[fatal_signals[i]]);
}

void crash_guard_stop(void) { guarded = 0; }
