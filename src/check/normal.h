/* The normal form of a specification, made as far as the search asks for it. A node is the set of
 * states that the specification may be in after some trace. */
#ifndef SYMCSP_CHECK_NORMAL_H
#define SYMCSP_CHECK_NORMAL_H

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
  struct arc *arcs;            /* a hash table */
  const uint64_t *acceptances; /* the least ones, of `words` each */
  uint32_t mask, arc_count;
  uint32_t words, acceptance_count;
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

INLINE bool bit_is_set(const uint64_t *bits, uint32_t bit) {
  return bits[bit / 64] >> bit % 64 & 1;
}
INLINE void bit_set(uint64_t *bits, uint32_t bit) { bits[bit / 64] |= (uint64_t)1 << bit % 64; }

/* Whether one of the node's acceptances lies within `offers`. */
INLINE bool node_accepts(const struct normal_node *node, const uint64_t *offers) {
  const uint64_t *acceptance = node->acceptances;
  for (uint32_t i = 0; i < node->acceptance_count; i++) {
    uint64_t lacking = 0;
    for (uint32_t word = 0; word < node->words; word++) lacking |= *acceptance++ & ~offers[word];
    if (!lacking) return true;
  }
  return false;
}

#endif
