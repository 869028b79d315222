#include "cli/cli.h"

static enum symcsp_status request(struct symcsp *session, struct invocation *invocation) {
  invocation->view.process = invocation->operands.items[1];
  invocation->graph.format = invocation->format
                                 ? invocation->format
                                 : output_format_of_name(invocation->arena, invocation->output);
  return (invocation->command == &graph_command ? symcsp_graph : symcsp_structure)(
      session, &invocation->view, &invocation->graph);
}

const struct command graph_command = {
    .name = "graph",
    .operands = "FILE PROCESS",
    .summary = "draw the reduced graph of a process",
    .example = "symcsp graph calculator.csp 'Calculator(N)' -o calculator.svg",
    .least_operands = 2,
    .most_operands = 2,
    .run = output_run,
    .request = request,
};

const struct command structure_command = {
    .name = "structure",
    .operands = "FILE PROCESS",
    .summary = "draw the components and the channels between them",
    .example = "symcsp structure transfer.csp First -o structure.svg",
    .least_operands = 2,
    .most_operands = 2,
    .run = output_run,
    .request = request,
};
