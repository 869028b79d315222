#include "cli/cli.h"

static enum symcsp_status request(struct symcsp *session, struct invocation *invocation) {
  invocation->view.process = invocation->operands.items[1];
  return symcsp_bound(session, &invocation->view, &invocation->response, check_style(invocation));
}

const struct command bound_command = {
    .name = "bound",
    .operands = "FILE PROCESS",
    .summary = "count the most events between a request and its response",
    .example =
        "symcsp bound scheduler.csp 'Scheduler(5)' --count start --from start.0 --to start.0",
    .least_operands = 2,
    .most_operands = 2,
    .run = output_run,
    .request = request,
};
