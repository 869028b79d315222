#include "support/script.h"

#include "support/unit.h"
#include "syntax/print.h"

#include <string.h>

static struct parsed with_messages(struct parsed parsed) {
  struct text text = {.arena = parsed.diag.arena};
  diag_render(&parsed.diag, false, &text);
  parsed.messages = text_string(&text);
  return parsed;
}

struct parsed script_parse(struct arena *arena, const char *path, const char *text) {
  struct parsed parsed = {.diag = {.arena = arena}};
  parsed.tree =
      parse_declarations(arena, source_new(arena, path, text, strlen(text)), nullptr, &parsed.diag);
  return with_messages(parsed);
}

struct parsed script_load(struct arena *arena, const char *path) {
  struct parsed parsed = {.diag = {.arena = arena}};
  source_vec files = {};
  parsed.tree = parse_file(arena, path, &files, &parsed.diag);
  return with_messages(parsed);
}

const char *script_print(struct arena *arena, const struct node *node, size_t width) {
  struct text text = {.arena = arena};
  print_node(&text, node, &(struct print_style){.width = width});
  return text_string(&text);
}

void assert_prints_back(struct arena *arena, const char *path, const struct node *script) {
  static const size_t widths[] = {0, 1, 30, 100};
  for (size_t i = 0; i < COUNT_OF(widths); i++) {
    const char *text = script_print(arena, script, widths[i]);
    struct parsed again = script_parse(arena, path, text);
    if (!node_equal(script, again.tree) || again.diag.list.count > 0)
      fail_msg("%s at width %zu:\n%.2000s\n%.2000s", path, widths[i], text, again.messages);
  }
}

void assert_mentions(const char *text, const char *words) {
  if (!strstr(text, words)) fail_msg("expected \"%s\" in:\n%.2000s", words, text);
}
