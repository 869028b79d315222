/* Tree to text, with the fewest parentheses, in the form that FDR accepts. */
#ifndef SYMCSP_SYNTAX_PRINT_H
#define SYMCSP_SYNTAX_PRINT_H

#include "base/text.h"
#include "syntax/ast.h"

struct print_style {
  size_t width; /* lines are wrapped to fit where they can; 0 for no wrapping */
  /* Gives the spelling of each NODE_NAME. May be null. */
  const char *(*spell)(const struct node *name, void *data);
  void *data;
};

/* Any node: an expression, a declaration, or a script's NODE_LIST. `style` may be null. */
void print_node(struct text *out, const struct node *node, const struct print_style *style);

#endif
