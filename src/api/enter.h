/* What the requests of a prompt share. */
#ifndef SYMCSP_API_ENTER_H
#define SYMCSP_API_ENTER_H

#include "api/session.h"

#define PROMPT_ORIGIN "<prompt>"

/* eval.c */
void show_value(struct job *job, const char *origin, const char *text);

/* explore.c */

/* Has `prepare` start a stepper over `instance`, which replaces the former, and shows it. */
void job_open_stepper(struct job *job, const struct script *instance, uint64_t spell_out,
                      void (*prepare)(struct job *, struct stepper *, const void *),
                      const void *data);
/* False if the text is not the number of a move, perhaps with values. */
bool job_take_numbered(struct job *job, struct span text);
/* Takes an event, and shows any other value. */
void job_take_expression(struct job *job, struct span text);

#endif
