/* Drop: a transition whose guard cannot hold goes, and so does whatever part of a guard or of a
 * conditional is decided by what is known in its state. */
#include "reduce/laws.h"

#include <string.h>

enum { LARGEST_EXAMINED = 200 };

static term decide_conditionals(struct work *work, term given, term t);

static term decide_conditional(struct work *work, term given, term t) {
  term condition = work_simplify(work, given, term_kid(t, 0));
  if (!term_is_open(condition) && term_kind(condition) != TERM_BOOL) return t;
  if (term_kind(condition) == TERM_BOOL)
    return decide_conditionals(work, given, term_kid(t, condition == TERM_TRUE ? 1 : 2));
  return term_if(condition, decide_conditionals(work, logic_and(given, condition), term_kid(t, 1)),
                 decide_conditionals(work, logic_and(given, logic_not(condition)), term_kid(t, 2)));
}

static term decide_conditionals(struct work *work, term given, term t) {
  if (!term_is_open(t) || term_count(t) == 0 || term_size(t) > LARGEST_EXAMINED ||
      term_kind(t) == TERM_EXISTS || term_kind(t) == TERM_CONS)
    return t;
  if (term_kind(t) == TERM_IF) return decide_conditional(work, given, t);
  term *kids = nullptr;
  for (size_t i = 0; i < term_count(t); i++) {
    term kid = decide_conditionals(work, given, term_kid(t, i));
    if (kid == term_kid(t, i)) continue;
    if (!kids) kids = ARENA_COPY(work->scratch, term, term_kids(t), term_count(t));
    kids[i] = kid;
  }
  return kids ? term_rebuild(t, kids) : t;
}

static bool has_open_domain(const struct label *label) {
  for (size_t i = 0; i < label->choice_count; i++)
    if (label->choices[i].domain && term_is_open(label->choices[i].domain)) return true;
  return false;
}

static term simplest_guard(struct work *work, term facts, const struct label *label) {
  if (has_open_domain(label) && work_excludes(work, facts, label_facts(label))) return TERM_FALSE;
  if (label->guard == TERM_TRUE) return TERM_TRUE;
  term given = facts_with_domains(facts, label);
  if (work_weakens(work, LAW_DROP) && term_has(label->guard, TERM_HAS_VARIABLE)) return TERM_FALSE;
  return work_simplify(work, given, label->guard);
}

/* Returns whether the event or a value changed. */
static bool decide_results(struct work *work, term facts, struct transition *move) {
  size_t width = transition_width(work->graph, move);
  size_t deep = 0;
  while (deep < width && term_count(move->values[deep]) == 0) deep++;
  if (deep == width && term_size(move->label.event) <= term_count(move->label.event) + 1)
    return false;
  term given = logic_and(facts_with_domains(facts, &move->label), move->label.guard);
  term *values = ARENA_COPY(work->scratch, term, move->values, width);
  for (size_t i = deep; i < width; i++) values[i] = decide_conditionals(work, given, values[i]);
  term event = decide_conditionals(work, given, move->label.event);
  if (term_kind(event) != term_kind(move->label.event)) return false;
  bool changed =
      event != move->label.event ||
      memcmp((const void *)values, (const void *)move->values, width * sizeof(term)) != 0;
  move->label.event = event;
  move->values = values;
  return changed;
}

static bool simplify_move(struct work *work, term facts, struct place place) {
  struct transition move = *work_at(work, place);
  term former = move.label.guard;
  move.label.guard = simplest_guard(work, facts, &move.label);
  if (move_is_gone(&move)) {
    work_delete(work, LAW_DROP, work_at(work, place));
    return true;
  }
  bool changed = decide_results(work, facts, &move);
  if (!changed && move.label.guard == former) return false;
  move = work_rewrite(work, &move, nullptr, 0);
  work_replace(work, nullptr, place, &move, 1);
  return changed || move.label.guard != former;
}

bool law_drop(struct work *work) {
  bool changed = false;
  EACH_SOURCE (source, work->graph) {
    budget_poll();
    /* Even under an assumption that cannot hold, a graph has somewhere to start. */
    if (source == START && work_excludes(work, TERM_TRUE, work->graph->assumption)) return false;
    term facts = work_facts(work, source);
    for (uint32_t i = 0; i < work_moves(work, source)->count; i++)
      changed |= simplify_move(work, facts, (struct place){source, i});
    arena_clear(work->scratch);
  }
  return changed;
}
