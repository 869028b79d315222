/* Checking a sequential script, as it was written, against the process that it stands for. */
#ifndef SYMCSP_API_VERIFY_H
#define SYMCSP_API_VERIFY_H

#include "api/view.h"

/* The script is the job's output, and is withdrawn if it is wrong. Says in the summary how much was
 * verified, and sets the status. `path` is where its includes are looked for from. */
void verify_script(struct job *job, const struct subject *subject, const struct graph *graph,
                   const char *name, const char *path);

#endif
