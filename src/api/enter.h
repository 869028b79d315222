/* What the requests of a prompt share. */
#ifndef SYMCSP_API_ENTER_H
#define SYMCSP_API_ENTER_H

#include "api/session.h"

#define PROMPT_ORIGIN "<prompt>"

/* eval.c */
void show_value(struct job *job, const char *origin, const char *text);

#endif
