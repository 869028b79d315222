/* What the parts of the printer share. A line may break only next to a token that absorbs the
 * break, or between declarations. */
#ifndef SYMCSP_SYNTAX_PRINTER_H
#define SYMCSP_SYNTAX_PRINTER_H

#include "syntax/layout.h"
#include "syntax/operator.h"
#include "syntax/print.h"

enum { INDENT = 2 };

struct printer {
  struct layout layout;
  struct print_style style;
  bool in_sequence; /* so that `>` would close it */
};

typedef void node_writer(struct printer *printer, const struct node *node);

/* print.c */

/* Adds a space first if the text would otherwise merge with the token before it. */
void write_text(struct printer *printer, const char *text);
void write_token(struct printer *printer, enum token_kind kind);
/* The kids from `first` on, between commas. */
void write_kids(struct printer *printer, const struct node *node, uint32_t first,
                node_writer *write_kid);

/* write_expression.c */

void write_expression(struct printer *printer, const struct node *node);
/* One part of a dotted value. */
void write_field(struct printer *printer, const struct node *node);
/* The kids from `first` on, in parentheses. */
void write_arguments(struct printer *printer, const struct node *node, uint32_t first);

/* write_declaration.c */

void write_declaration(struct printer *printer, const struct node *node);
/* One a line. */
void write_declarations(struct printer *printer, const struct node *list);
bool declarations_fit_one_line(const struct node *list);
void write_type(struct printer *printer, const struct node *node);

/* write_assertion.c */

void write_assertion(struct printer *printer, const struct node *node);
void write_option(struct printer *printer, const struct node *option);

#endif
