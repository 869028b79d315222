/* Asking Z3's solver of Horn clauses for invariants that rule out every alarm. What it finds are
 * only guesses, so neither it nor the translation has to be trusted. */
#ifndef SYMCSP_PROVE_HORN_H
#define SYMCSP_PROVE_HORN_H

#include "prove/induction.h"

/* It adds none if linear conditions on the states' traits cannot do it. It may use all the effort.
 */
void guess_by_horn_clauses(struct guesses *guesses, const struct graph *graph,
                           struct oracle *oracle);

#endif
