#include "emit/prose.h"

#include <glib.h>
#include <string.h>

const char *prose_shorten(struct arena *arena, const char *text, size_t most) {
  size_t plain = 0;
  while (plain < most && g_ascii_isprint(text[plain])) plain++;
  if (!text[plain]) return ARENA_COPY(arena, char, text, plain + 1);
  char *valid = g_utf8_make_valid(text, -1);
  arena_defer(arena, g_free, valid);
  struct text out = {.arena = arena};
  const char *at = valid;
  for (size_t count = 0; *at && count < most; count++, at = g_utf8_next_char(at)) {
    gunichar character = g_utf8_get_char(at);
    if (g_unichar_isprint(character) && !g_unichar_isspace(character))
      text_add_bytes(&out, at, (size_t)(g_utf8_next_char(at) - at));
    else
      text_add(&out, " ");
  }
  if (*at) text_add(&out, "...");
  return text_string(&out);
}

/* Prefers the end of a clause, unless that leaves the line very short. */
static size_t line_length(const char *text, size_t width) {
  if (strnlen(text, width + 1) <= width) return strlen(text);
  for (const char *stop = ";,"; *stop; stop++)
    for (size_t at = width; at > width / 3; at--)
      if (text[at] == ' ' && text[at - 1] == *stop) return at;
  for (size_t at = width; at > 0; at--)
    if (text[at] == ' ') return at;
  return strcspn(text, " ");
}

void prose_wrap(struct text *out, const char *text, size_t width, const char *before,
                const char *after) {
  for (text += strspn(text, " "); *text; text += strspn(text, " ")) {
    size_t length = line_length(text, width);
    text_add(out, before);
    text_add_bytes(out, text, length);
    text_add(out, after);
    text += length;
  }
}

size_t prose_line_count(const char *lines) {
  size_t count = 0;
  for (; *lines; lines++) count += *lines == '\n';
  return count;
}
