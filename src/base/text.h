/* Strings: a builder, lists, paths and interned names. */
#ifndef SYMCSP_BASE_TEXT_H
#define SYMCSP_BASE_TEXT_H

#include "base/arena.h"
#include <stdint.h>

/* Initialise with `{.arena = arena}`. */
struct text {
  struct arena *arena;
  char *bytes;
  size_t length, capacity;
};

void text_add(struct text *text, const char *string);
void text_add_bytes(struct text *text, const char *bytes, size_t length);
/* In UTF-8. */
void text_add_character(struct text *text, uint32_t character);
void text_format(struct text *text, const char *format, ...) __attribute__((format(printf, 2, 3)));
/* Never null; valid until the next addition. */
const char *text_string(const struct text *text);

/* The ending of a regular noun that follows this number. */
static inline const char *plural(size_t count) { return count == 1 ? "" : "s"; }

/* Writes a list such as "a, b and 3 more". */
struct series {
  struct text *out;
  const char *joiner; /* goes before the next item; may be null before the first */
  const char *later;  /* and before those after it; null is a comma */
  size_t most;        /* items that are shown; 0 is all */
  size_t count;
};

/* Counts an item. True if it is shown, in which case the caller writes it. */
bool series_next(struct series *series);
void series_add(struct series *series, const char *item);
/* Says how many were not shown. False if all were. */
bool series_end(const struct series *series);

/* By their bytes. */
void strings_sort(const char **strings, size_t count);

/* What follows the last slash. */
const char *path_name(const char *path);
/* `path` as seen from the folder of the file `neighbour`. */
const char *path_beside(struct arena *arena, const char *neighbour, const char *path);

/* Equal names are equal pointers, and last as long as the program. */
const char *name_intern(const char *string);
const char *name_intern_bytes(const char *bytes, size_t length);

#endif
