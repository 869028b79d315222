/* Terms as Z3 formulas over integers and Booleans. Terms carry no types, so every value has an
 * integer code: an integer is its own, a Boolean is 0 or 1, and all other values have distinct
 * ones. What Z3 is not told about an operator is left free. So whenever some values satisfy a
 * condition, its formula and the axioms have a model; the converse may not hold. */
#ifndef SYMCSP_DATA_SMT_H
#define SYMCSP_DATA_SMT_H

#include "base/map.h"
#include "data/term.h"

#include <z3.h>

typedef VEC(Z3_ast) smt_vec;

/* Every Z3_ast that it returns lasts until its arena goes. */
struct smt {
  struct arena *arena;
  Z3_context context;
  Z3_sort integer;
  /* Set it for Horn clauses, which allow no uninterpreted functions: each application is then a
   * constant of its own. */
  bool without_functions;
  smt_vec axioms;    /* true of all values; they go beside the formulas */
  smt_vec constants; /* the integer constants that the formulas and axioms use */
  term_vec coded;    /* the closed values that have codes, by code */

  struct map values, conditions, applications, functions, codes;
  smt_vec kept;
  unsigned symbol_count;
};

/* A reference-counted context that lasts as long as `arena`. Of its errors, only a lack of
 * memory ends the program. */
Z3_context smt_context_new(struct arena *arena);
/* Empty, and they last as `smt` does. */
Z3_params smt_parameters(struct smt *smt);
/* Sets the solver's effort for each check, counted in steps. With 0 it has no limit. */
void smt_limit(struct smt *smt, Z3_solver solver, unsigned effort);
/* Raises FAILURE_LIMIT if the last call to Z3 failed. The next call forgets that. */
void smt_require_success(struct smt *smt);
/* Counts what Z3 holds against the memory limit, and raises a failure past it. */
void smt_count_memory(void);
/* The steps that the solver's context has taken so far. */
uint64_t smt_steps(Z3_context context, Z3_solver solver);

/* `arena` is that of the context, or goes before it. */
struct smt *smt_new(struct arena *arena, Z3_context context);
/* Starts on an unrelated formula, such as the next clause, with no axioms or constants. The codes
 * of closed values stay. */
void smt_restart(struct smt *smt);

Z3_ast smt_condition(struct smt *smt, term condition);
/* The code of any term. That of a variable is a constant. */
Z3_ast smt_value(struct smt *smt, term value);

/* Takes a reference to what a Z3_mk function has just returned. */
Z3_ast smt_keep(struct smt *smt, Z3_ast made);
Z3_ast smt_number(struct smt *smt, int64_t value);
Z3_ast smt_equal(struct smt *smt, Z3_ast left, Z3_ast right);
Z3_ast smt_at_most(struct smt *smt, Z3_ast left, Z3_ast right);
Z3_ast smt_not(struct smt *smt, Z3_ast operand);
Z3_ast smt_implies(struct smt *smt, Z3_ast left, Z3_ast right);
Z3_ast smt_if(struct smt *smt, Z3_ast condition, Z3_ast then, Z3_ast otherwise);
Z3_ast smt_all(struct smt *smt, size_t count, const Z3_ast *operands);
Z3_ast smt_any(struct smt *smt, size_t count, const Z3_ast *operands);
void smt_assume(struct smt *smt, Z3_ast axiom);
/* A new integer constant. */
Z3_ast smt_constant(struct smt *smt);
/* An uninterpreted function on codes. Any term names one, for each number of arguments. */
Z3_ast smt_apply(struct smt *smt, term name, size_t count, const Z3_ast *arguments);

#endif
