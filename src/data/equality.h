/* Taking a value of unknown shape apart, after the pattern of a term that it equals. */
#ifndef SYMCSP_DATA_EQUALITY_H
#define SYMCSP_DATA_EQUALITY_H

#include "data/term.h"

/* Whether it is a tuple, a constructor or a cell of a sequence, for which a variable can stand. */
bool pattern_has_parts(term pattern);
/* What `value` has where such a pattern has its kid `index`. */
term pattern_part(term value, term pattern, size_t index);

#endif
