/* Small closed values that satisfy a condition. */
#ifndef SYMCSP_PROVE_INSTANCE_H
#define SYMCSP_PROVE_INSTANCE_H

#include "prove/oracle.h"
#include "prove/prove.h"

/* Unknown i is `term_variable(i)`. The first are the question's parameters. */
struct puzzle {
  struct arena *arena;
  struct oracle *oracle;
  term_vec parameters;
  term_vec domains; /* each may mention the unknowns before it */
  term_vec conditions;
};

/* It starts with the question's assumption. */
struct puzzle puzzle_new(struct arena *arena, struct oracle *oracle,
                         const struct question *question);
/* With the unknowns that stand for the parameters. */
term puzzle_adopt(const struct puzzle *puzzle, term t);
/* These two adopt their terms. */
term puzzle_choose(struct puzzle *puzzle, term domain);
void puzzle_require(struct puzzle *puzzle, term condition);
/* A value for each unknown, or null if none was found, which proves nothing. */
const term *puzzle_solve(struct puzzle *puzzle);

/* The condition that each of the question's parameters has its value. */
term parameters_are(const struct question *question, const term *values);

#endif
