/* Text to tree. Each function returns null after it has reported errors. */
#ifndef SYMCSP_SYNTAX_PARSE_H
#define SYMCSP_SYNTAX_PARSE_H

#include "base/diag.h"
#include "syntax/ast.h"

typedef VEC(const struct source *) source_vec;

/* A NODE_LIST of declarations. Every file that was read is added to `files`. "-" is standard
 * input. */
struct node *parse_file(struct arena *arena, const char *path, source_vec *files,
                        struct diag *diag);
/* It appends the files that the text includes to `files`, which may be null. */
struct node *parse_declarations(struct arena *arena, const struct source *source, source_vec *files,
                                struct diag *diag);

/* These read a span, so that a mistake inside a string is reported at its own column. */
struct node *parse_expression(struct arena *arena, struct span text, struct diag *diag);
/* A NODE_LIST of expressions separated by commas. */
struct node *parse_expressions(struct arena *arena, struct span text, struct diag *diag);
/* What follows the word `assert`, read as in a pragma. */
struct node *parse_assertion(struct arena *arena, struct span text, struct diag *diag);
/* What follows `::`, as a NODE_ANNOTATION with no names. */
struct node *parse_signature(struct arena *arena, struct span text, struct diag *diag);

static inline struct span source_span(const struct source *source) {
  return (struct span){source, 0, source->length};
}

#endif
