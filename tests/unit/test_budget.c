/* Failures, and the limits that raise them. */
#include "base/budget.h"
#include "base/machine.h"
#include "support/unit.h"

#include <glib.h>
#include <pthread.h>
#include <signal.h>
#include <unistd.h>

enum { MIB = 1024 * 1024 };

static void refuse(void *message) {
  fail(FAILURE_INPUT, (struct span){}, "%s", (const char *)message);
}

static void refuse_with_notes(void *message) {
  struct failure failure;
  if (failure_catch(refuse, message, &failure)) return;
  for (int i = 0; i < 100; i++) failure_add_note(&failure, (struct span){}, "note %d", i);
  failure_raise(&failure);
}

static void a_failure_gathers_notes_on_its_way_out(void **state) {
  struct failure failure;
  struct diag diag = {.arena = *state};
  assert_false(failure_catch(refuse_with_notes, "no", &failure));
  failure_report(&failure, &diag);
  assert_int_equal(diag.list.count, 1 + FAILURE_MOST_NOTES);
  assert_string_equal(diag.list.items[0].message, "no");
  assert_string_equal(diag.list.items[FAILURE_MOST_NOTES].message, "note 11");
}

static void a_long_message_is_cut_between_characters(void **state) {
  for (int shift = 0; shift < 3; shift++) {
    struct text text = {.arena = *state};
    text_format(&text, "%*s", shift, "");
    while (text.length < FAILURE_MESSAGE_BYTES) text_add(&text, "✓");
    struct failure failure;
    assert_false(failure_catch(refuse, text.bytes, &failure));
    assert_true(g_str_has_suffix(failure.cause.message, "✓..."));
  }
}

static void poll_forever(void *) {
  for (;;) budget_poll();
}

static void the_deadline_stops_a_loop(void **state) {
  budget_start(&(struct limits){.timeout = 0.01, .max_states = 5});
  assert_raises(poll_forever, *state, FAILURE_EXHAUSTED, "time limit of 0.01 s");
  assert_true(budget_elapsed() >= 0.01);
  assert_int_equal(budget_max_states(9), 5);
}

static void on_signal(int) { budget_interrupt(); }

static void a_signal_interrupts_until_cleared(void **state) {
  struct sigaction former;
  sigaction(SIGINT, &(struct sigaction){.sa_handler = on_signal}, &former);
  kill(getpid(), SIGINT);
  assert_raises(poll_forever, *state, FAILURE_EXHAUSTED, "interrupted");
  sigaction(SIGINT, &former, nullptr);
  budget_start(&(struct limits){});
  assert_raises(poll_forever, *state, FAILURE_EXHAUSTED, "interrupted");
  budget_clear_interrupt();
  budget_poll();
}

static void allocate_forever(void *arena) {
  for (;;) arena_alloc(arena, 100, 1);
}

static void the_memory_limit_leaves_room_for_its_report(void **state) {
  budget_start(&(struct limits){.max_memory = MIB});
  assert_raises(allocate_forever, *state, FAILURE_EXHAUSTED, "memory limit of 1 MiB");
  assert_in_range(budget_memory_used(), MIB / 2, MIB);
  assert_non_null(arena_alloc(*state, 100000, 1));
  assert_int_equal(budget_memory_left(), 0);
}

static void the_default_limit_is_most_of_the_machine(void **) {
  assert_int_equal(budget_memory_left() + budget_memory_used(), machine_memory() / 4 * 3);
}

static size_t descend(size_t depth) {
  volatile char frame[400];
  frame[depth % sizeof frame] = 1;
  budget_descend((struct span){});
  return depth ? descend(depth - 1) + (size_t)frame[depth % sizeof frame] : 0;
}

static void descend_forever(void *) { descend(SIZE_MAX); }

static void a_million_calls_fit_the_deep_stack(void **) {
  assert_int_equal(descend(1000000), 1000000);
}

static void the_stack_obeys_the_memory_limit(void **state) {
  budget_start(&(struct limits){.max_memory = (uint64_t)4 * MIB});
  assert_raises(descend_forever, *state, FAILURE_LIMIT, "too deep for the memory limit");
}

struct outcome {
  void (*work)(void *);
  struct failure failure;
};

static void *catch_outcome(void *data) {
  struct outcome *outcome = data;
  failure_catch(outcome->work, "no", &outcome->failure);
  return nullptr;
}

static enum failure_kind failure_on_plain_thread(void (*work)(void *)) {
  struct outcome outcome = {.work = work};
  pthread_t thread;
  assert_int_equal(pthread_create(&thread, nullptr, catch_outcome, &outcome), 0);
  pthread_join(thread, nullptr);
  return outcome.failure.kind;
}

static void refuse_on_deep_stack(void *message) { budget_on_deep_stack(refuse, message); }

static void plain_threads_catch_their_own_failures(void **) {
  assert_int_equal(failure_on_plain_thread(descend_forever), FAILURE_LIMIT);
  assert_int_equal(failure_on_plain_thread(refuse_on_deep_stack), FAILURE_INPUT);
}

int main(void) {
  const struct CMUnitTest tests[] = {
      cmocka_unit_test(a_failure_gathers_notes_on_its_way_out),
      cmocka_unit_test(a_long_message_is_cut_between_characters),
      cmocka_unit_test(the_deadline_stops_a_loop),
      cmocka_unit_test(a_signal_interrupts_until_cleared),
      cmocka_unit_test(the_memory_limit_leaves_room_for_its_report),
      cmocka_unit_test(the_default_limit_is_most_of_the_machine),
      cmocka_unit_test(a_million_calls_fit_the_deep_stack),
      cmocka_unit_test(the_stack_obeys_the_memory_limit),
      cmocka_unit_test(plain_threads_catch_their_own_failures),
  };
  return RUN_TESTS(tests);
}
