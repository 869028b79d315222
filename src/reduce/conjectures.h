/* Guesses at what holds in each state, for the invariants to be chosen from. */
#ifndef SYMCSP_REDUCE_CONJECTURES_H
#define SYMCSP_REDUCE_CONJECTURES_H

#include "reduce/work.h"

/* A few conditions for each state. They cannot fail, and speak only of what guards depend on. */
term_vec *conjectures_of(struct work *work);

#endif
