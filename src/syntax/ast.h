/* The syntax tree. Parentheses leave no node. Each kind lists its kids; `x?` may be null, `x*` is
 * any number, and [x] is a NODE_LIST of them. Patterns use the kinds of the expressions that they
 * look like. */
#ifndef SYMCSP_SYNTAX_AST_H
#define SYMCSP_SYNTAX_AST_H

#include "base/source.h"
#include "base/vec.h"

enum node_kind {
  NODE_LIST, /* item* */

  NODE_NAME,     /* text, which may be qualified: "M::x" */
  NODE_WILDCARD, /* patterns only */
  NODE_BOTH,     /* patterns only: left @@ right */
  NODE_INTEGER,  /* text: decimal digits */
  NODE_BOOLEAN,  /* number */
  NODE_CHAR,     /* number: a code point */
  NODE_STRING,   /* text: UTF-8, escapes decoded */
  NODE_APPLY,    /* function, argument* */
  NODE_LAMBDA,   /* [pattern], body */
  NODE_LET,      /* [declaration], body */
  NODE_IF,       /* condition, then, else */
  NODE_TUPLE,    /* item* */
  NODE_MAP,      /* NODE_PAIR* */
  NODE_PAIR,     /* left, right: of a map, a renaming or a link */

  /* [item], [statement]? The only item may be a NODE_RANGE. */
  NODE_SEQUENCE,
  NODE_SET,
  NODE_PRODUCTIONS,
  NODE_RANGE,     /* low, high? */
  NODE_GENERATOR, /* pattern, source. Any other statement is a Boolean expression */

  /* operand */
  NODE_NEGATE,
  NODE_LENGTH,
  NODE_NOT,

  /* left, right */
  NODE_CONCAT,
  NODE_MULTIPLY,
  NODE_DIVIDE,
  NODE_MODULO,
  NODE_ADD,
  NODE_SUBTRACT,
  NODE_EQUAL,
  NODE_UNEQUAL,
  NODE_LESS,
  NODE_AT_MOST,
  NODE_GREATER,
  NODE_AT_LEAST,
  NODE_AND,
  NODE_OR,
  NODE_DOT,

  /* Process operators run from here to NODE_REPLICATED_LINKED. */
  NODE_PREFIX,         /* event, [field], process */
  NODE_GUARD,          /* condition, process */
  NODE_THEN,           /* P ; Q */
  NODE_TIMEOUT,        /* P [> Q */
  NODE_INTERRUPT,      /* P /\ Q */
  NODE_EXTERNAL,       /* P [] Q */
  NODE_INTERNAL,       /* P |~| Q */
  NODE_INTERLEAVE,     /* P ||| Q */
  NODE_HIDE,           /* P, set */
  NODE_PROJECT,        /* P, set */
  NODE_SYNC_EXTERNAL,  /* P, Q, set */
  NODE_SYNC_INTERRUPT, /* P, Q, set */
  NODE_EXCEPTION,      /* P, Q, set */
  NODE_PARALLEL,       /* P, Q, set */
  NODE_ALPHABETISED,   /* P, Q, left set, right set */
  NODE_LINKED,         /* P, Q, [NODE_PAIR], [statement]? */
  NODE_RENAME,         /* P, [NODE_PAIR], [statement]? */
  /* [statement], body, and then: */
  NODE_REPLICATED_EXTERNAL,
  NODE_REPLICATED_INTERNAL,
  NODE_REPLICATED_INTERLEAVE,
  NODE_REPLICATED_THEN,
  NODE_REPLICATED_SYNC_EXTERNAL, /* set */
  NODE_REPLICATED_PARALLEL,      /* set */
  NODE_REPLICATED_ALPHABETISED,  /* alphabet, in the scope of the statements */
  NODE_REPLICATED_LINKED,        /* [NODE_PAIR], [statement]? */

  NODE_OUTPUT, /* !value */
  NODE_INPUT,  /* ?pattern, set? */
  NODE_PICK,   /* $pattern, set? */

  NODE_CHANNEL,     /* [NODE_NAME], field* */
  NODE_DATATYPE,    /* NODE_NAME, NODE_ALTERNATIVE* */
  NODE_SUBTYPE,     /* NODE_NAME, NODE_ALTERNATIVE* */
  NODE_ALTERNATIVE, /* NODE_NAME, field*. A field is a type expression with no outer dot */
  NODE_NAMETYPE,    /* NODE_NAME, type expression */
  NODE_DEFINITION,  /* pattern, value */
  NODE_FUNCTION,    /* NODE_NAME, NODE_CLAUSE*: adjacent clauses of one name */
  NODE_CLAUSE,      /* [[pattern]], body: a list for each curried group */
  NODE_ANNOTATION,  /* [NODE_NAME], [NODE_CONSTRAINT], type */
  NODE_MODULE,      /* NODE_NAME, [pattern]?, [private declaration], [exported declaration] */
  NODE_INSTANCE,    /* NODE_NAME, the module's NODE_NAME, argument* */
  NODE_TIMED,       /* function?, [declaration] */
  NODE_TRANSPARENT, /* NODE_NAME* */
  NODE_EXTERN,      /* NODE_NAME* */
  NODE_PRINT,       /* value */
  NODE_INCLUDE,     /* text: the path as written; declaration* of that file */
  NODE_ASSERT,      /* see syntax/assertion.h */
  NODE_OPTION,      /* see syntax/assertion.h */

  /* Types in annotations are NODE_NAME, NODE_TUPLE, NODE_DOT and these: */
  NODE_CONSTRAINT,      /* text: the class; NODE_NAME */
  NODE_TYPE_SET,        /* item */
  NODE_TYPE_SEQUENCE,   /* item */
  NODE_TYPE_MAP,        /* key, value */
  NODE_TYPE_FUNCTION,   /* [argument], result */
  NODE_TYPE_DOTABLE,    /* field => result */
  NODE_TYPE_EXTENDABLE, /* variable =>* result */
};

struct node {
  enum node_kind kind;
  uint32_t count;
  struct node **kids;
  struct span span;
  const char *text; /* interned */
  int64_t number;

  /* Filled in by `types`. */
  struct binding *binding; /* of a NODE_NAME, where it is declared as well as where it is used */
  struct type *type;       /* of an expression or a pattern */
};

typedef VEC(struct node *) node_vec;

/* Copies `kids`. */
struct node *node_new(struct arena *arena, enum node_kind kind, struct span span, size_t count,
                      struct node *const *kids);
/* A deep copy, without what `types` filled in. */
struct node *node_clone(struct arena *arena, const struct node *node);
/* Compares shape and text, not places. */
bool node_equal(const struct node *left, const struct node *right);

/* Appends the operands of a dotted value, however its dots are grouped. */
void node_dotted_parts(struct arena *arena, struct node *node, node_vec *out);

static inline bool node_is_process_operator(const struct node *node) {
  return node->kind >= NODE_PREFIX && node->kind <= NODE_REPLICATED_LINKED;
}

#endif
