/* The operators and how tightly they bind: one table for the parser and the printer. */
#ifndef SYMCSP_SYNTAX_OPERATOR_H
#define SYMCSP_SYNTAX_OPERATOR_H

#include "syntax/ast.h"
#include "syntax/token.h"

/* Loosest first. */
enum level {
  LEVEL_NONE,
  LEVEL_ANY,
  LEVEL_BOTH,
  LEVEL_HIDE,
  LEVEL_INTERLEAVE,
  LEVEL_PARALLEL,
  LEVEL_INTERNAL,
  LEVEL_EXTERNAL,
  LEVEL_INTERRUPT,
  LEVEL_TIMEOUT,
  LEVEL_THEN,
  LEVEL_PREFIX,
  LEVEL_DOT,
  LEVEL_OR,
  LEVEL_AND,
  LEVEL_COMPARE,
  LEVEL_SUM,
  LEVEL_PRODUCT,
  LEVEL_CONCAT,
  LEVEL_POSTFIX,
};

/* An operator that follows its first operand. */
struct infix {
  enum node_kind kind;
  enum token_kind token;
  enum token_kind closer; /* of one that encloses a set, as `[| A |]` does */
  enum level level;       /* LEVEL_NONE: there is no such operator */
};

/* An operator that precedes its last operand, which runs over all of level `reach` or tighter. */
struct leading {
  enum node_kind kind;
  enum token_kind token, closer;
  enum level reach; /* LEVEL_NONE: there is no such operator */
};

/* Where several operators start with one token, this gives the commonest. */
const struct infix *infix_of_token(enum token_kind token);
const struct infix *infix_of_node(enum node_kind kind);
const struct leading *leading_of_token(enum token_kind token);
const struct leading *leading_of_node(enum node_kind kind);

/* The loosest operator that may stand unparenthesised on each side of one of this level. */
enum level level_on_left(enum level level);
enum level level_on_right(enum level level);

#endif
