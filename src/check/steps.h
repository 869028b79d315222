/* The transitions of a space as a monitor and fairness see them. */
#ifndef SYMCSP_CHECK_STEPS_H
#define SYMCSP_CHECK_STEPS_H

#include "check/monitor.h"
#include "check/threads.h"

struct step_options {
  uint32_t (*letter_of)(const void *data, term event); /* of a visible event */
  const void *data;
  /* Steps say which components they need. The space is then SHRINK_NOTHING. */
  bool is_located;
  bool is_exact; /* even where that makes a network inside another slow */
  term special;  /* a set of events, visible or hidden, or null */
};

/* A located step keeps its number for as long as the components that it needs stand still. */
struct step {
  uint32_t label, cue;
  /* The rest is set only if it is located. */
  uint32_t joint;
  uint32_t is_special;
  term event;   /* what it shows or hides, or else EVENT_TAU */
  term needs;   /* a location */
  term changes; /* of a special step: the part of `needs` that it does not leave as it was */
};

/* That of a state with no move, which leads back to the state. */
enum { STEP_REST };

struct steps {
  struct space *space;
  struct step_options options;
  VEC(struct step) list;

  /* Private. */
  struct numbering keys, cases;
  VEC(number_vec) case_steps;
  VEC(struct shape_steps) shapes;
  uint32_t epoch;
  number_vec key;
};

struct steps steps_new(struct space *space, struct step_options options);
/* Call it whenever the space has been prepared further. */
void steps_refresh(struct steps *steps);

/* For each move of `moves`, which are one state's as `shape_fire` gives them, appends to `out` a
 * pair of its index and each step that it may be. */
void steps_identify(struct steps *steps, const struct successors *moves, struct arena *arena,
                    pair_vec *out);

/* One that stands for every unsampled move that needs this location. Its label is NO_NUMBER. */
uint32_t steps_unsampled(struct steps *steps, term needs);

#endif
