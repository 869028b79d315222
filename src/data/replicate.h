/* Operators of many operands, and timed ones, in terms of those of data/operator.h. */
#ifndef SYMCSP_DATA_REPLICATE_H
#define SYMCSP_DATA_REPLICATE_H

#include "data/operator.h"

/* Each takes the tuple of the processes and what else the operator needs. For `alphabetised` the
 * tuple has each process followed by its alphabet, and for `linked` by its links to the next.
 * `tock` is EVENT_TAU outside a Timed section. */
term replicate_parallel(size_t count, const term *operands);      /* processes, set, tock */
term replicate_alphabetised(size_t count, const term *operands);  /* processes, tock */
term replicate_sync_external(size_t count, const term *operands); /* processes, set, tock */
term replicate_then(size_t count, const term *operands);          /* processes, tock */
term replicate_linked(size_t count, const term *operands);        /* processes, tock */

term timed_stop(term tock);
term timed_skip(term tock);

#endif
