/* Strings: a builder, and interned names. */
#ifndef SYMCSP_BASE_TEXT_H
#define SYMCSP_BASE_TEXT_H

#include "base/arena.h"

/* Initialise with `{.arena = arena}`. */
struct text {
  struct arena *arena;
  char *bytes;
  size_t length, capacity;
};

void text_add(struct text *text, const char *string);
void text_add_bytes(struct text *text, const char *bytes, size_t length);
void text_format(struct text *text, const char *format, ...) __attribute__((format(printf, 2, 3)));
/* Never null; valid until the next addition. */
const char *text_string(const struct text *text);

/* The ending of a regular noun that follows this number. */
static inline const char *plural(size_t count) { return count == 1 ? "" : "s"; }

/* Equal names are equal pointers, and last as long as the program. */
const char *name_intern(const char *string);
const char *name_intern_bytes(const char *bytes, size_t length);

#endif
