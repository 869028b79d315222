/* Looking for a cluster of some kind, on the fly, and for a short way to it. */
#ifndef SYMCSP_CHECK_HUNT_H
#define SYMCSP_CHECK_HUNT_H

#include "check/survey.h"

/* If a cluster is wanted, so is the complete one that holds it. */
struct prey {
  bool (*is_wanted)(void *data, const struct cluster *cluster);
  void *data;
  bool is_eager;               /* as in `survey_options` */
  vertex_test *is_unpromising; /* a guess, by which some short dives go; may be null */
};

struct trophy {
  enum { TROPHY_NONE, TROPHY_CLUSTER, TROPHY_UNIVERSAL } kind;
  hop_vec stem;                /* to the cluster, or else to the monitor's universal node */
  struct vertex_table members; /* not 0 for those of the cluster */
};

/* TROPHY_NONE is a proof: if some state is partial, it raises the reason instead. The universal
 * node will do only if no cluster is near. */
struct trophy hunt(struct router *router, struct prey prey);

#endif
