/* Arenas, and the containers that live in them. */
#include "base/budget.h"
#include "base/map.h"
#include "support/random.h"
#include "support/unit.h"

#include <pthread.h>
#include <string.h>

static void assert_filled(const char *bytes, size_t from, size_t to, char value) {
  while (from < to && bytes[from] == value) from++;
  assert_true(from >= to);
}

static void allocations_are_zeroed_aligned_and_apart(void **state) {
  struct random random = {1};
  struct {
    char *bytes;
    size_t size;
  } blocks[100];
  for (int round = 0; round < 10; round++) {
    for (size_t i = 0; i < COUNT_OF(blocks); i++) {
      size_t size = random_below(&random, 1U << random_below(&random, 15));
      char *bytes = arena_alloc(*state, size, 1);
      assert_non_null(bytes);
      assert_int_equal((uintptr_t)bytes % 8, 0);
      assert_filled(bytes, 0, size, 0);
      blocks[i].bytes = memset(bytes, (int)i + 1, size);
      blocks[i].size = size;
    }
    for (size_t i = 0; i < COUNT_OF(blocks); i++)
      assert_filled(blocks[i].bytes, 0, blocks[i].size, (char)(i + 1));
    arena_clear(*state);
  }
}

static void resizing_keeps_contents_and_zeroes_the_rest(void **state) {
  struct random random = {2};
  char *bytes = nullptr;
  size_t size = 0;
  for (int round = 0; round < 500; round++) {
    size_t resized = random_below(&random, 1U << random_below(&random, 18));
    bytes = arena_resize(*state, bytes, size, resized);
    assert_filled(bytes, 0, size < resized ? size : resized, 'x');
    assert_filled(bytes, size, resized, 0);
    memset(bytes, 'x', resized);
    size = resized;
  }
}

static void a_large_block_is_given_back(void **state) {
  size_t before = budget_memory_used();
  void *block = arena_resize(*state, arena_alloc(*state, 1000000, 1), 1000000, 2000000);
  assert_in_range(budget_memory_used() - before, 2000000, 2000100);
  arena_resize(*state, block, 2000000, 0);
  assert_in_range(budget_memory_used() - before, 0, 100);
}

static void resizing_another_arenas_block_copies_it(void **state) {
  struct arena *child = arena_new(*state);
  char *bytes = memset(arena_alloc(child, 10000, 1), 'x', 10000);
  bytes = arena_resize(*state, bytes, 10000, 20000);
  arena_free(child);
  assert_filled(bytes, 0, 10000, 'x');
}

static char releases[8];

static void note_release(void *letter) { releases[strlen(releases)] = *(char *)letter; }

static void freeing_takes_children_then_deferred_calls(void **state) {
  size_t before = budget_memory_used();
  struct arena *parent = arena_new(*state);
  struct arena *children[] = {arena_new(parent), arena_new(parent), arena_new(parent)};
  arena_defer(parent, note_release, "d");
  arena_defer(arena_new(children[0]), note_release, "b");
  arena_defer(children[1], note_release, "a");
  arena_defer(parent, note_release, "c");
  for (size_t size = 1; size < 100000; size *= 2) arena_alloc(children[2], size, 1);
  arena_free(children[1]);
  arena_free(parent);
  assert_string_equal(releases, "abcd");
  assert_int_equal(budget_memory_used(), before);
}

static void *churn_children(void *parent) {
  for (int i = 0; i < 20000; i++) arena_free(arena_new(parent));
  return nullptr;
}

static void threads_share_a_parent(void **state) {
  size_t before = budget_memory_used();
  pthread_t thread;
  assert_int_equal(pthread_create(&thread, nullptr, churn_children, *state), 0);
  churn_children(*state);
  pthread_join(thread, nullptr);
  assert_int_equal(budget_memory_used(), before);
}

static void allocate_too_much(void *arena) { arena_alloc(arena, SIZE_MAX / 4 + 2, 4); }

static void reserve_too_much(void *arena) {
  VEC(uint32_t) numbers = {};
  VEC_RESERVE(arena, &numbers, SIZE_MAX / 4 + 2);
}

