/* The two commands that only report errors. */
#include "cli/cli.h"

static enum symcsp_status typecheck(struct symcsp *session, const struct invocation *invocation,
                                    const char *path) {
  enum symcsp_status status = console_load(session, invocation, path);
  return status == SYMCSP_OK ? console_report(session, symcsp_read_claims(session)) : status;
}

/* Goes on after a bad file, but not after an interrupt or a limit. */
static enum symcsp_status run(struct symcsp *session, struct invocation *invocation) {
  enum symcsp_status worst = SYMCSP_OK;
  enum symcsp_status status = SYMCSP_OK;
  for (size_t i = 0; i < invocation->operands.count && status != SYMCSP_NO_ANSWER; i++) {
    const char *path = invocation->operands.items[i];
    status = invocation->command == &parse_command
                 ? console_report(session, symcsp_parse(session, path))
                 : typecheck(session, invocation, path);
    worst = symcsp_worst(worst, status);
  }
  return worst;
}

const struct command parse_command = {
    .name = "parse",
    .operands = "FILE...",
    .summary = "report syntax errors",
    .example = "symcsp parse calculator.csp transfer.csp",
    .least_operands = 1,
    .most_operands = SIZE_MAX,
    .run = run,
};

const struct command typecheck_command = {
    .name = "typecheck",
    .operands = "FILE...",
    .summary = "report errors of syntax, names and types",
    .example = "symcsp typecheck calculator.csp transfer.csp",
    .least_operands = 1,
    .most_operands = SIZE_MAX,
    .run = run,
};
