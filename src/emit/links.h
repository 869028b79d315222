/* Who talks to whom in a process. */
#ifndef SYMCSP_EMIT_LINKS_H
#define SYMCSP_EMIT_LINKS_H

#include "emit/subject.h"
#include "graph/graph.h"
#include "process/network.h"

enum flow { FLOW_NONE, FLOW_SENDS = 1, FLOW_RECEIVES = 2 };

struct end {
  uint32_t component;
  uint32_t flow; /* a set of `enum flow` */
};

/* Some events that the same components take part in, in the same way. */
struct link {
  bool is_hidden;
  VEC(struct end) ends; /* by component */
  term_vec events;      /* or their prefixes */
  /* Of a bundle, in which each of the first so many ends meets each of the others. Else 0. */
  size_t first_side;
};

struct topology {
  const struct network *outline;
  /* Of each component alone. It has a frontier if it is too large, and is null if the component
   * cannot be built without its partners. */
  const struct graph **graphs;
  VEC(struct link) links;
};

struct topology topology_of(struct arena *arena, const struct subject *subject);
/* Leaves one visible and one hidden link among the same two or more components. */
void topology_join_directions(struct arena *arena, struct topology *topology);
/* After that: one link for those on the same channels that join all of one family to all of
 * another, as threads and the variables that they share. */
void topology_bundle(struct arena *arena, struct topology *topology);

/* structure_json.c */

void topology_write_json(struct arena *arena, struct text *out, const struct subject *subject,
                         const struct topology *topology);

#endif
