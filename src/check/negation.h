/* The negation of a formula, simplified, with every `not` pushed down into sets of letters. */
#ifndef SYMCSP_CHECK_NEGATION_H
#define SYMCSP_CHECK_NEGATION_H

#include "base/map.h"
#include "check/ltl.h"

/* Duals differ in the lowest bit. */
enum clause_kind {
  CLAUSE_AND,
  CLAUSE_OR,
  CLAUSE_UNTIL,
  CLAUSE_RELEASE,
  CLAUSE_NEXT,
  CLAUSE_LETTERS
};

/* Equal clauses have one number, and these two come first. */
enum { CLAUSE_FALSE, CLAUSE_TRUE };

struct clause {
  enum clause_kind kind;
  uint32_t left, right;
  const bool *letters;
  bool holds_in_silence; /* of the word that has nothing but LETTER_OTHER */
};

struct negation {
  uint32_t letter_count;
  VEC(struct clause) clauses; /* each after its operands */
  uint32_t root;
  struct span span;
};

struct negation negation_of(struct arena *arena, const struct ltl *formula,
                            const struct alphabet *alphabet);
/* If true, hiding the events that the formula does not name cannot change its verdict. */
bool negation_ignores_others(struct arena *arena, const struct negation *negation);

#endif
