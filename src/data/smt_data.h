/* The part of the translation to Z3 that deals with values other than integers and Booleans. */
#ifndef SYMCSP_DATA_SMT_DATA_H
#define SYMCSP_DATA_SMT_DATA_H

#include "data/smt.h"

/* The code of a term that is no arithmetic, with the axioms about it. */
Z3_ast smt_data_value(struct smt *smt, term t);
/* The formula of a TERM_EQUAL, a TERM_IS or a membership. Null for any other term. */
Z3_ast smt_data_condition(struct smt *smt, term t);

#endif
