/* Join: transitions that differ only in their guards become one. */
#include "reduce/laws.h"

struct kin {
  struct transition *first;
  term_vec guards;
};

static bool join_moves(struct work *work, const transition_vec *moves) {
  struct numbering kinds = {.arena = work->scratch};
  VEC(struct kin) groups = {};
  term_vec key = {};
  VEC_EACH (move, moves) {
    transition_key(work->scratch, work->graph, move, &key);
    if (work_weakens(work, LAW_JOIN)) key.count = 2; /* the target and the event */
    uint32_t kind = numbering_add(&kinds, (const void *)key.items, key.count * sizeof(term));
    if (kind == groups.count) VEC_PUSH(work->scratch, &groups, (struct kin){.first = move});
    VEC_PUSH(work->scratch, &groups.items[kind].guards, move->label.guard);
    struct transition *first = groups.items[kind].first;
    if (first == move) continue;
    if (first->origin != move->origin)
      first->origin = origin_join(ORIGIN_EITHER, first->origin, move->origin);
    work_delete(work, LAW_JOIN, move);
  }
  VEC_EACH (group, &groups)
    group->first->label.guard = logic_any(group->guards.count, group->guards.items);
  return groups.count < moves->count;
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
