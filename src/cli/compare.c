#include "cli/cli.h"

#include <string.h>

static enum symcsp_status request(struct symcsp *session, struct invocation *invocation) {
  const char *const *operands = invocation->operands.items;
  invocation->view.process = operands[1];
  /* Standard input can be read only once. */
  const char *path = strcmp(operands[0], operands[2]) == 0 ? nullptr : operands[2];
  return symcsp_compare(session, &invocation->view, path, operands[3], check_style(invocation));
}

const struct command compare_command = {
    .name = "compare",
    .operands = "FILE P FILE2 Q",
    .summary = "say whether two processes are equal, or how they differ",
    .example = "symcsp compare transfer.csp First transfer.csp Mended",
    .least_operands = 4,
    .most_operands = 4,
    .run = output_run,
    .request = request,
};
