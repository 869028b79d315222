/* Join: transitions that differ only in their guards become one. */
#include "reduce/laws.h"

static bool join_moves(struct work *work, const transition_vec *moves) {
  struct numbering kinds = {.arena = work->scratch};
  VEC(struct transition *) firsts = {};
  term_vec key = {};
  VEC_EACH (move, moves) {
    transition_key(work->scratch, work->graph, move, &key);
    if (work_weakens(work, LAW_JOIN)) key.count = 2; /* the target and the event */
    uint32_t kind = numbering_add(&kinds, (const void *)key.items, key.count * sizeof(term));
    if (kind == firsts.count) {
      VEC_PUSH(work->scratch, &firsts, move);
      continue;
    }
    struct transition *first = firsts.items[kind];
    first->label.guard = logic_or(first->label.guard, move->label.guard);
    if (first->origin != move->origin)
      first->origin = origin_join(ORIGIN_EITHER, first->origin, move->origin);
    work_delete(work, LAW_JOIN, move);
  }
  return firsts.count < moves->count;
}

bool law_join(struct work *work) {
  bool changed = false;
  EACH_SOURCE (source, work->graph) {
    budget_poll();
    if (work_moves(work, source)->count > 1) changed |= join_moves(work, work_moves(work, source));
    arena_clear(work->scratch);
  }
  return changed;
}
