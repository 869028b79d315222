#include "check/comparer.h"

#include "check/guide.h"

/* The least label is the bad one, whatever the order of the moves. */
static void drop_bad_moves(const struct normal_node *node, struct successors *moves) {
  size_t kept = moves->first;
  moves->bad_label = NO_NUMBER;
  for (size_t i = moves->first; i < moves->count; i++) {
    uint32_t label = moves->actions[i].label;
    if (label == LABEL_TAU || arc_is_allowed(node_arc(node, label)))
      successor_move(moves, kept++, i);
    else if (label < moves->bad_label)
      moves->bad_label = label;
  }
  moves->count = kept;
}

static bool refuses_too_much(const struct normal *normal, const struct normal_node *node,
                             struct successors *moves) {
  enum stability stability = moves_stability(moves);
  if (stability == UNSTABLE || (stability == STABLE && moves->sampled)) return false;
  VEC_RESERVE(moves->arena, &moves->scratch, node->acceptances.width);
  uint64_t *offers = moves->scratch.items;
  for (uint32_t word = 0; word < node->acceptances.width; word++) offers[word] = 0;
  for (size_t i = moves->first; i < moves->count; i++)
    if (stability == STABLE || moves->actions[i].label == LABEL_TICK)
      bit_set(offers, node_arc(node, moves->actions[i].label)->bit);
  offers[0] &= ~((uint64_t)1 << BIT_OF_THE_REST);
  if (acceptances_are_met(&node->acceptances, offers)) return false;
  bit_set(offers, BIT_OF_THE_REST);
  if (!acceptances_are_met(&node->acceptances, offers)) return true;
  /* It has all of a sample, which leaves the question open. */
  moves->sampled = normal->space->sampled;
  return false;
}

static enum finding judge(const struct watcher *watcher, const struct field *field,
                          struct successors *moves) {
  const struct normal *normal = ((const struct comparer *)watcher)->normal;
  const struct normal_node *node = &normal->nodes.items[field_get(field, moves->source)];
  if (node->diverges) {
    moves->count = moves->first;
    return FOUND_NOTHING;
  }
  if (node->is_lost) {
    moves_keep_only(moves, LABEL_TAU);
    return FOUND_NOTHING;
  }
  bool has_bad_move = false;
  for (size_t i = moves->first, end = moves->count; i < end; i++) {
    if (moves->actions[i].label == LABEL_TAU) continue;
    const struct arc *arc = node_arc(node, moves->actions[i].label);
    if (arc->label == LABEL_TAU ? node->is_sampled : arc->target == ARC_UNKNOWN)
      return FOUND_UNPREPARED;
    if (arc_is_allowed(arc))
      field_set(field, successor_target(moves, i), arc->target);
    else
      has_bad_move = true;
  }
  bool is_bad = watcher->has_bad_states && refuses_too_much(normal, node, moves);
  if (has_bad_move) drop_bad_moves(node, moves);
  return is_bad ? FOUND_BAD_STATE : has_bad_move ? FOUND_BAD_MOVE : FOUND_NOTHING;
}

static void prepare(struct watcher *watcher, uint32_t node, const struct successors *moves) {
  struct normal *normal = ((struct comparer *)watcher)->normal;
  for (size_t i = moves->first; i < moves->count; i++) {
    if (moves->actions[i].label != LABEL_TAU) normal_after(normal, node, moves->actions[i].label);
    watcher->node_count = (uint32_t)normal->nodes.count;
  }
}

struct comparer comparer_of(struct normal *normal, bool forbids_divergence) {
  return (struct comparer){{.judge = judge,
                            .prepare = prepare,
                            .node_count = (uint32_t)normal->nodes.count,
                            .has_bad_states = normal->options.has_failures,
                            .forbids_divergence = forbids_divergence},
                           normal};
}
