/* Compiled expressions. Names have become slots, each `let` function and each process that runs
 * later has become a routine closed over the variables it uses, and Timed sections are gone. */
#ifndef SYMCSP_DATA_CODE_H
#define SYMCSP_DATA_CODE_H

#include "base/map.h"
#include "data/eval.h"

/* Each kind is followed by what it uses of `struct code`, and after a colon its kids. */
enum code_kind {
  CODE_CONSTANT, /* constant */
  CODE_SLOT,     /* area, number */
  CODE_GLOBAL,   /* definition */
  CODE_UNARY,    /* unary : operand */
  CODE_BINARY,   /* binary : left, right */
  CODE_VARIADIC, /* variadic : operand* */
  CODE_BUILTIN,  /* number : argument* */
  CODE_OPERATOR, /* number: enum process_operator : operand* */
  CODE_AND,      /* : left, right */
  CODE_OR,
  CODE_IF,      /* : condition, then, else */
  CODE_LET,     /* number: the first of as many local slots as values : value*, body */
  CODE_SELECT,  /* number: a local slot that the pattern fills : pattern, value */
  CODE_CALL,    /* routine : capture*, argument* */
  CODE_CLOSURE, /* routine, number: enum term_kind : capture* */
  CODE_APPLY,   /* : function, argument* */
  CODE_CLAUSES, /* index?, number : (CODE_LIST of patterns, body)*, what to do if none matches? */
  CODE_LIST,
  CODE_GENERATOR, /* number: 1 if it draws from a sequence : pattern, source */
  CODE_COLLECT,   /* variadic : CODE_LIST of statements, item* */
  CODE_SEQUENCE,  /* : CODE_LIST of statements, item*. It is the whole of its routine */
  CODE_RANGE,     /* : sequence. Among the items of those two, it stands for all that it holds */

  PATTERN_ANY,
  PATTERN_BIND,     /* number: a local slot */
  PATTERN_EQUAL,    /* : value */
  PATTERN_BOTH,     /* : pattern, pattern */
  PATTERN_TUPLE,    /* : pattern* */
  PATTERN_SET,      /* : pattern? */
  PATTERN_SEQUENCE, /* number: the kid of unknown length, or `count` if none : pattern* */
  PATTERN_DOTS,     /* : (pattern or PATTERN_SYMBOL)* */
  PATTERN_SYMBOL,   /* constant */
};

enum area { AREA_CAPTURES, AREA_ARGUMENTS, AREA_LOCALS, AREA_TOTAL };

typedef term unary_operator(term);
typedef term binary_operator(term, term);
typedef term variadic_operator(size_t, const term *);

struct code {
  enum code_kind kind;
  uint32_t count, number;
  uint8_t area;
  bool is_tail;    /* a call whose value is its routine's */
  bool is_process; /* a call or a CODE_VARIADIC that is known to give a process */
  bool may_sketch; /* its value only ever becomes part of its routine's: see data/sketch.h */
  union {
    term constant;
    struct definition *definition;
    struct routine *routine;
    unary_operator *unary;
    binary_operator *binary;
    variadic_operator *variadic;
    /* From a first argument to the position of its first clause. It covers `number` kids. */
    const struct map *index;
  };
  struct span span;
  const struct code *kids[];
};

/* Marks work in progress, and is void once a failure has abandoned that work. */
struct activity {
  unsigned failures;
  unsigned level; /* 0 if idle */
};

enum plainness { NEVER_PLAIN, PLAIN_IF_OPERANDS_ARE, ALWAYS_PLAIN };

struct routine {
  struct body body; /* first, so that a term's payload is both */
  struct evaluator *evaluator;
  const struct code *code;      /* a definition is compiled when it is first run */
  const struct binding *source; /* that definition */
  uint32_t local_count;
  uint32_t shape; /* 0 until it is asked for */
  bool gives_process;
  bool is_brief;            /* see `call_is_brief` */
  enum plainness plainness; /* whether a variable could stand for its result */
  struct activity activity;
};

struct definition {
  struct symbol symbol; /* first, so that a symbol leads to its definition */
  struct datatype datatype;
  struct evaluator *evaluator;
  const struct binding *binding;
  struct routine *routine;
  term value;
  struct activity activity;
};

struct evaluator {
  struct arena *arena;
  const struct program *program;
  struct map definitions; /* by binding */
  struct map references;  /* from a local definition to its captures */
  struct map resumed;     /* from a TERM_SUSPENDED, or a local definition, to its value */
  struct numbering shapes;
  term events;
  size_t events_as_of;
};

/* data/definition.c */
struct definition *definition_of(struct evaluator *evaluator, const struct binding *binding);
term definition_value(struct definition *definition);
term all_events(struct evaluator *evaluator);
struct routine *routine_new(struct evaluator *evaluator, struct span span);
struct routine *definition_routine(struct definition *definition);
enum plainness type_plainness(const struct type *type);
/* A local value that is computed at most once in its routine's frame, and is no routine itself. */
bool binding_lives_in_frame(const struct binding *binding);

/* data/compile_sketch.c. Sets `may_sketch` and `is_brief`, once the routine has its code. */
void mark_sketches(struct routine *routine);

/* data/compile_definition.c */
void compile_definition(struct routine *routine);
/* A routine whose arguments are `variables`. */
struct routine *compile_root(struct evaluator *evaluator, const struct node *expression,
                             bool is_type, size_t count, const struct binding *const *variables);
/* A routine whose code is the pattern, and whose local slots are `variables`, which it appends. */
struct routine *compile_root_pattern(struct evaluator *evaluator, const struct node *pattern,
                                     struct arena *arena, binding_vec *variables);

#endif
