/* The worst-case response: how many events of one set can come between a request and the first
 * response after it. Those two themselves do not count. */
#ifndef SYMCSP_CHECK_BOUND_H
#define SYMCSP_CHECK_BOUND_H

#include "check/check.h"

/* A closed process, and three sets of events. */
struct bound_question {
  term process, counted, requests, responses;
};

struct bound {
  term process; /* whose steps these are */
  bool has_request;
  uint32_t most;        /* if there is no cycle */
  run_step_vec opening; /* it ends with the request */
  run_step_vec waiting; /* and this with the response, if one can follow the worst wait */
  run_step_vec cycle;   /* it shows that there is no bound */
  bool is_answered;
  bool may_stall;    /* some request can wait for ever while nothing is counted */
  bool hides_others; /* the steps show the events outside the three sets as hidden */
};

/* Raises a failure at a limit or an evaluation error. */
struct bound bound_find(struct arena *arena, const struct bound_question *question,
                        const struct search_options *options);

#endif
