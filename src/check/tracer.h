/* Looking for particular runs with a given trace. */
#ifndef SYMCSP_CHECK_TRACER_H
#define SYMCSP_CHECK_TRACER_H

#include "check/inquiry.h"

enum quarry {
  QUARRY_END,          /* the whole trace has been performed */
  QUARRY_LAST_REFUSED, /* all but the last event has, and that is refused */
  QUARRY_ANY_REFUSED,  /* some of it has, and the next event is refused */
};

/* Its nodes count the events so far. */
struct tracer {
  struct watcher watcher;
  enum quarry quarry;
  _Atomic uint32_t farthest;
};

struct tracer *tracer_new(struct arena *arena, number_vec trace, enum quarry quarry);
/* The replay of a run that is known to exist. */
struct counterexample *tracer_replay(const struct inquiry *inquiry, number_vec trace,
                                     enum quarry quarry);

#endif
