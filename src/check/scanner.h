/* What the readers of patterns and of formulas share. A mistake raises FAILURE_INPUT at its own
 * place within the string. */
#ifndef SYMCSP_CHECK_SCANNER_H
#define SYMCSP_CHECK_SCANNER_H

#include "check/alphabet.h"

/* Evaluates the expressions in `list`, which commas separate, and appends them. */
struct name_reader {
  void (*read)(void *data, struct span list, struct arena *arena, event_name_vec *out);
  void *data;
};

struct scanner {
  struct arena *arena;
  struct span rest; /* starts at no blank */
  const struct name_reader *reader;
  event_name_vec names;
  unsigned depth;
};

/* `string` includes its quotes. */
struct scanner scanner_new(struct arena *arena, struct span string,
                           const struct name_reader *reader);
/* The next byte, or 0 at the end. */
char scanner_peek(const struct scanner *scanner);
/* The letters, digits and underscores that come next; or else one character. */
struct span scanner_word(const struct scanner *scanner);
/* Passes over `token` if it comes next. One that ends in a letter must be a whole word. */
bool scanner_accept(struct scanner *scanner, const char *token);
void scanner_skip(struct scanner *scanner, uint32_t bytes);
[[noreturn]] void scanner_expected(const struct scanner *scanner, const char *what);
/* Reads up to and over the `]` that closes the bracket at `open`. */
struct name_range scanner_names(struct scanner *scanner, struct span open);
/* These two stand around each nested part. */
void scanner_enter(struct scanner *scanner);
void scanner_leave(struct scanner *scanner);

#endif
