#include "support/unit.h"

#include "base/budget.h"

#include <string.h>

struct group {
  const struct CMUnitTest *tests;
  size_t count;
  int failed;
};

/* The state that cmocka keeps for a test, wrapped around the test's own. */
struct trial {
  const struct CMUnitTest *test;
  struct arena *arena;
  void *state;
};

static int set_up(void **state) {
  struct trial *trial = *state;
  const struct CMUnitTest *test = trial->test;
  budget_clear_interrupt();
  budget_start(&(struct limits){});
  trial->state = test->initial_state;
  if (test->setup_func) return test->setup_func(&trial->state);
  if (!trial->state) trial->state = trial->arena;
  return 0;
}

static int tear_down(void **state) {
  struct trial *trial = *state;
  int status = trial->test->teardown_func ? trial->test->teardown_func(&trial->state) : 0;
  arena_clear(trial->arena);
  return status;
}

static void call_test(void *data) {
  struct trial *trial = data;
  trial->test->test_func(&trial->state);
}

static void run_trial(void **state) {
  struct failure failure;
  if (!failure_catch(call_test, *state, &failure))
    fail_msg("uncaught failure: %s", failure.cause.message);
}

static void run_group(void *data) {
  struct group *group = data;
  struct arena *arena = arena_new(nullptr);
  struct CMUnitTest *wrapped = ARENA_ARRAY(arena, struct CMUnitTest, group->count);
  for (size_t i = 0; i < group->count; i++) {
    struct trial *trial = ARENA_NEW(arena, struct trial);
    *trial = (struct trial){.test = &group->tests[i], .arena = arena_new(arena)};
    wrapped[i] = (struct CMUnitTest){trial->test->name, run_trial, set_up, tear_down, trial};
  }
  group->failed = _cmocka_run_group_tests("tests", wrapped, group->count, nullptr, nullptr);
  arena_free(arena);
}

int run_tests_deep(const struct CMUnitTest *tests, size_t count) {
  struct group group = {.tests = tests, .count = count};
  budget_on_deep_stack(run_group, &group);
  return group.failed != 0;
}

void assert_raises(void (*work)(void *), void *data, enum failure_kind kind, const char *words) {
  struct failure failure;
  if (failure_catch(work, data, &failure))
    fail_msg("expected a failure that says '%s'", words);
  else if (failure.kind != kind || !strstr(failure.cause.message, words))
    fail_msg("expected failure %d with '%s', found %d: %s", kind, words, failure.kind,
             failure.cause.message);
}