static void overflowing_sizes_are_refused(void **state) {
  assert_raises(allocate_too_much, *state, FAILURE_EXHAUSTED, "out of memory");
  assert_raises(reserve_too_much, *state, FAILURE_EXHAUSTED, "out of memory");
}

static void a_vector_may_push_its_own_item(void **state) {
  VEC(size_t) numbers = {};
  VEC_PUSH(*state, &numbers, 0);
  for (size_t i = 0; i < 10000; i++) VEC_PUSH(*state, &numbers, numbers.items[i] + 1);
  size_t expected = 0;
  VEC_EACH (number, &numbers) assert_int_equal(*number, expected++);
  assert_int_equal(expected, 10001);
}

static void a_map_agrees_with_an_array(void **state) {
  enum { KEYS = 60 };
  static const char keys[KEYS];
  const void *expected[KEYS][KEYS] = {};
  struct random random = {3};
  struct map map = {.arena = *state};
  size_t count = 0;
  for (int round = 0; round < 10000; round++) {
    uint32_t first = random_below(&random, KEYS);
    uint32_t second = random_below(&random, KEYS);
    assert_ptr_equal(map_get2(&map, &keys[first], &keys[second]), expected[first][second]);
    count += !expected[first][second];
    expected[first][second] = &keys[round % KEYS];
    map_put2(&map, &keys[first], &keys[second], expected[first][second]);
  }
  assert_int_equal(map.count, count);
  assert_null(map_get(&map, keys));
}

static void keys_are_numbered_in_order_of_appearance(void **state) {
  struct numbering numbering = {.arena = *state};
  assert_int_equal(numbering_find(&numbering, "", 0), NO_NUMBER);
  for (int pass = 0; pass < 2; pass++)
    for (uint32_t i = 0; i < 200000; i++) assert_int_equal(numbering_add(&numbering, &i, 4), i);
  assert_int_equal(numbering_add(&numbering, nullptr, 0), 200000);
  assert_int_equal(numbering_find(&numbering, "", 0), 200000);
  assert_int_equal(numbering_find(&numbering, "\0\0", 3), NO_NUMBER);
  size_t bytes;
  assert_int_equal(*(const uint32_t *)numbering_key(&numbering, 77, &bytes), 77);
  assert_int_equal(bytes, 4);
}

static void text_of_any_length_is_formatted(void **state) {
  struct text text = {.arena = *state};
  assert_string_equal(text_string(&text), "");
  for (int width = 1; width < 600; width++) {
    size_t before = text.length;
    text_format(&text, "%*d", width, 7);
    assert_int_equal(text.length - before, width);
    assert_string_equal(text_string(&text) + before, arena_format(*state, "%*d", width, 7));
  }
}

static void equal_names_are_one_pointer(void **state) {
  assert_ptr_equal(name_intern(arena_format(*state, "left")), name_intern_bytes("leftover", 4));
  assert_ptr_not_equal(name_intern("left"), name_intern("right"));
  assert_string_equal(name_intern_bytes(nullptr, 0), "");
}

int main(void) {
  const struct CMUnitTest tests[] = {
      cmocka_unit_test(allocations_are_zeroed_aligned_and_apart),
      cmocka_unit_test(resizing_keeps_contents_and_zeroes_the_rest),
      cmocka_unit_test(a_large_block_is_given_back),
      cmocka_unit_test(resizing_another_arenas_block_copies_it),
      cmocka_unit_test(freeing_takes_children_then_deferred_calls),
      cmocka_unit_test(threads_share_a_parent),
      cmocka_unit_test(overflowing_sizes_are_refused),
      cmocka_unit_test(a_vector_may_push_its_own_item),
      cmocka_unit_test(a_map_agrees_with_an_array),
      cmocka_unit_test(keys_are_numbered_in_order_of_appearance),
      cmocka_unit_test(text_of_any_length_is_formatted),
      cmocka_unit_test(equal_names_are_one_pointer),
  };
  return RUN_TESTS(tests);
}
