/* Sources, places and the rendering of messages. */
#include "base/diag.h"
#include "support/unit.h"

#include <string.h>

static struct span find(struct arena *arena, const char *text, const char *words) {
  const struct source *source = source_new(arena, "m.csp", text, strlen(text));
  uint32_t start = (uint32_t)(strstr(source->text, words) - source->text);
  return (struct span){source, start, start + (uint32_t)strlen(words)};
}

static const char *render(struct arena *arena, struct span span) {
  struct diag diag = {.arena = arena};
  struct text text = {.arena = arena};
  diag_error(&diag, span, "bad");
  diag_render(&diag, false, &text);
  return text_string(&text);
}

static void every_line_ending_counts_once(void **state) {
  struct span span = find(*state, "a\nb\r\nc\r\rλλ here", "here");
  assert_int_equal(span_line(span), 5);
  assert_int_equal(span_column(span), 4);
  assert_string_equal(span_text(*state, span), "here");
  assert_int_equal(span_line((struct span){}), 0);
  assert_int_equal(span_column((struct span){}), 0);
}

static void bytes_become_valid_text(void **state) {
  const struct source *source = source_new(*state, "m.csp", "\xEF\xBB\xBFx\xFFy\0z", 8);
  assert_string_equal(source->text, "x\uFFFDy\uFFFDz");
  assert_int_equal(source->length, 9);
  assert_int_equal(source_new(*state, "m.csp", nullptr, 0)->line_count, 1);
}

static void the_span_is_marked_on_its_first_line(void **state) {
  assert_string_equal(render(*state, find(*state, "x\r\nP = a ->\r\n Q", "a ->\r\n Q")),
                      "m.csp:2:5: error: bad\n  P = a ->\n      ^~~~\n");
}

static void the_end_of_the_text_is_marked(void **state) {
  struct span span = find(*state, "P =", "=");
  span.start = span.end;
  assert_string_equal(render(*state, span), "m.csp:1:4: error: bad\n  P =\n     ^\n");
}

static void the_mark_follows_tabs_wide_and_control_characters(void **state) {
  assert_string_equal(render(*state, find(*state, "\t日本\033 語", "語")),
                      "m.csp:1:6: error: bad\n"
                      "      日本<U+001B> 語\n"
                      "                   ^~\n");
}

static void a_long_line_is_cut_to_a_window(void **state) {
  const char *line = arena_format(*state, "%*s%*s", 5000, "here", 5000, "end");
  assert_string_equal(render(*state, find(*state, line, "here")),
                      arena_format(*state, "m.csp:1:4997: error: bad\n  ...%*s%*s\n%*s\n", 64,
                                   "here", 59, "...", 69, "^~~~"));
}

static void messages_without_a_place_name_the_program(void **state) {
  struct diag diag = {.arena = *state};
  struct text text = {.arena = *state};
  diag_error(&diag, (struct span){}, "cannot read '%s'", "\033\xFF");
  diag_note(&diag, (struct span){}, "because");
  diag_warning(&diag, (struct span){}, "beware");
  diag_render(&diag, false, &text);
  assert_int_equal(diag.error_count, 1);
  assert_string_equal(text_string(&text), "symcsp: error: cannot read '<U+001B>\uFFFD'\n"
                                          "symcsp: note: because\nsymcsp: warning: beware\n");
  diag_render(&diag, true, &text);
  assert_non_null(strstr(text_string(&text), "\033[1;31merror:\033[0m"));
}

int main(void) {
  const struct CMUnitTest tests[] = {
      cmocka_unit_test(every_line_ending_counts_once),
      cmocka_unit_test(bytes_become_valid_text),
      cmocka_unit_test(the_span_is_marked_on_its_first_line),
      cmocka_unit_test(the_end_of_the_text_is_marked),
      cmocka_unit_test(the_mark_follows_tabs_wide_and_control_characters),
      cmocka_unit_test(a_long_line_is_cut_to_a_window),
      cmocka_unit_test(messages_without_a_place_name_the_program),
  };
  return RUN_TESTS(tests);
}
