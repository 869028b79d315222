/* Text for people, which may hold anything that a user wrote. */
#ifndef SYMCSP_EMIT_PROSE_H
#define SYMCSP_EMIT_PROSE_H

#include "base/text.h"

/* A copy on one line, in valid UTF-8 with no control characters, and cut to `most` characters. */
const char *prose_shorten(struct arena *arena, const char *text, size_t most);
/* Adds lines of about `width` bytes, broken at spaces, each between `before` and `after`. */
void prose_wrap(struct text *out, const char *text, size_t width, const char *before,
                const char *after);

/* Each ends in a newline. */
size_t prose_line_count(const char *lines);

#endif
