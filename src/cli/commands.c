#include "base/vec.h"
#include "cli/cli.h"

static const struct command *const commands[] = {
    &graph_command, &seq_command,  &structure_command, &check_command,     &compare_command,
    &bound_command, &eval_command, &parse_command,     &typecheck_command,
};

const struct command *command_at(size_t index) {
  return index < COUNT_OF(commands) ? commands[index] : nullptr;
}
