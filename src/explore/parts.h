/* Taking the script's hints: a compressed process is worked out once and minimised. */
#ifndef SYMCSP_EXPLORE_PARTS_H
#define SYMCSP_EXPLORE_PARTS_H

#include "process/semantics.h"

/* The `replace` of `semantics_options`, whose data is the space. A process that is too large
 * alone, or goes wrong alone, is left as it is. */
term part_replace(void *data, term process, enum fidelity fidelity);

#endif
