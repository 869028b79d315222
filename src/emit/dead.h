/* The parts of a script that its processes never use. */
#ifndef SYMCSP_EMIT_DEAD_H
#define SYMCSP_EMIT_DEAD_H

#include "data/term.h"

struct dead_entry {
  struct span place; /* of a prefix's event */
  enum {
    DEAD_BRANCH, /* it never fires */
    DEAD_EVENTS, /* it never performs those that are `unmatched` */
    DEAD_UNSURE, /* it has not fired in a search that was incomplete */
  } kind;
  term_vec unmatched; /* it offers these, and its partner never does */
};

struct dead_process {
  const char *text;
  const struct failure *gap; /* why its search was incomplete, or null */
};

struct dead_report {
  const struct source *home;
  VEC(struct dead_process) processes;
  VEC(struct dead_entry *) entries;
  uint64_t states;
};

void dead_report_text(struct arena *arena, struct text *out, const struct dead_report *report);
void dead_report_json(struct arena *arena, struct text *out, const struct dead_report *report);

#endif
