/* Deciding a claim for all values of its parameters, by whichever engine can. */
#ifndef SYMCSP_PROVE_PROVE_H
#define SYMCSP_PROVE_PROVE_H

#include "check/check.h"

#define ENGINES(X)                                                                                 \
  X(AUTO, "auto")                                                                                  \
  X(EXPLICIT, "explicit")                                                                          \
  X(SYMBOLIC, "symbolic")                                                                          \
  X(FLOW, "flow")                                                                                  \
  X(SLICE, "slice")

#define AS_ENGINE_ID(id, name) ENGINE_##id,
enum engine { ENGINES(AS_ENGINE_ID) ENGINE_TOTAL };
#undef AS_ENGINE_ID
extern const char *const engine_names[]; /* and then null */

struct named_parameter {
  const char *name;
  term variable;
};

struct question {
  struct claim claim; /* its terms may mention the parameters */
  VEC(struct named_parameter) parameters;
  term assumption; /* about the parameters; may be null */
  term hazard;     /* where the claim's own expressions fail to evaluate; may be null */
  const struct invariant *invariant; /* of CLAIM_INVARIANT */
  /* A parameter may be inside a definition or behind a prefix, where no substitution reaches. This
   * reads the question anew at these values, and puts `trace` in its terms. May be null. */
  const struct question *(*reread)(struct arena *arena, const struct question *question,
                                   const term *values, term_vec *trace);
  const void *source;          /* for `reread` */
  struct evaluator *evaluator; /* which made its terms; may be null */
};

struct answer {
  struct check_result result;
  enum engine engine;              /* the one that decided, or whose reason is given */
  term_vec values;                 /* of a fail: those of the parameters, in order */
  const struct question *instance; /* of a fail: the question at those values */
  const char *proof; /* of a pass: the invariant found, the components needed; may be null */
};

struct prove_options {
  enum engine engine;
  struct search_options search;
  bool is_optional; /* a proof would be welcome, but is worth only a little effort */
  bool explain;     /* `proof` also shows the working, such as the inequalities of ENGINE_FLOW */
};

/* Called as `check_claim` is, and raises nothing. */
struct answer prove_answer(struct arena *arena, const struct question *question,
                           const struct prove_options *options);

#endif
