/* Z3's formulas as terms. */
#ifndef SYMCSP_PROVE_READ_BACK_H
#define SYMCSP_PROVE_READ_BACK_H

#include "data/smt.h"

/* `meanings` has a term for each constant, and is added to. Null if the formula goes beyond
 * Booleans and linear arithmetic. */
term formula_read_back(struct smt *smt, Z3_ast formula, struct map *meanings);

#endif
