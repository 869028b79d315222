/* Prints a process of a script as one sequential process.
 *
 *     cc -std=c23 example.c $(pkg-config --cflags --libs symcsp) -o example
 *     ./example calculator.csp 'Calculator(N)' */
#include <stdio.h>
#include <symcsp.h>

int main(int argc, char **argv) {
  if (argc != 3) {
    fputs("usage: example FILE PROCESS\n", stderr);
    return SYMCSP_BAD_INPUT;
  }
  struct symcsp *session = symcsp_new(&(struct symcsp_settings){.timeout = 60});
  enum symcsp_status status = symcsp_load(session, argv[1], nullptr);
  fputs(symcsp_messages(session), stderr);
  if (status == SYMCSP_OK) {
    status = symcsp_seq(session, &(struct symcsp_view){.process = argv[2]}, nullptr);
    fputs(symcsp_output(session, nullptr), stdout);
    fputs(symcsp_messages(session), stderr);
  }
  symcsp_free(session);
  return (int)status;
}
