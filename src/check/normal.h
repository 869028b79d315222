/* The normal form of a specification, made as far as the search asks for it. A node is the set of
 * states that the specification may be in after some trace. */
#ifndef SYMCSP_CHECK_NORMAL_H
#define SYMCSP_CHECK_NORMAL_H

#include "check/acceptances.h"
#include "explore/space.h"

struct normal_options {
  bool has_failures, has_divergences;
  /* It must offer all that it can perform, and has no divergences. So a process refines this form
   * of itself just if it is deterministic. */
  bool is_deterministic;
  /* A node is just one stable state of its set. That is enough to decide determinism, unless one
   * turns out to have none. */
  bool picks_one;
  bool may_replan; /* restarts the attempt if it would pay to minimise the process first */
};

/* An arc's target, where it is no node. */
#define ARC_UNKNOWN UINT32_MAX
#define ARC_REFUSED (UINT32_MAX - 1)

/* In an acceptance, the first bit stands for the values of an input that were not sampled. */
enum { BIT_OF_THE_REST, FIRST_BIT };

struct arc {
  uint32_t label; /* LABEL_TAU in an empty slot */
  uint32_t target;
  uint32_t bit; /* in the node's acceptances */
};

struct normal_node {
  struct arc *arcs;               /* a hash table */
  struct acceptances acceptances; /* the least ones */
  size_t edge_count;              /* the visible ones of its states */
  uint32_t mask, arc_count;
  bool diverges;
  bool is_lost;    /* there was no stable state to pick */
  bool is_sampled; /* an input has infinitely many values, so it may have more arcs */
};

/* What is known of one of the specification's states. */
struct normal_state {
  size_t first_edge;
  uint32_t edge_count, tau_count;
  uint32_t stamp, index; /* its place in the set that is being made */
  bool is_known, is_sampled, may_diverge;
};

struct normal {
  struct space *space;
  struct normal_options options;
  VEC(struct normal_node) nodes;
  /* Set if some of the specification's behaviour may have been missed: the error that says why. */
  term doubt;
  bool lacks_stable_state; /* some node is lost */

  /* Private. */
  struct arena *scratch;
  struct numbering sets;
  struct numbering seeds; /* sets whose closure under taus is much larger */
  number_vec seed_nodes;
  struct map gathered; /* from a node to the edges of all its states, by label */
  VEC(struct normal_state) states;
  edge_vec edges;
  uint32_t stamp;
  uint64_t work; /* the sizes of the sets that have been gone through */
};

/* Node 0 is the start. It lives in the space's arena. */
struct normal *normal_new(struct space *space, struct normal_options options);
/* The node after a visible event, or ARC_REFUSED. */
uint32_t normal_after(struct normal *normal, uint32_t node, uint32_t label);
number_vec normal_states(const struct normal *normal, uint32_t node);
typedef VEC(number_vec) label_sets;
/* The allowed labels of each of its acceptances. */
label_sets node_acceptances(struct arena *arena, const struct normal_node *node);

/* The events of such a set of labels, sorted. */
term_vec normal_events(struct arena *arena, const struct labels *labels, number_vec set);

/* The label's slot, which is empty if there is no such arc. */
INLINE struct arc *node_arc(const struct normal_node *node, uint32_t label) {
  for (uint32_t index = label * 0x9E3779B1U >> 8;; index++) {
    struct arc *arc = &node->arcs[index & node->mask];
    if (arc->label == label || arc->label == LABEL_TAU) return arc;
  }
}

INLINE bool arc_is_allowed(const struct arc *arc) {
  return arc->label != LABEL_TAU && arc->target != ARC_REFUSED;
}

#endif
