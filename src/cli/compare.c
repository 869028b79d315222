#include "cli/cli.h"

static enum symcsp_status request(struct symcsp *session, struct invocation *invocation) {
  const char *const *operands = invocation->operands.items;
  invocation->view.process = operands[1];
  return symcsp_compare(session, &invocation->view, operands[2], operands[3],
                        check_style(invocation));
}

static enum symcsp_status run(struct symcsp *session, struct invocation *invocation) {
  return output_load_and_request(session, invocation, request);
}

const struct command compare_command = {
    .name = "compare",
    .operands = "FILE P FILE2 Q",
    .summary = "say whether two processes are equal, or how they differ",
    .example = "symcsp compare transfer.csp First transfer.csp Mended",
    .least_operands = 4,
    .most_operands = 4,
    .run = run,
};
