/* The layout of assertions in the tree.
 *
 * NODE_ASSERT has the kids: process, operand?, NODE_OPTION*. For a refinement the process is the
 * implementation and the operand the specification. Its span starts at the word `assert`.
 * NODE_OPTION has its `enum option_kind` as number, and one kid, which may be null.
 * The span of a NODE_STRING includes its quotes. */
#ifndef SYMCSP_SYNTAX_ASSERTION_H
#define SYMCSP_SYNTAX_ASSERTION_H

#include "syntax/ast.h"

enum claim_kind {
  CLAIM_REFINES, /* the specification */
  CLAIM_DEADLOCK_FREE,
  CLAIM_DIVERGENCE_FREE,
  CLAIM_DETERMINISTIC,
  CLAIM_HAS_TRACE,   /* a sequence of events */
  CLAIM_INVARIANT,   /* NODE_PAIR of [call pattern] and the condition */
  CLAIM_NEVER_STUCK, /* a set of events, or null */
  CLAIM_NEVER,       /* NODE_STRING, as for the next three */
  CLAIM_ALWAYS,
  CLAIM_LTL,
  CLAIM_CTL,
};

enum model {
  MODEL_DEFAULT,
  MODEL_T,
  MODEL_F,
  MODEL_FD,
  MODEL_R,
  MODEL_RD,
  MODEL_V,
  MODEL_VD,
};

enum option_kind {
  OPTION_SPEED,        /* text: its words. It cannot change a verdict */
  OPTION_TAU_PRIORITY, /* a set of events */
  OPTION_WHERE,        /* a condition */
  OPTION_FAIR,
  OPTION_NON_BLOCKING, /* a set of events */
};

struct assertion_form {
  enum claim_kind claim;
  enum model model;
  bool negated;
  bool in_pragma;
};

/* The form is packed into the node's number. */
struct assertion_form assertion_form(const struct node *assertion);
int64_t assertion_pack(struct assertion_form form);
/* The NODE_OPTION of that kind, or null. */
const struct node *assertion_option(const struct node *assertion, enum option_kind kind);

/* As scripts spell them, such as "deadlock free", "FD" and "non blocking". */
const char *claim_words(enum claim_kind claim);
const char *model_letters(enum model model);
const char *option_words(enum option_kind option);

#endif
