/* What `flow` and `slice` look for in a mesh, and what comes of looking. */
#ifndef SYMCSP_PROVE_FLOW_GOAL_H
#define SYMCSP_PROVE_FLOW_GOAL_H

#include "prove/flow_mesh.h"

struct goal {
  enum goal_kind {
    GOAL_LINK,       /* a link of `role` is enabled */
    GOAL_DEADLOCK,   /* none of any role is */
    GOAL_DIVERGENCE, /* internal steps can lead back to the same state */
  } kind;
  enum role role;
};

/* Whether the goal needs this link to be disabled. */
static inline bool goal_excludes(struct goal goal, const struct link *link) {
  if (goal.kind != GOAL_LINK || goal.role != ROLE_REFUSAL) return goal.kind == GOAL_DEADLOCK;
  return link->role == ROLE_STEP ? link_is_internal(link) : link->role != ROLE_REFUSAL;
}

struct lead {
  enum { GOAL_REFUTED, GOAL_REACHED, GOAL_UNSETTLED } status;
  term_vec trace;        /* to where it is reached */
  const char *component; /* of the link that is reached */
};

/* The trace so far leads to the goal, and `link` is the one that is enabled there, or null. */
static inline void lead_reach(struct arena *arena, struct lead *lead, const struct link *link) {
  lead->status = GOAL_REACHED;
  if (!link) return;
  lead->component = link->component;
  link_show(arena, link, &lead->trace);
}

/* How often a run takes each edge, and each link. */
struct counts {
  uint64_t *edges, *links;
};

/* A solution of the equations, which may or may not be a run. */
struct solution {
  struct counts run;
  struct counts cycle; /* of a divergence */
  uint32_t *ends;      /* the state in which the run leaves each part */
};

#endif
