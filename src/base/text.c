#include "base/text.h"

#include "base/failure.h"
#include "base/vec.h"

#include <glib.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

/* Makes room for `length` more bytes and a null, and returns their place. */
static char *reserve(struct text *text, size_t length) {
  size_t wanted = text->length + length + 1;
  if (wanted > text->capacity)
    text->bytes = vec_grow(text->arena, text->bytes, &text->capacity, wanted, 1);
  return text->bytes + text->length;
}

void text_add(struct text *text, const char *string) {
  text_add_bytes(text, string, strlen(string));
}

void text_add_bytes(struct text *text, const char *bytes, size_t length) {
  char *place = reserve(text, length);
  if (length) memcpy(place, bytes, length);
  place[length] = '\0';
  text->length += length;
}

void text_add_character(struct text *text, uint32_t character) {
  enum { MOST_UTF8_BYTES = 6 };
  char bytes[MOST_UTF8_BYTES];
  text_add_bytes(text, bytes, (size_t)g_unichar_to_utf8(character, bytes));
}

void text_format(struct text *text, const char *format, ...) {
  char attempt[256];
  va_list arguments;
  va_start(arguments, format);
  int length = vsnprintf(attempt, sizeof attempt, format, arguments);
  va_end(arguments);
  if (length < 0) fail(FAILURE_LIMIT, (struct span){}, "a piece of text is longer than 2 GiB");
  if ((size_t)length < sizeof attempt) {
    text_add_bytes(text, attempt, (size_t)length);
    return;
  }
  char *place = reserve(text, (size_t)length);
  va_start(arguments, format);
  text->length += (size_t)vsnprintf(place, (size_t)length + 1, format, arguments);
  va_end(arguments);
}

const char *text_string(const struct text *text) {
  if (!text->bytes) return "";
  /* The owner may have cut the text by lowering its length. */
  if (text->bytes[text->length]) text->bytes[text->length] = '\0';
  return text->bytes;
}

bool series_next(struct series *series) {
  if (++series->count > series->most && series->most) return false;
  if (series->joiner) text_add(series->out, series->joiner);
  series->joiner = series->later ? series->later : ", ";
  return true;
}

void series_add(struct series *series, const char *item) {
  if (series_next(series)) text_add(series->out, item);
}

bool series_end(const struct series *series) {
  if (!series->most || series->count <= series->most) return false;
  text_format(series->out, " and %zu more", series->count - series->most);
  return true;
}

static int compare_strings(const void *left, const void *right) {
  return strcmp(*(const char *const *)left, *(const char *const *)right);
}

void strings_sort(const char **strings, size_t count) {
  if (count > 0) qsort((void *)strings, count, sizeof *strings, compare_strings);
}

const char *path_name(const char *path) {
  const char *slash = strrchr(path, '/');
  return slash ? slash + 1 : path;
}

const char *path_beside(struct arena *arena, const char *neighbour, const char *path) {
  if (g_path_is_absolute(path)) return path;
  return arena_format(arena, "%.*s%s", (int)(path_name(neighbour) - neighbour), neighbour, path);
}

/* Not `g_intern_string`, which leaks its old table each time that it grows. */
const char *name_intern(const char *string) {
  enum { CHUNK_BYTES = 16384 };
  static GMutex lock;
  static GStringChunk *names;
  g_mutex_lock(&lock);
  if (!names) names = g_string_chunk_new(CHUNK_BYTES);
  const char *name = g_string_chunk_insert_const(names, string);
  g_mutex_unlock(&lock);
  return name;
}

const char *name_intern_bytes(const char *bytes, size_t length) {
  char *string = g_strndup(length ? bytes : "", length);
  const char *name = name_intern(string);
  g_free(string);
  return name;
}
