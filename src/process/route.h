/* What a parallel, hiding or renaming operator does with a visible event of one operand. The
 * operational rules and the wiring of a network both read it here. */
#ifndef SYMCSP_PROCESS_ROUTE_H
#define SYMCSP_PROCESS_ROUTE_H

#include "data/operator.h"

struct route {
  term guard; /* may be an error */
  term event; /* what it becomes: visible, EVENT_TAU or an error */
  bool meets; /* the other operand must have a route that meets with the same event */
};
typedef VEC(struct route) route_vec;

/* An event with no route is blocked. */
void route_event(struct arena *arena, term process, size_t side, term event, route_vec *out);

/* What two routes that meet on `event` give. */
term route_meeting(term process, term event);

#endif
