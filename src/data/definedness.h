/* When an open term fails to evaluate. */
#ifndef SYMCSP_DATA_DEFINEDNESS_H
#define SYMCSP_DATA_DEFINEDNESS_H

#include "data/term.h"

/* What the outermost operator needs, given operands that do not fail. Null if that is not known. */
term term_precondition(term t);
/* A condition that holds wherever evaluating the data or event `t` fails, a field outside its
 * declared set included. Where that cannot be told, the condition fails or comes out false once the
 * variables have values, and no solver refutes it before. */
term term_fails(term t);

#endif
