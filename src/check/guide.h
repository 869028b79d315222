/* Keeping a search to one trace. */
#ifndef SYMCSP_CHECK_GUIDE_H
#define SYMCSP_CHECK_GUIDE_H

#include "explore/space.h"

/* Its nodes count the events so far. It objects to what `inner` does. */
struct guide {
  struct watcher watcher;
  struct watcher *inner;
  bool ignores_bad_moves;
  _Atomic uint32_t *nodes; /* for each of its own that has been reached, that of `inner` */
};

struct guide *guide_new(struct arena *arena, struct watcher *inner, number_vec trace);

/* A watcher with no judge yet, whose nodes count the events of the trace. */
struct watcher watcher_along(struct arena *arena, number_vec trace);

/* Drops the latest state's visible moves that do not show `label`. Returns the index of one that
 * does, or SIZE_MAX. */
size_t moves_keep_only(struct successors *moves, uint32_t label);
/* Gives the targets of its visible moves this node. */
void moves_advance(struct successors *moves, const struct field *field, uint32_t node);

/* What a state offers is all that it can be left offering, unless it has a tau or a tick. */
enum stability { UNSTABLE, STABLE, TERMINATING };
enum stability moves_stability(const struct successors *moves);

#endif
