/* The signals that interrupt a request. */
#include "cli/cli.h"

#include <signal.h>

static volatile sig_atomic_t is_interrupted, is_terminated;

static void on_signal(int signal_number) {
  *(signal_number == SIGTERM ? &is_terminated : &is_interrupted) = true;
  symcsp_interrupt();
}

/* With no SA_RESTART, so that a signal also ends a wait for a pipe. A write that fails is reported
 * where it is made. */
void signals_catch(void) {
  struct sigaction action = {.sa_handler = on_signal};
  sigaction(SIGINT, &action, nullptr);
  sigaction(SIGTERM, &action, nullptr);
  signal(SIGPIPE, SIG_IGN);
  signal(SIGXFSZ, SIG_IGN);
}

int signal_received(void) { return is_terminated ? SIGTERM : is_interrupted ? SIGINT : 0; }

void signals_forget_interrupt(void) {
  is_interrupted = false;
  symcsp_resume();
}
