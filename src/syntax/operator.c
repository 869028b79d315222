#include "syntax/operator.h"

/* node, token, closing token, level */
#define INFIXES(X)                                                                                 \
  X(BOTH, BOTH, END, BOTH)                                                                         \
  X(HIDE, BACKSLASH, END, HIDE)                                                                    \
  X(PROJECT, PROJECT, END, HIDE)                                                                   \
  X(INTERLEAVE, INTERLEAVE, END, INTERLEAVE)                                                       \
  X(PARALLEL, OPEN_PARALLEL, CLOSE_PARALLEL, PARALLEL)                                             \
  X(ALPHABETISED, OPEN_BRACKET, CLOSE_BRACKET, PARALLEL)                                           \
  X(INTERNAL, INTERNAL, END, INTERNAL)                                                             \
  X(EXTERNAL, EXTERNAL, END, EXTERNAL)                                                             \
  X(SYNC_EXTERNAL, OPEN_SYNC_EXTERNAL, CLOSE_SYNC_EXTERNAL, EXTERNAL)                              \
  X(INTERRUPT, INTERRUPT, END, INTERRUPT)                                                          \
  X(SYNC_INTERRUPT, OPEN_SYNC_INTERRUPT, CLOSE_SYNC_INTERRUPT, INTERRUPT)                          \
  X(TIMEOUT, TIMEOUT, END, TIMEOUT)                                                                \
  X(THEN, SEMICOLON, END, THEN)                                                                    \
  X(PREFIX, ARROW, END, PREFIX)                                                                    \
  X(GUARD, GUARD, END, PREFIX)                                                                     \
  X(DOT, DOT, END, DOT)                                                                            \
  X(OR, OR, END, OR)                                                                               \
  X(AND, AND, END, AND)                                                                            \
  X(EQUAL, EQUAL, END, COMPARE)                                                                    \
  X(UNEQUAL, UNEQUAL, END, COMPARE)                                                                \
  X(LESS, LESS, END, COMPARE)                                                                      \
  X(AT_MOST, AT_MOST, END, COMPARE)                                                                \
  X(GREATER, GREATER, END, COMPARE)                                                                \
  X(AT_LEAST, AT_LEAST, END, COMPARE)                                                              \
  X(ADD, PLUS, END, SUM)                                                                           \
  X(SUBTRACT, MINUS, END, SUM)                                                                     \
  X(MULTIPLY, TIMES, END, PRODUCT)                                                                 \
  X(DIVIDE, DIVIDE, END, PRODUCT)                                                                  \
  X(MODULO, MODULO, END, PRODUCT)                                                                  \
  X(CONCAT, CONCAT, END, CONCAT)                                                                   \
  X(APPLY, OPEN_PAREN, CLOSE_PAREN, POSTFIX)                                                       \
  X(RENAME, OPEN_RENAME, CLOSE_BRACKET, POSTFIX)

#define INFIXES_SHARING_A_TOKEN(X)                                                                 \
  X(EXCEPTION, OPEN_PARALLEL, CLOSE_EXCEPTION, PARALLEL)                                           \
  X(LINKED, OPEN_BRACKET, CLOSE_BRACKET, PARALLEL)

#define INFIXES_SHARING_A_NODE(X)                                                                  \
  X(PREFIX, INPUT, END, PREFIX)                                                                    \
  X(PREFIX, OUTPUT, END, PREFIX)                                                                   \
  X(PREFIX, PICK, END, PREFIX)

#define LEADINGS(X)                                                                                \
  X(NEGATE, MINUS, END, PRODUCT)                                                                   \
  X(LENGTH, LENGTH, END, CONCAT)                                                                   \
  X(NOT, NOT, END, COMPARE)                                                                        \
  X(IF, IF, END, ANY)                                                                              \
  X(LET, LET, END, ANY)                                                                            \
  X(LAMBDA, BACKSLASH, END, ANY)                                                                   \
  X(REPLICATED_EXTERNAL, EXTERNAL, END, ANY)                                                       \
  X(REPLICATED_INTERNAL, INTERNAL, END, ANY)                                                       \
  X(REPLICATED_INTERLEAVE, INTERLEAVE, END, ANY)                                                   \
  X(REPLICATED_THEN, SEMICOLON, END, ANY)                                                          \
  X(REPLICATED_SYNC_EXTERNAL, OPEN_SYNC_EXTERNAL, CLOSE_SYNC_EXTERNAL, ANY)                        \
  X(REPLICATED_PARALLEL, OPEN_PARALLEL, CLOSE_PARALLEL, ANY)                                       \
  X(REPLICATED_LINKED, OPEN_BRACKET, CLOSE_BRACKET, ANY)                                           \
  X(REPLICATED_ALPHABETISED, ALPHABETISED, END, PARALLEL)

#define BY_TOKEN(node, token, closer, level)                                                       \
  [TOKEN_##token] = {NODE_##node, TOKEN_##token, TOKEN_##closer, LEVEL_##level},
#define BY_NODE(node, token, closer, level)                                                        \
  [NODE_##node] = {NODE_##node, TOKEN_##token, TOKEN_##closer, LEVEL_##level},

enum { OPERATOR_KINDS = NODE_REPLICATED_LINKED + 1 };

const struct infix *infix_of_token(enum token_kind token) {
  static const struct infix table[TOKEN_KIND_COUNT] = {INFIXES(BY_TOKEN)
                                                           INFIXES_SHARING_A_NODE(BY_TOKEN)};
  return &table[token];
}

const struct infix *infix_of_node(enum node_kind kind) {
  static const struct infix table[OPERATOR_KINDS] = {INFIXES(BY_NODE)
                                                         INFIXES_SHARING_A_TOKEN(BY_NODE)};
  return &table[kind <= NODE_REPLICATED_LINKED ? kind : NODE_LIST];
}

const struct leading *leading_of_token(enum token_kind token) {
  static const struct leading table[TOKEN_KIND_COUNT] = {LEADINGS(BY_TOKEN)};
  return &table[token];
}

const struct leading *leading_of_node(enum node_kind kind) {
  static const struct leading table[OPERATOR_KINDS] = {LEADINGS(BY_NODE)};
  return &table[kind <= NODE_REPLICATED_LINKED ? kind : NODE_LIST];
}

static bool groups_right(enum level level) { return level == LEVEL_PREFIX || level == LEVEL_DOT; }

enum level level_on_left(enum level level) {
  bool never_groups = level == LEVEL_BOTH || level == LEVEL_PARALLEL || level == LEVEL_COMPARE;
  return never_groups || groups_right(level) ? (enum level)(level + 1) : level;
}

enum level level_on_right(enum level level) {
  /* A process operator after the set takes the whole hiding as its left side. */
  if (level == LEVEL_HIDE) return LEVEL_DOT;
  return groups_right(level) ? level : (enum level)(level + 1);
}
