/* The names in a claim that are no events of its process. */
#ifndef SYMCSP_CHECK_UNSEEN_H
#define SYMCSP_CHECK_UNSEEN_H

#include "check/alphabet.h"

/* Those that the components could not show together even if they were all ready. It spends little
 * effort, and returns none if that does not settle it or anything is open. It raises only
 * FAILURE_EXHAUSTED. */
event_name_vec names_unseen(struct arena *arena, term process, event_name_vec names);

#endif
