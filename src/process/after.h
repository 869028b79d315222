/* What a process does after a trace. */
#ifndef SYMCSP_PROCESS_AFTER_H
#define SYMCSP_PROCESS_AFTER_H

#include "process/semantics.h"

struct sequel {
  size_t length;   /* of the longest prefix that the process can perform */
  term process;    /* the internal choice of the states that the whole trace leads to; else null */
  term condition;  /* on the parameters, under which it has the trace */
  term_vec offers; /* after a shorter prefix: the events that it has instead, or their prefixes */
};

/* `trace` is closed visible events. Raises FAILURE_LIMIT past `most_states` between two of them. */
struct sequel process_after(struct arena *arena, term process, term assumption, term_vec trace,
                            uint64_t most_states);

#endif
