/* A worst-case response, as text for people and as JSON. */
#ifndef SYMCSP_EMIT_BOUND_H
#define SYMCSP_EMIT_BOUND_H

#include "check/bound.h"
#include "emit/finding.h"

/* Its first line is the number, or "unbounded". */
void report_bound(struct arena *arena, struct text *out, const struct bound *bound,
                  struct report_style style);
void report_bound_json(struct arena *arena, struct text *out, const struct bound *bound,
                       const struct source *home);

#endif
