#include "reduce/variables.h"

struct layout {
  term *replacements; /* for the old variables, over the new ones; null if nothing changes */
  size_t old_count;
  VEC(size_t) kept;
};

static struct layout plan(const struct work *work, const term *meanings, size_t count) {
  struct layout layout = {.old_count = count};
  if (!meanings) return layout;
  term *moved = ARENA_ARRAY(work->scratch, term, count);
  for (size_t i = 0; i < count; i++) {
    if (meanings[i] != term_variable(i)) continue;
    moved[i] = term_variable(layout.kept.count);
    VEC_PUSH(work->arena, &layout.kept, i);
  }
  if (layout.kept.count < count)
    layout.replacements =
        ARENA_COPY(work->arena, term, work_substitute(work, meanings, count, moved, count), count);
  return layout;
}

static term carry_invariant(const struct work *work, term invariant, const struct layout *layout) {
  size_t count;
  const term *facts = logic_conjuncts(&invariant, &count);
  term carried = TERM_TRUE;
  for (size_t i = 0; i < count; i++) {
    term_vec variables = {};
    term_collect_variables(work->scratch, facts[i], TERM_HAS_VARIABLE, &variables);
    bool survives = true;
    VEC_EACH (variable, &variables)
      survives &= layout->replacements[term_number(*variable)] != nullptr;
    term fact = survives ? term_with(facts[i], layout->replacements, layout->old_count) : TERM_TRUE;
    if (!term_has(fact, TERM_CAN_FAIL | TERM_HAS_ERROR)) carried = logic_and(carried, fact);
  }
  return carried;
}

static void narrow_state(const struct work *work, struct state *state,
                         const struct layout *layout) {
  state->invariant = carry_invariant(work, state->invariant, layout);
  state->variable_count = layout->kept.count;
  if (!state->names) return;
  const char **names = ARENA_ARRAY(work->graph->arena, const char *, layout->kept.count);
  for (size_t i = 0; i < layout->kept.count; i++) names[i] = state->names[layout->kept.items[i]];
  state->names = names;
}

static void narrow_move(struct work *work, const struct layout *layouts, struct place place) {
  struct transition move = *work_at(work, place);
  const struct layout *target = &layouts[move.to];
  struct layout source = place.source == START ? (struct layout){} : layouts[place.source];
  if (move_is_gone(&move) || (!target->replacements && !source.replacements)) return;
  if (target->replacements) {
    term *values = ARENA_ARRAY(work->scratch, term, target->kept.count);
    for (size_t i = 0; i < target->kept.count; i++) values[i] = move.values[target->kept.items[i]];
    move.values = values;
  }
  move = work_rewrite(work, &move, source.replacements, source.replacements ? source.old_count : 0);
  if (move_is_gone(&move))
    work_delete(work, LAW_DROP, work_at(work, place));
  else
    work_replace(work, nullptr, place, &move, 1);
  arena_clear(work->scratch);
}

bool variables_remove(struct work *work, term *const *meanings) {
  uint32_t count = (uint32_t)work->graph->states.count;
  struct layout *layouts = ARENA_ARRAY(work->arena, struct layout, count);
  bool changed = false;
  for (uint32_t state = 0; state < count; state++) {
    layouts[state] = plan(work, meanings[state], work_width(work, state));
    if (layouts[state].replacements) narrow_state(work, work_state(work, state), &layouts[state]);
    changed |= layouts[state].replacements != nullptr;
    arena_clear(work->scratch);
  }
  for (uint32_t source = START; changed && source != count; source++)
    for (uint32_t i = 0; i < work_moves(work, source)->count; i++)
      narrow_move(work, layouts, (struct place){source, i});
  return changed;
}
