/* A nondeterministic automaton that runs beside a process. It accepts the endless runs that gather
 * every mark again and again. */
#ifndef SYMCSP_CHECK_MONITOR_H
#define SYMCSP_CHECK_MONITOR_H

#include "base/map.h"

/* What it sees of a step. A tick counts as a tau. */
enum {
  CUE_TAU,
  CUE_IDLE, /* a tau that may lie on a cycle of taus, or the rest of a process that has no move */
  CUE_FIRST_LETTER,
};

#define ALL_MARKS UINT64_MAX

struct monitor_arc {
  uint32_t to;
  uint64_t marks;
};
typedef VEC(struct monitor_arc) arc_vec;

/* It starts in node 0. */
struct monitor {
  struct arena *arena;
  uint32_t node_count, cue_count;
  arc_vec *arcs;      /* by node, then by cue */
  uint32_t universal; /* a node that accepts whatever follows, or NO_NUMBER */
};

static inline struct monitor monitor_new(struct arena *arena, uint32_t nodes, uint32_t letters) {
  uint32_t cues = CUE_FIRST_LETTER + letters;
  return (struct monitor){arena, nodes, cues, ARENA_ARRAY(arena, arc_vec, (size_t)nodes * cues),
                          NO_NUMBER};
}

static inline arc_vec *monitor_arcs(const struct monitor *monitor, uint32_t node, uint32_t cue) {
  return &monitor->arcs[(size_t)node * monitor->cue_count + cue];
}

static inline void monitor_add(struct monitor *monitor, uint32_t node, uint32_t cue, uint32_t to,
                               uint64_t marks) {
  VEC_PUSH(monitor->arena, monitor_arcs(monitor, node, cue), (struct monitor_arc){to, marks});
}

/* Makes the node stand still during taus. */
static inline void monitor_ignore_taus(struct monitor *monitor, uint32_t node) {
  monitor_add(monitor, node, CUE_TAU, node, 0);
  monitor_add(monitor, node, CUE_IDLE, node, 0);
}

#endif
