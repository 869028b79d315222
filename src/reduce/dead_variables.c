/* A variable that no future step reads is dropped. */
#include "reduce/laws.h"
#include "reduce/variables.h"

#include <string.h>

struct read {
  uint32_t state, position;
};

struct liveness {
  const struct work *work;
  bool **is_read;
  VEC(struct read) pending;
  term_vec found;
};

static void note_position(struct liveness *liveness, uint32_t state, size_t position) {
  if (liveness->is_read[state][position]) return;
  liveness->is_read[state][position] = true;
  VEC_PUSH(liveness->work->arena, &liveness->pending, (struct read){state, (uint32_t)position});
}

static void note_term(struct liveness *liveness, uint32_t state, term t) {
  if (!t || !term_has(t, TERM_HAS_VARIABLE)) return;
  if (term_kind(t) == TERM_VARIABLE) {
    note_position(liveness, state, (size_t)term_number(t));
    return;
  }
  liveness->found.count = 0;
  term_collect_variables(liveness->work->arena, t, TERM_HAS_VARIABLE, &liveness->found);
  VEC_EACH (variable, &liveness->found) {
    note_position(liveness, state, (size_t)term_number(*variable));
  }
}

static void note_own_reads(struct liveness *liveness, uint32_t number, bool guards_only) {
  const struct state *state = work_state(liveness->work, number);
  if (state_is_pinned(state) && !guards_only)
    for (size_t i = 0; i < state->variable_count; i++) note_position(liveness, number, i);
  VEC_EACH (move, &state->transitions) {
    note_term(liveness, number, move->label.guard);
    if (!guards_only) note_term(liveness, number, move->label.event);
    for (size_t i = 0; i < move->label.choice_count; i++)
      note_term(liveness, number, move->label.choices[i].domain);
  }
}

bool **variables_read(const struct work *work, bool guards_only) {
  uint32_t count = (uint32_t)work->graph->states.count;
  struct liveness liveness = {.work = work, .is_read = ARENA_ARRAY(work->arena, bool *, count)};
  for (uint32_t state = 0; state < count; state++) {
    liveness.is_read[state] = ARENA_ARRAY(work->arena, bool, work_width(work, state));
    note_own_reads(&liveness, state, guards_only);
  }
  const place_vec *arrivals = liveness.pending.count > 0 ? work_arrivals(work) : nullptr;
  while (liveness.pending.count > 0) {
    budget_poll();
    struct read read = liveness.pending.items[--liveness.pending.count];
    VEC_EACH (place, &arrivals[read.state]) {
      note_term(&liveness, place->source, work_at(work, *place)->values[read.position]);
    }
  }
  return liveness.is_read;
}

bool law_dead_variables(struct work *work) {
  bool **is_read = variables_read(work, false);
  term **meanings = ARENA_ARRAY(work->arena, term *, work->graph->states.count);
  for (uint32_t state = 0; state < work->graph->states.count; state++) {
    size_t width = work_width(work, state);
    if (!memchr(is_read[state], false, width)) continue;
    meanings[state] = ARENA_ARRAY(work->arena, term, width);
    for (size_t i = 0; i < width; i++)
      if (is_read[state][i]) meanings[state][i] = term_variable(i);
  }
  return variables_remove(work, meanings);
}
