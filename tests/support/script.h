/* Scripts from strings, and back. */
#ifndef SYMCSP_TESTS_SUPPORT_SCRIPT_H
#define SYMCSP_TESTS_SUPPORT_SCRIPT_H

#include "syntax/parse.h"

struct parsed {
  struct node *tree; /* null after an error */
  struct diag diag;
  const char *messages;
};

struct parsed script_parse(struct arena *arena, const char *path, const char *text);
struct parsed script_load(struct arena *arena, const char *path);
const char *script_print(struct arena *arena, const struct node *node, size_t width);
/* Asserts that the printed script parses to the same tree, at several widths, with no warning. */
void assert_prints_back(struct arena *arena, const char *path, const struct node *script);
void assert_mentions(const char *text, const char *words);

#endif
