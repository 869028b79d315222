/* A checked script. Modules, instances, includes and Timed sections are gone: each instance has its
 * own copy of its module's declarations, with the module's parameters as definitions. Every
 * NODE_NAME has its binding, and every expression its type. */
#ifndef SYMCSP_TYPES_PROGRAM_H
#define SYMCSP_TYPES_PROGRAM_H

#include "base/diag.h"
#include "syntax/ast.h"
#include "types/builtins.h"

/* Each kind is followed by its `declaration`. */
enum binding_kind {
  BINDING_VARIABLE,    /* none: a pattern of a clause, lambda, generator or input binds it */
  BINDING_VALUE,       /* NODE_DEFINITION, whose pattern is this name or holds it */
  BINDING_FUNCTION,    /* NODE_FUNCTION */
  BINDING_CHANNEL,     /* NODE_CHANNEL */
  BINDING_CONSTRUCTOR, /* NODE_ALTERNATIVE */
  BINDING_DATATYPE,    /* NODE_DATATYPE */
  BINDING_SUBTYPE,     /* NODE_SUBTYPE */
  BINDING_NAMETYPE,    /* NODE_NAMETYPE */
  BINDING_BUILTIN,     /* none */
  BINDING_PARAMETER,   /* none: it stays symbolic */
};

/* What a definition inside `Timed(delay) {...}` needs. */
struct timing {
  struct node *delay; /* may be null */
  struct binding *tock;
};

struct binding {
  enum binding_kind kind;
  const char *name; /* interned; qualified if it belongs to a module: "N::x" */
  struct span span;
  struct node *declaration;
  struct type *type;
  bool is_local;     /* a variable, or declared by `let` */
  bool is_recursive; /* its declaration leads back to it */
  /* Unique in the program, and in order of declaration among channels and constructors. */
  uint32_t number;
  uint32_t arity;              /* channel, constructor: its fields, dotted types flattened */
  struct binding *datatype;    /* constructor */
  enum builtin builtin;        /* built-in */
  const struct timing *timing; /* null outside Timed sections; a `let` inside one inherits it */
};

static inline bool binding_is_symbol(const struct binding *binding) {
  return binding->kind == BINDING_CHANNEL || binding->kind == BINDING_CONSTRUCTOR;
}

typedef VEC(struct binding *) binding_vec;

struct program {
  struct arena *arena;
  binding_vec globals;    /* all that the script declares, in order */
  binding_vec parameters; /* the constants that were made symbolic */
  node_vec assertions, prints;
  struct scope *scope;
};

/* Replaces the definition of a constant or a nametype. With no value it becomes a parameter. */
struct override {
  struct node *name;
  struct node *value;
};

/* Null after errors. */
struct program *program_check(struct arena *arena, struct node *script,
                              const struct override *overrides, size_t override_count,
                              struct diag *diag);

enum expectation { EXPECT_ANY, EXPECT_PROCESS, EXPECT_BOOL, EXPECT_EVENT_PREFIX, EXPECT_EVENT_SET };

/* Checks an expression in the script's scope and returns it, or null after errors. If `parameters`
 * is given, an undefined name that stands for data becomes a BINDING_PARAMETER, found in that list
 * or appended to it, and a bare process function is applied to parameters named after its own. */
struct node *program_check_expression(struct program *program, struct node *expression,
                                      enum expectation expected, binding_vec *parameters,
                                      struct diag *diag);
/* For an assertion that is not in the script. */
bool program_check_assertion(struct program *program, struct node *assertion, struct diag *diag);
/* The undefined names of a checked assertion, in order of first appearance. */
binding_vec assertion_parameters(const struct program *program, const struct node *assertion);
/* For checking further expressions in the scope where the assertion stands. */
struct program assertion_program(const struct program *program, const struct node *assertion);
/* The Timed section around an operand of an assertion or a `print`, or null. */
const struct timing *program_timing(const struct program *program, const struct node *operand);
/* Adds declarations that hide earlier ones of the same name; nothing is added after errors. */
bool program_extend(struct program *program, struct node *declarations, struct diag *diag);

/* A top-level or built-in name, or null. */
struct binding *program_find(const struct program *program, const char *name);

#endif
