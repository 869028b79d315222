#include "cli/cli.h"

#include <stdlib.h>
#include <string.h>
#include <unistd.h>

static void print_overview(FILE *out) {
  fputs("usage: symcsp COMMAND [OPTION]... OPERAND...\n"
        "       symcsp [OPTION]... [FILE]   opens the prompt, where :help lists the commands\n"
        "Shows what the concurrent processes of a CSPm script do together.\n\nCommands:\n",
        out);
  for (size_t i = 0; command_at(i); i++)
    fprintf(out, "  %-10s %-18s %s\n", command_at(i)->name, command_at(i)->operands,
            command_at(i)->summary);
  options_print(out, nullptr);
  fprintf(out, "\nExample:\n  %s\n\n'symcsp COMMAND --help' tells more.\n", command_at(0)->example);
}

static void print_help(const struct command *command) {
  printf("usage: symcsp %s [OPTION]... %s\n  %s\n", command->name, command->operands,
         command->summary);
  options_print(stdout, command);
  printf("\nExample:\n  %s\n", command->example);
}

/* Takes the command's name off the operands. */
static const struct command *take_command(struct symcsp_list *operands) {
  for (size_t i = 0; operands->count > 0 && command_at(i); i++) {
    if (strcmp(command_at(i)->name, operands->items[0]) != 0) continue;
    *operands = (struct symcsp_list){operands->items + 1, operands->count - 1};
    return command_at(i);
  }
  return nullptr;
}

static enum symcsp_status run_command(struct invocation *invocation) {
  const struct command *command = invocation->command;
  size_t count = invocation->operands.count;
  if (count < command->least_operands || count > command->most_operands)
    return console_error("too %s operands\nusage: symcsp %s [OPTION]... %s\n  as in: %s",
                         count < command->least_operands ? "few" : "many", command->name,
                         command->operands, command->example);
  invocation->settings.colour = console_has_colour();
  if (isatty(STDERR_FILENO)) invocation->settings.progress = console_progress;
  invocation->view.weaken = getenv("SYMCSP_WEAKEN");
  crash_guard_start();
  struct symcsp *session = symcsp_new(&invocation->settings);
  enum symcsp_status status = command->run(session, invocation);
  symcsp_free(session);
  crash_guard_stop();
  return status;
}

static enum symcsp_status print_information(const struct invocation *invocation) {
  if (invocation->version)
    printf("symcsp %s\n", symcsp_version());
  else if (invocation->command)
    print_help(invocation->command);
  else
    print_overview(stdout);
  return console_flush();
}

/* A bare word that names no file is more likely a misspelt command. */
static bool suit_prompt(struct symcsp_list operands) {
  if (operands.count != 1) return operands.count == 0;
  return strpbrk(operands.items[0], "./") || access(operands.items[0], F_OK) == 0;
}

static enum symcsp_status run(struct invocation *invocation, int count, char **words) {
  if (!options_read(invocation, count, words)) return SYMCSP_BAD_INPUT;
  invocation->command = take_command(&invocation->operands);
  if (invocation->help || invocation->version) return print_information(invocation);
  if (!invocation->command && !suit_prompt(invocation->operands))
    return console_error("unknown command '%s'; 'symcsp --help' lists them",
                         invocation->operands.items[0]);
  if (!invocation->command) invocation->command = &prompt_command;
  if (!options_suit(invocation->command, count, words)) return SYMCSP_BAD_INPUT;
  return run_command(invocation);
}

int main(int argc, char **argv) {
  signals_catch();
  struct invocation invocation = {.arena = arena_new(nullptr)};
  enum symcsp_status status = run(&invocation, argc - 1, argv + 1);
  arena_free(invocation.arena);
  return (int)status;
}
