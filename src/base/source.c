#include "base/source.h"

#include "base/failure.h"
#include "base/vec.h"

#include <glib.h>
#include <string.h>

/* Offsets still fit 32 bits when every byte gives way to a three-byte replacement. */
enum { LONGEST_SOURCE_BYTES = 1 << 30 };

static const char *valid_text(struct arena *arena, const char *bytes, size_t length) {
  static const char byte_order_mark[] = "\xEF\xBB\xBF";
  char *text = g_utf8_make_valid(length ? bytes : "", (gssize)length);
  arena_defer(arena, g_free, text);
  return g_str_has_prefix(text, byte_order_mark) ? text + strlen(byte_order_mark) : text;
}

static void index_lines(struct arena *arena, struct source *source) {
  number_vec starts = {};
  VEC_PUSH(arena, &starts, 0);
  const char *text = source->text;
  for (uint32_t i = 0; i < source->length; i++)
    if (text[i] == '\n' || (text[i] == '\r' && text[i + 1] != '\n'))
      VEC_PUSH(arena, &starts, i + 1);
  source->line_starts = starts.items;
  source->line_count = (uint32_t)starts.count;
}

const struct source *source_new(struct arena *arena, const char *path, const char *bytes,
                                size_t length) {
  if (length > LONGEST_SOURCE_BYTES)
    fail(FAILURE_LIMIT, (struct span){}, "'%s' is longer than the limit of 1 GiB", path);
  struct source *source = ARENA_NEW(arena, struct source);
  source->path = arena_format(arena, "%s", path);
  source->text = valid_text(arena, bytes, length);
  source->length = (uint32_t)strlen(source->text);
  index_lines(arena, source);
  return source;
}

unsigned span_line(struct span span) {
  if (!span.source) return 0;
  uint32_t low = 1;
  uint32_t high = span.source->line_count;
  while (low < high) {
    uint32_t middle = low + (high - low) / 2;
    if (span.source->line_starts[middle] <= span.start)
      low = middle + 1;
    else
      high = middle;
  }
  return low;
}

unsigned span_column(struct span span) {
  if (!span.source) return 0;
  uint32_t line_start = span.source->line_starts[span_line(span) - 1];
  return 1 + (unsigned)g_utf8_strlen(span.source->text + line_start, span.start - line_start);
}

const char *span_text(struct arena *arena, struct span span) {
  if (!span.source || span.end <= span.start) return "";
  size_t length = span.end - span.start;
  return memcpy(arena_alloc(arena, length + 1, 1), span.source->text + span.start, length);
}
