/* Terms back to syntax, as a person would write them. */
#ifndef SYMCSP_DATA_EXPRESS_H
#define SYMCSP_DATA_EXPRESS_H

#include "data/term.h"
#include "syntax/ast.h"

/* Any member may be null. */
struct naming {
  const char *const *variables; /* by position */
  const char *const *chosen;
  /* Is asked first about each subterm, and returns null to have the default. */
  struct node *(*special)(struct arena *arena, term t, const struct naming *naming);
  /* Whether the script declares this name, so that a pattern could not bind it. */
  bool (*is_taken)(const char *name, void *data);
  void *data;
  /* Show a value item by item, with no `let`, and with no range or description that can be listed.
   */
  bool spell_out;
  /* Is set in what `special` is given, so that its own calls of `term_express` share the names. */
  struct expresser *expresser;
};

/* A name that stands for a declaration of the script carries its binding. `naming` may be null. */
struct node *term_express(struct arena *arena, term t, const struct naming *naming);
const char *term_text(struct arena *arena, term t, const struct naming *naming);
/* For messages: cut short if it is long, and valid until a few more calls. */
const char *term_brief(term t);

#endif
