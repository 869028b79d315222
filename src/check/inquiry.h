/* What the ways of deciding a claim share: a search for what a watcher objects to, and the replay
 * of what it finds. */
#ifndef SYMCSP_CHECK_INQUIRY_H
#define SYMCSP_CHECK_INQUIRY_H

#include "check/check.h"
#include "explore/sweep.h"

/* One try at a claim. The function that decides it returns a counterexample, or null if it found
 * none, or raises a failure. It may be called again with a new attempt. */
struct inquiry {
  struct arena *arena; /* for the counterexample; all else goes in the attempt's */
  struct attempt *attempt;
  const struct claim *claim;
  term process;          /* the claim's, under its tau priority */
  const term_vec *along; /* the trace of `check_along`, or null */
};

static inline bool claim_counts_divergence(const struct claim *claim) {
  return claim->model == MODEL_DEFAULT || claim->model == MODEL_FD || claim->model == MODEL_RD ||
         claim->model == MODEL_VD;
}

/* A discovery, and the way to it. */
struct sighting {
  struct space *space; /* null if there is none */
  struct discovery discovery;
  edge_vec path;
  uint32_t node; /* the watcher's, at the end of the path */
};

/* Frees the space if nothing was found. */
struct sighting sighting_of(struct space *space, struct discovery discovery);
/* The discovery with the fewest visible events, or one along the inquiry's trace. */
struct sighting inquiry_search(const struct inquiry *inquiry, struct watcher *watcher,
                               enum shrinking shrinking);
/* Any discovery, depth first, in a space that is not abstract. */
struct sighting inquiry_dive(const struct inquiry *inquiry, struct watcher *watcher);
/* The labels of a path's visible edges. */
number_vec path_trace(struct arena *arena, edge_vec path);
number_vec trace_labels(struct attempt *attempt, term_vec trace);

/* Replays it on the operational rules, and fills in the steps, cycle, offers and positions. A bad
 * move or a divergence sets the kind, and a bad state is taken to be of the given kind. If the
 * space is abstract, the same trace is first found again in one that is not, and `found` is
 * updated. */
struct counterexample *inquiry_replay(const struct inquiry *inquiry, struct sighting *found,
                                      enum violation bad_state);

struct counterexample *decide_freedom(const struct inquiry *inquiry); /* deadlock, divergence */
struct counterexample *decide_refinement(const struct inquiry *inquiry);
struct counterexample *decide_determinism(const struct inquiry *inquiry);
struct counterexample *decide_trace(const struct inquiry *inquiry);
struct counterexample *decide_pattern(const struct inquiry *inquiry);
struct counterexample *decide_formula(const struct inquiry *inquiry);
struct counterexample *decide_stuck(const struct inquiry *inquiry);

/* The process as the claim's tau priority leaves it. */
term claim_prioritised(const struct claim *claim, term process);

#endif
