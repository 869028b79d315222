/* Chains of conditionals that choose among closed values. */
#ifndef SYMCSP_DATA_CONDITIONAL_H
#define SYMCSP_DATA_CONDITIONAL_H

#include "data/term.h"

/* Whether it is a TERM_IF with one closed branch, and another that is closed or such a TERM_IF. */
bool has_closed_cases(term t);
/* Such a term, with `apply(value, argument)` for each of its values. */
term map_cases(term t, term (*apply)(term value, term argument), term argument);

#endif
