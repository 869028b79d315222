/* Types as inference sees them, and the solving of equations between them. */
#ifndef SYMCSP_TYPES_TERM_H
#define SYMCSP_TYPES_TERM_H

#include "base/source.h"
#include "base/vec.h"
#include "types/type.h"

enum constraint {
  CONSTRAINT_NONE = 0,
  CONSTRAINT_EQ = 1,
  CONSTRAINT_ORD = 2,
  CONSTRAINT_SET = 4,
  CONSTRAINT_COMPLETE = 8,
  CONSTRAINT_YIELDABLE = 16,
};

/* A variable or an extendable type is solved, and a dotted type simplified, by setting `link`. */
struct type {
  enum type_kind kind;
  uint32_t count;
  struct type **parts;
  struct type *link;
  /* A datatype's name; or, for a variable written in an annotation, the annotated name. Such a
   * variable is rigid: it equals only itself. */
  const struct binding *owner;
  const char *name;     /* of a rigid variable */
  struct type *follows; /* a dotable type that this variable's values are dotted onto */
  struct type *copy;    /* valid during the traversal `stamp` */
  uint64_t stamp;
  unsigned constraints; /* demanded of a variable; already met by any other type */
  bool is_generic;      /* replaced afresh at each use of the definition */
  bool is_ground;       /* known to hold no variable */
};

/* A dotted type whose meaning may depend on variables that are not solved yet. */
struct obligation {
  enum obligation_kind {
    OBLIGATION_VALUE,  /* its parts fit together */
    OBLIGATION_PREFIX, /* the same, and it may well stop short of its last field */
    OBLIGATION_EVENT,  /* it is a whole event */
    OBLIGATION_PAIR,   /* it and `partner` need the same fields to become events */
  } kind;
  struct type *type, *partner;
  struct span span;
};

struct comparison {
  const struct binding *datatype;
  struct span span;
};

struct solver {
  struct arena *arena;
  uint64_t *clock;  /* numbers the traversals */
  struct span span; /* what is being checked */
  VEC(struct obligation) obligations;
  /* Datatypes that must have equality, which is known only once all their fields are. */
  VEC(struct comparison) comparisons;
  /* Why the last equation failed, if not for a plain mismatch. */
  struct type *unfit;
  enum constraint unmet;
  bool is_infinite;
};

/* type.c */
struct type *type_resolve(const struct type *type);
struct type *type_atom(enum type_kind kind);
/* Null `parts` are left for the caller to fill in. */
struct type *type_new(struct arena *arena, enum type_kind kind, size_t count,
                      struct type *const *parts);
struct type *type_variable(struct arena *arena, unsigned constraints);
struct type *type_of_one(struct arena *arena, enum type_kind kind, struct type *item);
struct type *type_of_two(struct arena *arena, enum type_kind kind, struct type *first,
                         struct type *second);
struct type *type_extendable(struct arena *arena, struct type *result);
bool type_is_flexible(const struct type *type);
const char *constraint_name(enum constraint constraint);

/* unify.c. After a failure the types may be partly solved. */
bool unify(struct solver *solver, struct type *left, struct type *right);
bool constrain(struct solver *solver, struct type *type, unsigned constraints);

/* dots.c. How far to guess what an unsolved variable among dots stands for: */
enum guess {
  GUESS_NOTHING,
  GUESS_MIDDLE,   /* one field, unless it comes last */
  GUESS_SHORTEST, /* one field */
  GUESS_LONGEST,  /* one field, or all that remain if it comes last */
};

/* Gives each dotable part the parts that follow it. Null if one does not fit. A dotted result
 * nests to the right. */
struct type *dots_reduce(struct solver *solver, struct type *type, enum guess guess);
/* Whether a reduced type starts with a dotable part that waits for a guess. */
bool dots_are_stuck(const struct type *type);
/* An equal dotable type whose first part is exactly one field, or null. */
struct type *dotable_split(struct solver *solver, struct type *type);
size_t dotable_field_count(const struct type *type);
bool dotable_has_unknown_field(const struct type *type);
/* What the type becomes once it has all its fields. */
struct type *dotable_yield(const struct type *type);
/* For reduced types of which at least one is dotted. A variable is taken for a single item. */
bool unify_dots(struct solver *solver, struct type *left, struct type *right);
bool unify_dotables(struct solver *solver, struct type *left, struct type *right);

/* align.c */
bool may_be_constructor(const struct type *item, const struct type *field);
/* A variable stands at the first of `fields`. Returns the fewest items of `rest` that it must take
 * for the others to fit, or null for none. */
struct type *constructor_fields(struct solver *solver, struct type *fields, struct type *rest);

/* scheme.c */
/* Makes the variables generic. False if there are none. */
bool type_generalise(struct solver *solver, struct type *type);
/* Replaces the generic variables, and the rigid ones that `user` may choose. It may be null. */
struct type *type_instantiate(struct solver *solver, struct type *type, const struct binding *user);
/* Solves each variable as Int, or as the field that it is known to be. */
void type_close(struct solver *solver, struct type *type);
void solver_oblige(struct solver *solver, enum obligation_kind kind, struct type *type,
                   struct type *partner);

#endif
