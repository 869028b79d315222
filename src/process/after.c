#include "process/after.h"

#include "base/budget.h"
#include "base/map.h"
#include "data/error.h"
#include "data/logic.h"
#include "data/solver.h"
#include "process/network.h"

#include <inttypes.h>

/* Internal steps that go on while a parameter lasts have no end. */
enum { MOST_CONDITIONS = 200 };

/* The states, each under its condition, that the process may be in after some events. */
struct front {
  struct numbering outcomes;
  struct numbering conditions;
};

struct follower {
  struct arena *arena;
  struct semantics *semantics;
  uint64_t most_states;
};

static struct front front_new(struct arena *arena) {
  return (struct front){.outcomes.arena = arena, .conditions.arena = arena};
}

static struct outcome outcome_at(const struct front *front, size_t index) {
  return *(const struct outcome *)numbering_key(&front->outcomes, (uint32_t)index, nullptr);
}

static void arrive(const struct follower *follower, struct front *front, term guard, term target) {
  outcome_vec outcomes = {};
  process_settle(follower->semantics, follower->arena, target, &outcomes);
  VEC_EACH (outcome, &outcomes) {
    outcome->guard = logic_and(guard, outcome->guard);
    if (solver_refutes(outcome->guard)) continue;
    if (term_is_error(outcome->state)) error_raise(outcome->state);
    numbering_add(&front->outcomes, outcome, sizeof *outcome);
    numbering_add(&front->conditions, (const void *)&outcome->guard, sizeof(term));
  }
  if (front->conditions.keys.count > MOST_CONDITIONS)
    fail(FAILURE_LIMIT, (struct span){},
         "where the trace leads depends too much on the parameters; give them values");
  if (front->outcomes.keys.count > follower->most_states)
    fail(FAILURE_LIMIT, (struct span){}, "the trace leads through more than %" PRIu64 " states",
         follower->most_states);
}

static void take_all(const struct follower *follower, struct outcome from, term event,
                     struct front *into) {
  budget_poll();
  move_vec moves = process_moves(follower->semantics, follower->arena, from.state);
  move_vec taken = {};
  VEC_EACH (move, &moves) {
    term shown = move->label.event, error = nullptr;
    if (shown == EVENT_TAU && event == EVENT_TAU)
      error = move_instances(follower->arena, move, &taken);
    else if (event_is_visible(shown) && event != EVENT_TAU && ports_may_match(shown, event))
      error = move_accept(follower->arena, move, event, &taken);
    if (error) error_raise(error);
  }
  VEC_EACH (move, &taken)
    arrive(follower, into, logic_and(from.guard, move->label.guard), move->target);
}

/* Adds to `front` what its internal steps reach. */
static struct front step(const struct follower *follower, struct front *front, term event) {
  struct front next = front_new(follower->arena);
  for (size_t i = 0; i < front->outcomes.keys.count; i++) {
    take_all(follower, outcome_at(front, i), event, &next);
    take_all(follower, outcome_at(front, i), EVENT_TAU, front);
  }
  return next;
}

static term_vec offers_of(const struct follower *follower, const struct front *front) {
  struct map seen = {.arena = follower->arena};
  term_vec offers = {};
  for (size_t i = 0; i < front->outcomes.keys.count; i++) {
    move_vec moves =
        process_moves(follower->semantics, follower->arena, outcome_at(front, i).state);
    VEC_EACH (move, &moves) {
      if (!event_is_visible(move->label.event)) continue;
      term prefix = event_closed_prefix(move->label.event);
      if (map_add(&seen, prefix)) VEC_PUSH(follower->arena, &offers, prefix);
    }
  }
  term_sort(offers.items, offers.count);
  return offers;
}

/* A state that another reaches by an internal step adds nothing to their choice. Only a state that
 * is still kept drops others, so one of each cycle stays. */
static outcome_vec earliest(const struct follower *follower, const struct front *front) {
  size_t count = front->outcomes.keys.count;
  bool *is_dropped = ARENA_ARRAY(follower->arena, bool, count);
  uint32_t *covering = ARENA_ARRAY(follower->arena, uint32_t, count);
  outcome_vec kept = {};
  for (size_t i = 0; i < count; i++) {
    if (is_dropped[i]) continue;
    covering[0] = (uint32_t)i;
    for (size_t pending = 1; pending > 0;) {
      struct front next = front_new(follower->arena);
      take_all(follower, outcome_at(front, covering[--pending]), EVENT_TAU, &next);
      for (size_t k = 0; k < next.outcomes.keys.count; k++) {
        struct outcome later = outcome_at(&next, k);
        uint32_t index = numbering_find(&front->outcomes, &later, sizeof later);
        if (index == NO_NUMBER || index == i || is_dropped[index]) continue;
        is_dropped[index] = true;
        covering[pending++] = index;
      }
    }
  }
  for (size_t i = 0; i < count; i++)
    if (!is_dropped[i]) VEC_PUSH(follower->arena, &kept, outcome_at(front, i));
  return kept;
}

struct choice_machine {
  struct machine machine;
  outcome_vec outcomes;
};

static void list_choices(const struct machine *machine, struct arena *arena, term, move_vec *out) {
  VEC_EACH (outcome, &((const struct choice_machine *)machine)->outcomes)
    VEC_PUSH(arena, out,
             (struct move){.label = {.guard = outcome->guard, .event = EVENT_TAU},
                           .target = outcome->state,
                           .location = LOCATION_HERE});
}

static term choice_of(outcome_vec outcomes) {
  if (outcomes.count == 1) return outcomes.items[0].state;
  static uint32_t last_serial = INT32_MAX;
  struct arena *arena = term_store_arena();
  struct choice_machine *choice = ARENA_NEW(arena, struct choice_machine);
  choice->machine = (struct machine){.serial = --last_serial, .moves = list_choices};
  VEC_APPEND(arena, &choice->outcomes, &outcomes);
  return term_make_at(TERM_MACHINE, choice, 1, (term[]){term_small(0)});
}

struct sequel process_after(struct arena *arena, term process, term assumption, term_vec trace,
                            uint64_t most_states) {
  struct follower follower = {arena, semantics_new(arena, &(struct semantics_options){}),
                              most_states};
  struct sequel sequel = {.condition = TERM_FALSE};
  struct front front = front_new(arena);
  arrive(&follower, &front, assumption, process);
  for (; sequel.length < trace.count; sequel.length++) {
    struct front next = step(&follower, &front, trace.items[sequel.length]);
    if (next.outcomes.keys.count == 0) {
      sequel.offers = offers_of(&follower, &front);
      return sequel;
    }
    front = next;
  }
  outcome_vec outcomes = earliest(&follower, &front);
  VEC_EACH (outcome, &outcomes) sequel.condition = logic_or(sequel.condition, outcome->guard);
  sequel.process = choice_of(outcomes);
  return sequel;
}
