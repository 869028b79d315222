/* Source texts and places in them. */
#ifndef SYMCSP_BASE_SOURCE_H
#define SYMCSP_BASE_SOURCE_H

#include "base/arena.h"

#include <stdint.h>

struct source {
  const char *path; /* as messages show it, such as "model.csp" or "<process>" */
  const char *text; /* valid UTF-8, ended by a null byte */
  uint32_t length;
  const uint32_t *line_starts;
  uint32_t line_count;
};

/* Bytes `start` up to `end`. A null source is no place. */
struct span {
  const struct source *source;
  uint32_t start, end;
};

/* Copies both strings. Drops a byte-order mark and replaces bytes that are not UTF-8. */
const struct source *source_new(struct arena *arena, const char *path, const char *bytes,
                                size_t length);

/* Both count from 1, the column in characters; 0 for no place. */
unsigned span_line(struct span span);
unsigned span_column(struct span span);
const char *span_text(struct arena *arena, struct span span);

#endif
