#include "cli/cli.h"

static enum symcsp_status request(struct symcsp *session, struct invocation *invocation) {
  return symcsp_eval(session, invocation->operands.items[1]);
}

const struct command eval_command = {
    .name = "eval",
    .operands = "FILE EXPRESSION",
    .summary = "print the value of an expression",
    .example = "symcsp eval calculator.csp '{x * x % 10 | x <- {0..9}}'",
    .least_operands = 2,
    .most_operands = 2,
    .run = output_run,
    .request = request,
};
