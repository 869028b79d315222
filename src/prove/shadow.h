/* Following a process with its specification, which is made deterministic on the way: all the
 * places that it may be in after the trace so far are kept side by side. */
#ifndef SYMCSP_PROVE_SHADOW_H
#define SYMCSP_PROVE_SHADOW_H

#include "prove/place.h"

struct specification {
  const struct graph *graph; /* with no alarms, if it is to keep in step */
  bool has_failures, has_divergences;
  /* It answers each internal step with one of its own, so it may loop internally for any time. That
   * suits only a graph of the same build, and a false alarm is likely on any other. */
  bool keeps_in_step;
};

/* One case of a move, or else an alarm with its error. */
struct sequel {
  struct label label;
  enum state_kind kind;
  term error;
  term_vec places; /* of the specification afterwards */
};
typedef VEC(struct sequel) sequel_vec;

static inline struct sequel sequel_to(struct label label, const struct state *alarm) {
  return (struct sequel){.label = label, .kind = alarm->kind, .error = alarm->error};
}

struct shadow;

/* With no places it is yet to start, and follows the initial arrows. */
struct shadow *shadow_new(const struct outset *outset, const struct specification *specification,
                          size_t count, const term *places);
/* Those of the specification itself, and one for refusing too much with these moves. */
sequel_vec shadow_alarms(struct shadow *shadow, transition_vec moves);
/* The cases cover the label, but for where the specification diverges and so allows anything. */
sequel_vec shadow_follow(struct shadow *shadow, const struct label *label);

#endif
