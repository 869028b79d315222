/* The evaluator: syntax to terms. It computes what is known and simplifies what is not. */
#ifndef SYMCSP_DATA_EVAL_H
#define SYMCSP_DATA_EVAL_H

#include "data/dot.h"
#include "types/program.h"

enum body_role {
  BODY_PLAIN,
  BODY_STATE, /* a prefix or a choice: a call of it is a state as it stands */
  BODY_GUARD, /* a guarded process: a state while its condition is unknown */
};

/* A piece of the script that has been closed over the local variables that it uses. A term of it
 * holds their values, then its arguments. */
struct body {
  uint32_t serial;                /* orders bodies the same way on every run */
  const struct binding *function; /* if it is a whole named definition */
  const struct node *expression;  /* otherwise */
  const struct binding *owner;    /* the named definition that it lies in; may be null */
  struct span span;
  size_t capture_count, argument_count;
  const struct binding **captures;
  const char **names; /* of the captures, then of the arguments */
  enum body_role role;
  term idle_event; /* of a timed prefix: what it lets pass while it waits */
  /* If the owner's body comes straight to this one: for each of the owner's arguments, its position
   * among the captures, or -1. */
  const int *owner_arguments;
  size_t owner_arity;
};

static inline const struct body *term_body(term t) { return term_pointer(t); }

struct evaluator;

/* It lives in the term store, which the caller has entered. */
struct evaluator *evaluator_new(const struct program *program);
/* Gives a closed value to a parameter that has not been used yet. */
void evaluator_fix(struct evaluator *evaluator, const struct binding *parameter, term value);
/* Closed data of another evaluator of the same script, with this one's channels and constructors.
 */
term evaluator_adopt(struct evaluator *evaluator, term value);
/* Makes a channel, datatype, constructor or parameter that has not been used yet stand for one of
 * the other's, which may be of another script. */
void evaluator_share(struct evaluator *evaluator, const struct binding *binding,
                     struct evaluator *other, const struct binding *theirs);
/* A checked expression with no free local variables. The result may be or hold an error. */
term evaluate(struct evaluator *evaluator, const struct node *expression);
/* The same with values for its free variables, as an invariant's condition has. */
term evaluate_with(struct evaluator *evaluator, const struct node *expression, size_t count,
                   const struct binding *const *variables, const term *values);
/* Matches a pattern. Returns the condition, and appends each variable and its value. */
term evaluate_pattern(struct evaluator *evaluator, const struct node *pattern, term value,
                      struct arena *arena, binding_vec *variables, term_vec *values);
/* The value of a top-level name or the TERM_PARAMETER of a BINDING_PARAMETER. */
term evaluate_binding(struct evaluator *evaluator, const struct binding *binding);

term eval_apply(term function, size_t count, const term *arguments);
/* Runs the body of a TERM_CALL, TERM_SUSPENDED or TERM_RESIDUAL, over `values` in place of its
 * kids. A TERM_SUSPENDED may give another. A TERM_RESIDUAL may stay one. */
term eval_resume(term closure, const term *values);
/* Appends the sets of a symbol's fields as they are written, before dotted sets are split. */
void eval_declared_fields(struct arena *arena, const struct symbol *symbol, term_vec *out);
/* The same for the declaration of a channel or a constructor. */
void evaluate_fields(struct evaluator *evaluator, struct arena *arena,
                     const struct node *declaration, term_vec *out);
/* Bodies that differ only in their places and their variables' names have one shape. */
uint32_t body_shape(const struct body *body);

#endif
