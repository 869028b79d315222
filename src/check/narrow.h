/* With the events that a claim does not name hidden, there is far more to reduce, but no run to
 * show. So such a search serves only to prove the claim. */
#ifndef SYMCSP_CHECK_NARROW_H
#define SYMCSP_CHECK_NARROW_H

#include "check/alphabet.h"
#include "check/inquiry.h"

/* The inquiry's process with all other events hidden. */
term narrow_process(const struct inquiry *inquiry, event_name_vec names);
/* Calls `holds` if reduction is allowed and worth its cost. False also if that search meets an
 * error or outgrows its trial: one of the process itself may yet find a counterexample. */
bool narrow_proves(const struct inquiry *inquiry, bool (*holds)(void *data), void *data);

#endif
