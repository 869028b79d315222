#include "check/replay.h"

#include "base/budget.h"
#include "check/bystanders.h"
#include "explore/carve.h"
#include "explore/retrace.h"
#include "explore/sample.h"

enum {
  /* The rules remember the moves of every subterm, which a long run cannot afford. */
  STEPS_PER_MEMORY = 64,
};

struct replay {
  struct arena *arena;
  struct space *space;
  struct arena *memory, *scratch;
  struct semantics *semantics; /* in `memory` */
  term state;
  size_t step_count;
  size_t finishing_taus; /* those that were taken with no stride of their own */
  stride_vec pending;
};

static void forget(struct replay *replay) {
  arena_clear(replay->memory);
  replay->semantics =
      semantics_new(replay->memory, &(struct semantics_options){.spell_out = SPELL_OUT,
                                                                .fidelity = KEEP_EVERYTHING});
}

struct replay *replay_start(struct arena *arena, struct space *space) {
  struct replay *replay = ARENA_NEW(space->arena, struct replay);
  *replay = (struct replay){.arena = arena,
                            .space = space,
                            .memory = arena_new(space->arena),
                            .scratch = arena_new(space->arena)};
  forget(replay);
  replay->state = process_settle_closed(replay->semantics, space->process);
  space_opening_strides(space, space->arena, &replay->pending);
  return replay;
}

term process_essence(struct semantics *semantics, term process) {
  term state = process_settle_closed(semantics, process);
  if (term_is_error(state)) return state;
  return process_identity(semantics, process_settle_closed(semantics, without_finished(state)));
}

static term essence(struct replay *replay, term process) {
  return process_essence(replay->semantics, process);
}

/* `movers` is the replay's state, perhaps without bystanders. */
static term move_of(struct replay *replay, term movers, term event, term wanted) {
  move_vec moves = process_moves(replay->semantics, replay->scratch, movers);
  move_vec closed = {};
  VEC_EACH (move, &moves)
    if (move->label.event == event || (event_is_visible(event) && term_is_open(move->label.event)))
      move_spell(replay->scratch, move, event_is_visible(event) ? event : nullptr, &closed);
  VEC_EACH (move, &closed) {
    if (move->label.event != event) continue;
    term target = with_bystanders(replay->state, movers, move->target);
    if (essence(replay, target) == wanted) return process_settle_closed(replay->semantics, target);
  }
  return nullptr;
}

/* Null if no move shows `event` and leads to a state with this essence. A component that takes part
 * and stays as it was looks like a bystander, so the whole is the last resort. */
static term move_towards(struct replay *replay, term event, term wanted) {
  term movers = without_bystanders(replay->semantics, replay->state, wanted);
  term next = move_of(replay, movers, event, wanted);
  return next || movers == replay->state ? next : move_of(replay, replay->state, event, wanted);
}

/* Takes the taus by which parallels whose operands have terminated come to do so themselves. */
static void finish_parallels(struct replay *replay) {
  while (without_finished(replay->state) != replay->state) {
    term next = move_towards(replay, EVENT_TAU, essence(replay, replay->state));
    if (!next || next == replay->state) return;
    replay->state = next;
    replay->finishing_taus++;
  }
}

/* Where a parallel lies within one component, its table has such a tau as a move. */
static void take_step(struct replay *replay, term event, term wanted) {
  term next = move_towards(replay, event, wanted);
  if (next)
    replay->state = next;
  else if (event == EVENT_TAU && replay->finishing_taus && essence(replay, replay->state) == wanted)
    replay->finishing_taus--;
  else
    fail_to_retrace();
  finish_parallels(replay);
}

static struct run_step step_of(const struct replay *replay, const struct stride *stride) {
  struct participant *participants =
      ARENA_ARRAY(replay->arena, struct participant, stride->actors.count);
  struct run_step step = {.event = label_event(replay->space->attempt->labels, stride->label),
                          .participants = participants};
  if (step.event == EVENT_TAU) step.hidden = stride->hidden;
  VEC_EACH (actor, &stride->actors)
    if (actor->component)
      participants[step.participant_count++] =
          (struct participant){actor->component, actor->detail->event, actor->origin};
  return step;
}

static void take_strides(struct replay *replay, run_step_vec *steps) {
  VEC_EACH (stride, &replay->pending) {
    budget_poll();
    if (++replay->step_count % STEPS_PER_MEMORY == 0) forget(replay);
    struct run_step step = step_of(replay, stride);
    take_step(replay, step.event, essence(replay, stride->target));
    step.state = replay->state;
    arena_clear(replay->scratch);
    VEC_PUSH(replay->arena, steps, step);
  }
  replay->pending.count = 0;
}

void replay_edges(struct replay *replay, edge_vec edges, run_step_vec *steps) {
  VEC_EACH (edge, &edges)
    space_strides(replay->space, *edge, NO_NUMBER, replay->space->arena, &replay->pending);
  take_strides(replay, steps);
}

void replay_move(struct replay *replay, struct edge edge, uint32_t joint, run_step_vec *steps) {
  space_strides(replay->space, edge, joint, replay->space->arena, &replay->pending);
  take_strides(replay, steps);
}

void events_sort(term_vec *events) {
  if (!events->count) return;
  term_sort(events->items, events->count);
  size_t kept = 1;
  VEC_EACH (event, events)
    if (*event != events->items[kept - 1]) events->items[kept++] = *event;
  events->count = kept;
}

static term_vec offers_of(struct replay *replay, term state, bool spells_inputs) {
  move_vec moves = process_moves(replay->semantics, replay->scratch, state);
  term_vec offers = {};
  VEC_EACH (move, &moves) {
    if (move->label.event == EVENT_TAU) continue;
    move_vec closed = {};
    if (!spells_inputs || move_spell(replay->scratch, move, nullptr, &closed))
      VEC_PUSH(replay->arena, &offers, event_closed_prefix(move->label.event));
    else
      VEC_EACH (instance, &closed)
        if (instance->label.event != EVENT_TAU)
          VEC_PUSH(replay->arena, &offers, instance->label.event);
  }
  events_sort(&offers);
  return offers;
}

term_vec replay_offers(struct replay *replay, term state) {
  return offers_of(replay, state, false);
}

void replay_look(struct replay *replay, uint32_t state, struct counterexample *example) {
  example->offers = offers_of(replay, replay->state, true);
  stance_vec stances = space_stances(replay->space, state, replay->scratch);
  VEC_EACH (stance, &stances)
    VEC_PUSH(
        replay->arena, &example->positions,
        (struct position){stance->component, stance->state, replay_offers(replay, stance->state)});
}

bool replay_is_stable(struct replay *replay) {
  move_vec moves = process_moves(replay->semantics, replay->scratch, replay->state);
  move_vec taus = {};
  VEC_EACH (move, &moves) {
    if (move->label.event == EVENT_TICK) return true;
    if (move->label.event == EVENT_TAU) move_spell(replay->scratch, move, nullptr, &taus);
  }
  return !taus.count;
}
