/* A variable that has one value in a state is replaced by it, and one that always equals another by
 * that one. The analysis is optimistic: it follows only the moves that are possible given what it
 * has assumed so far, and gives up an assumption when an arrival breaks it. */
#include "reduce/laws.h"
#include "reduce/variables.h"

enum { LARGEST_OPEN_CONSTANT = 16 };

struct knowledge {
  bool is_reached, is_pending;
  term *meanings; /* as for `variables_remove`: null once nothing is known */
};

struct analysis {
  struct work *work;
  struct knowledge *states;
  number_vec pending;
};

static bool is_constant(term value) {
  return !term_has(value, TERM_HAS_VARIABLE | TERM_HAS_CHOSEN | TERM_HAS_ERROR) &&
         (!term_is_open(value) || term_size(value) <= LARGEST_OPEN_CONSTANT);
}

/* Keeps of `known` what is also true of `values`. Returns whether it lost anything. */
static bool meet(const struct work *work, struct knowledge *known, const term *values,
                 size_t count) {
  struct map firsts = {.arena = work->scratch};
  bool changed = !known->is_reached;
  bool knows_something = false;
  for (size_t i = 0; i < count; i++) {
    term former = known->meanings[i];
    term meaning = values[i];
    if (!is_constant(meaning) || (former && former != meaning)) {
      meaning = map_get2(&firsts, values[i], former);
      if (!meaning) map_put2(&firsts, values[i], former, meaning = term_variable(i));
    }
    changed |= meaning != former;
    knows_something |= meaning != term_variable(i);
    known->meanings[i] = meaning;
  }
  if (!knows_something) known->meanings = nullptr;
  return changed;
}

/* `values`, with each variable that `guard` equates to a constant replaced by it. */
static void apply_equations(const struct work *work, term guard, term *values, size_t count) {
  term_vec variables = {};
  term_collect_variables(work->scratch, guard, TERM_HAS_VARIABLE, &variables);
  VEC_EACH (variable, &variables) {
    term value = logic_solve(guard, *variable);
    if (!value || term_is_open(value) || !is_constant(value)) continue;
    terms_substitute(values, count,
                     &(struct substitution){.from = variable, .to = &value, .pair_count = 1});
  }
}

static void follow(struct analysis *analysis, uint32_t source, const struct transition *move) {
  const struct work *work = analysis->work;
  const term *meanings = source == START ? nullptr : analysis->states[source].meanings;
  size_t known_count = meanings ? work_width(work, source) : 0;
  struct knowledge *target = &analysis->states[move->to];
  if (target->is_reached && !target->meanings) return;
  term guard = term_with(move->label.guard, meanings, known_count);
  if (guard == TERM_FALSE) return;

  size_t width = work_width(work, move->to);
  bool changed = true;
  if (!state_is_pinned(work_state(work, move->to))) {
    if (!target->is_reached) target->meanings = ARENA_ARRAY(work->arena, term, width);
    term *values = work_substitute(work, move->values, width, meanings, known_count);
    if (!term_is_error(guard)) apply_equations(work, guard, values, width);
    changed = meet(work, target, values, width);
  }
  target->is_reached = true;
  if (changed && !target->is_pending) {
    target->is_pending = true;
    VEC_PUSH(work->arena, &analysis->pending, move->to);
  }
}

static bool drop_unreached(struct work *work, const struct knowledge *states) {
  bool changed = false;
  for (uint32_t source = 0; source < work->graph->states.count; source++)
    VEC_EACH (move, work_moves(work, source)) {
      if (states[source].is_reached && states[move->to].is_reached) continue;
      work_delete(work, LAW_DROP, move);
      changed = true;
    }
  return changed;
}

bool law_constants(struct work *work) {
  size_t count = work->graph->states.count;
  struct analysis analysis = {.work = work,
                              .states = ARENA_ARRAY(work->arena, struct knowledge, count)};
  VEC_PUSH(work->arena, &analysis.pending, START);
  for (size_t i = 0; i < analysis.pending.count; i++) {
    budget_poll();
    uint32_t source = analysis.pending.items[i];
    if (source != START) analysis.states[source].is_pending = false;
    VEC_EACH (move, work_moves(work, source)) follow(&analysis, source, move);
    arena_clear(work->scratch);
  }
  term **meanings = ARENA_ARRAY(work->arena, term *, count);
  for (size_t state = 0; state < count; state++) meanings[state] = analysis.states[state].meanings;
  bool dropped = drop_unreached(work, analysis.states);
  return variables_remove(work, meanings) || dropped;
}
