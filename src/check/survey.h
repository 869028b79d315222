/* The strongly connected sets of vertices, found depth first while the terrain is expanded. This is
 * the path-based algorithm, with the marks of each set gathered as in Couvreur's. */
#ifndef SYMCSP_CHECK_SURVEY_H
#define SYMCSP_CHECK_SURVEY_H

#include "check/route.h"

/* Strongly connected. It is valid until its survey goes on. */
struct cluster {
  const struct survey *survey;
  const struct vertex *members;
  size_t count;
  uint64_t marks; /* those that are known to lie on hops within it */
};

typedef bool vertex_test(const struct terrain *terrain, const struct monitor *monitor,
                         struct vertex vertex);

struct survey_options {
  /* Sees each complete cluster, after those that it leads to. True ends the survey. */
  bool (*judge)(void *data, const struct cluster *cluster);
  void *data;
  bool is_eager; /* the judge also sees a cluster as soon as it has all the marks */
  /* From each vertex it first takes the step that has waited longest, which tends to close a cycle
   * on which every component moves. */
  bool takes_turns;
  vertex_test *is_dead_end;          /* if given, it takes no hop from such vertices */
  const struct vertex_table *within; /* if given, it keeps to the vertices that are not 0 there */
};

struct survey *survey_start(struct arena *arena, struct terrain *terrain,
                            const struct monitor *monitor, struct survey_options options);

enum survey_end { SURVEY_JUDGED, SURVEY_PAUSED, SURVEY_EXHAUSTED };

/* Goes on until it has seen so many vertices in all. Before it pauses, the judge sees the clusters
 * that are incomplete and have all the marks. */
enum survey_end survey_run(struct survey *survey, uint64_t most_vertices);

bool cluster_has(const struct cluster *cluster, struct vertex vertex);

/* Shows the guide each hop from the cluster's members, until one arrives. Returns whether one did.
 */
bool cluster_scan(const struct cluster *cluster, route_guide *guide, void *data);

#endif
