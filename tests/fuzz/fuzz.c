/* Targets for libFuzzer; `./dev fuzz` runs one. They write no file, and read only those of the
 * current folder, which is that of the examples. */
#include "base/budget.h"
#include "base/failure.h"
#include "cli/prompt.h"
#include "syntax/parse.h"
#include "syntax/print.h"
#include "types/program.h"

#include <signal.h>
#include <stdio_ext.h>
#include <stdlib.h>
#include <string.h>
#include <sys/mman.h>
#include <time.h>
#include <unistd.h>

int LLVMFuzzerRunDriver(int *count, char ***words, int (*test)(const uint8_t *, size_t));

struct input {
  struct arena *arena;
  const char *bytes;
  size_t length;
};

static const char *const model = "philosophers.csp";
static const struct symcsp_settings limits = {
    .max_states = 1000, .max_memory = 256 << 20, .timeout = 1, .threads = 1};

static bool mentions(const struct input *input, const char *text) {
  return memmem(input->bytes, input->length, text, strlen(text));
}

static struct node *parsed(struct arena *arena, const char *bytes, size_t length) {
  struct diag diag = {.arena = arena};
  struct node *tree =
      parse_declarations(arena, source_new(arena, "input", bytes, length), nullptr, &diag);
  diag_render(&diag, true, &(struct text){.arena = arena});
  return tree;
}

static struct node *script_of(const struct input *input) {
  if (mentions(input, "include")) return nullptr;
  return parsed(input->arena, input->bytes, input->length);
}

static void fuzz_script(void *data) {
  const struct input *input = data;
  struct node *tree = script_of(input);
  if (!tree) return;
  struct text printed = {.arena = input->arena};
  print_node(&printed, tree, &(struct print_style){.width = 40});
  struct node *again = parsed(input->arena, text_string(&printed), printed.length);
  if (!again || !node_equal(tree, again)) abort();
}

static void fuzz_types(void *data) {
  const struct input *input = data;
  struct node *tree = script_of(input);
  struct diag diag = {.arena = input->arena};
  if (tree) program_check(input->arena, tree, nullptr, 0, &diag);
  diag_render(&diag, false, &(struct text){.arena = input->arena});
}

static struct symcsp *fresh_session(void) {
  static struct symcsp *session;
  if (session) symcsp_free(session);
  session = symcsp_new(&limits);
  if (symcsp_load(session, model, nullptr) != SYMCSP_OK) abort();
  return session;
}

static void check_quoted(const struct input *input, const char *claim) {
  const char *text = arena_format(input->arena, "Table(2, true) %s \"%.*s\"", claim,
                                  (int)input->length, input->bytes);
  symcsp_check(fresh_session(),
               &(struct symcsp_checking){.assertions = {&text, 1}, .engine = "explicit"});
}

static void fuzz_pattern(void *data) { check_quoted(data, ":[never]:"); }

static void fuzz_formula(void *data) { check_quoted(data, "|= LTL:"); }

static void interrupt(union sigval) { symcsp_interrupt(); }

static void stop_timer(void *timer) { timer_delete(timer); }

/* The input may lift the prompt's own limit on time. */
static void interrupt_soon(struct arena *arena) {
  timer_t timer;
  struct sigevent event = {.sigev_notify = SIGEV_THREAD, .sigev_notify_function = interrupt};
  if (timer_create(CLOCK_MONOTONIC, &event, &timer) != 0) abort();
  arena_defer(arena, stop_timer, timer);
  symcsp_resume();
  timer_settime(timer, 0, &(struct itimerspec){.it_value.tv_nsec = 500'000'000}, nullptr);
}

static void fuzz_prompt(void *data) {
  const struct input *input = data;
  static const char *const reaching_files[] = {"include", "/", "-o", "--draw"};
  for (size_t i = 0; i < COUNT_OF(reaching_files); i++)
    if (mentions(input, reaching_files[i])) return;
  int typed = memfd_create("typed", 0);
  if (pwrite(typed, input->bytes, input->length, 0) < 0 || dup2(typed, STDIN_FILENO) < 0) abort();
  close(typed);
  __fpurge(stdin);
  clearerr(stdin);
  interrupt_soon(input->arena);
  struct symcsp *session = symcsp_new(&limits);
  prompt_command.run(session, &(struct invocation){.arena = input->arena,
                                                   .command = &prompt_command,
                                                   .operands = {&model, 1},
                                                   .settings = limits});
  symcsp_free(session);
}

static const struct target {
  const char *name;
  void (*run)(void *input);
} targets[] = {{"script", fuzz_script},
               {"types", fuzz_types},
               {"pattern", fuzz_pattern},
               {"formula", fuzz_formula},
               {"prompt", fuzz_prompt}};

static const struct target *chosen;

static int test_one(const uint8_t *bytes, size_t length) {
  struct input input = {arena_new(nullptr), (const char *)bytes, length};
  struct failure failure;
  budget_start(&(struct limits){});
  failure_catch(chosen->run, &input, &failure);
  arena_free(input.arena);
  return 0;
}

struct arguments {
  int count;
  char **words;
};

/* The whole run is on the deep stack, which would be costly to set up for each input. */
static void drive(void *data) {
  struct arguments *arguments = data;
  LLVMFuzzerRunDriver(&arguments->count, &arguments->words, test_one);
}

int main(int count, char **words) {
  const char *name = getenv("FUZZ_TARGET");
  for (size_t i = 0; name && i < COUNT_OF(targets); i++)
    if (strcmp(name, targets[i].name) == 0) chosen = &targets[i];
  if (!chosen)
    return (int)console_error("FUZZ_TARGET must be script, types, pattern, formula or prompt");
  budget_on_deep_stack(drive, &(struct arguments){count, words});
  return 0;
}
