/* The names in a claim that are no events of its process. */
#ifndef SYMCSP_CHECK_UNSEEN_H
#define SYMCSP_CHECK_UNSEEN_H

#include "check/alphabet.h"

/* Those that it never shows, for any values of its parameters. It spends little effort, so it may
 * miss some. It raises only FAILURE_EXHAUSTED. */
event_name_vec names_unseen(struct arena *arena, term process, event_name_vec names);

#endif
