#include "cli/cli.h"

static enum symcsp_status request(struct symcsp *session, struct invocation *invocation) {
  invocation->view.process = invocation->operands.items[1];
  return symcsp_seq(session, &invocation->view, &invocation->seq);
}

const struct command seq_command = {
    .name = "seq",
    .operands = "FILE PROCESS",
    .summary = "write an equivalent sequential script",
    .example = "symcsp seq calculator.csp 'Calculator(N)' --hide show",
    .least_operands = 2,
    .most_operands = 2,
    .run = output_run,
    .request = request,
};
