/* Messages for the user, collected so that the caller decides where they go. */
#ifndef SYMCSP_BASE_DIAG_H
#define SYMCSP_BASE_DIAG_H

#include "base/source.h"
#include "base/text.h"
#include "base/vec.h"

enum severity { SEVERITY_ERROR, SEVERITY_WARNING, SEVERITY_NOTE };

struct diagnostic {
  enum severity severity; /* a note belongs to the message before it */
  struct span span;
  const char *message;
};

/* Initialise with `{.arena = arena}`. */
struct diag {
  struct arena *arena;
  VEC(struct diagnostic) list;
  size_t error_count;
};

#define DIAG_FORMAT __attribute__((format(printf, 3, 4)))
void diag_error(struct diag *diag, struct span span, const char *format, ...) DIAG_FORMAT;
void diag_warning(struct diag *diag, struct span span, const char *format, ...) DIAG_FORMAT;
void diag_note(struct diag *diag, struct span span, const char *format, ...) DIAG_FORMAT;

/* `file:line:column: error: message`, then the line with the span marked. */
void diag_render(const struct diag *diag, bool colour, struct text *out);

#endif
