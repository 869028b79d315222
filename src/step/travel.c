/* Taking several steps at once. */
#include "base/budget.h"
#include "base/map.h"
#include "base/random.h"
#include "check/replay.h"
#include "data/arithmetic.h"
#include "data/error.h"
#include "data/logic.h"
#include "data/set.h"
#include "explore/carve.h"
#include "explore/sample.h"
#include "step/stepper.h"

#include <glib.h>

enum {
  MOST_SEARCHED = 5000, /* states, for each event of a trace */
  MOST_LISTED = 10000,  /* values of an input, for a random pick */
  SMALL_INTEGERS = 10,
  MOST_GUESSES = 8,
};

static const struct move *free_internal_move(move_vec moves) {
  VEC_EACH (move, &moves)
    if (move->label.event == EVENT_TAU && label_enabled(&move->label) == TERM_TRUE) return move;
  return nullptr;
}

const struct stop *travel_skip(struct stepper *stepper, struct arena *arena,
                               const struct stop *from, size_t most, bool *has_cycled) {
  struct map seen = {.arena = arena};
  struct arena *scratch = arena_new(arena);
  for (size_t i = 0; i < most && from->state && !*has_cycled; i++) {
    map_put(&seen, from->state, from);
    arena_clear(scratch);
    const struct move *move = free_internal_move(stop_moves(stepper, scratch, from));
    if (!move) break;
    from = stop_after(stepper, scratch, from, move);
    *has_cycled = from->state && map_get(&seen, from->state);
  }
  return from;
}

static size_t random_below(GRand *random, size_t count) {
  return (size_t)g_rand_int_range(random, 0, (gint32)MIN(count, (size_t)G_MAXINT32));
}

/* A value that may lie in the domain, or null. */
static term guess(GRand *random, term domain) {
  uint64_t size = set_size(domain);
  if (size > 0 && size <= MOST_LISTED) {
    term values = set_listed(domain);
    return term_is_error(values) ? nullptr : term_kid(values, random_below(random, size));
  }
  term offset = term_small((int64_t)random_below(random, SMALL_INTEGERS));
  if (term_kind(domain) == TERM_RANGE) return int_add(term_kid(domain, 0), offset);
  return domain == set_integers() ? offset : nullptr;
}

static void give_values(struct arena *arena, const struct stop *stop, struct move *move,
                        GRand *random) {
  for (size_t open = 0, misses = 0; open < move->label.choice_count;) {
    term value = guess(random, move->label.choices[open].domain);
    struct move narrowed = *move;
    if (value && move_narrow(arena, stop, &narrowed, term_equal(term_chosen(open), value)) &&
        narrowed.label.choice_count < move->label.choice_count) {
      *move = narrowed;
    } else if (!value || ++misses == MOST_GUESSES) {
      open++;
      misses = 0;
    }
  }
}

const struct stop *travel_at_random(struct stepper *stepper, struct arena *arena,
                                    const struct stop *from, size_t steps, uint32_t seed) {
  GRand *random = random_new(arena, seed);
  struct arena *scratch = arena_new(arena);
  for (size_t i = 0; i < steps; i++) {
    arena_clear(scratch);
    move_vec moves = stop_moves(stepper, scratch, from);
    if (moves.count == 0) break;
    struct move *move = &moves.items[random_below(random, moves.count)];
    give_values(scratch, from, move, random);
    from = stop_after(stepper, scratch, from, move);
  }
  return from;
}

/* The stops that have shown the same number of events, in the order in which they were found. */
struct level {
  VEC(const struct stop *) queue;
  size_t next;
  struct map seen;
};

static void enqueue(struct arena *arena, struct level *level, const struct stop *stop) {
  term key = stop->state ? stop->state : stop->start;
  level->seen.arena = arena;
  if (!map_add2(&level->seen, key, stop->condition)) return;
  VEC_PUSH(arena, &level->queue, stop);
}

static void check_size(const struct level *level, size_t index) {
  uint64_t most = budget_max_states(MOST_SEARCHED);
  if (level->next > most)
    fail(FAILURE_LIMIT, (struct span){},
         "event %zu was not found within %" G_GUINT64_FORMAT
         " states of internal steps; --max-states raises the limit",
         index + 1, most);
}

static void expand(struct stepper *stepper, struct arena *arena, struct level *level, term event) {
  struct arena *scratch = arena_new(arena);
  const struct stop *stop = level->queue.items[level->next++];
  move_vec moves = stop_moves(stepper, scratch, stop);
  VEC_EACH (move, &moves) {
    bool is_internal = move->label.event == EVENT_TAU;
    if (is_internal || move_narrow_to_event(scratch, stop, move, event))
      enqueue(arena, level + !is_internal, stop_after(stepper, scratch, stop, move));
  }
  arena_free(scratch);
}

/* It goes on from the furthest level that has stops left, and so backtracks only when it must. */
const struct stop *travel_along(struct stepper *stepper, struct arena *arena,
                                const struct stop *from, term_vec trace, size_t *reached) {
  struct level *levels = ARENA_ARRAY(arena, struct level, trace.count + 1);
  enqueue(arena, &levels[0], from);
  *reached = 0;
  for (size_t index = 0; index < trace.count;) {
    struct level *level = &levels[index];
    if (level[1].next < level[1].queue.count) {
      index++;
      *reached = MAX(*reached, index);
    } else if (level->next < level->queue.count) {
      check_size(level, index);
      expand(stepper, arena, level, trace.items[index]);
    } else if (index-- == 0) {
      break;
    }
  }
  return levels[*reached].queue.items[0];
}

/* Prefers a move with the same hidden event. Null if none leads there. */
static const struct stop *step_towards(struct stepper *stepper, struct arena *arena,
                                       const struct stop *from, const struct run_step *step) {
  move_vec moves = stop_moves(stepper, arena, from);
  move_vec closed = {};
  VEC_EACH (move, &moves)
    if (move_narrow_to_event(arena, from, move, step->event))
      move_spell(arena, move, event_is_visible(step->event) ? step->event : nullptr, &closed);
  term wanted = process_essence(stepper->semantics, step->state);
  const struct move *best = nullptr;
  VEC_EACH (move, &closed)
    if ((!best || (move->hidden == step->hidden && best->hidden != step->hidden)) &&
        process_essence(stepper->semantics, move->target) == wanted)
      best = move;
  return best ? stop_after(stepper, arena, from, best) : nullptr;
}

const struct stop *travel_as(struct stepper *stepper, struct arena *arena, const struct stop *from,
                             const struct run_step *step) {
  const struct stop *stop = step->state ? step_towards(stepper, arena, from, step) : nullptr;
  /* A counterexample leaves out the steps by which a parallel of finished operands terminates. */
  const struct run_step finishing = {.event = EVENT_TAU, .state = step->state};
  while (stop && stop->state != step->state && without_finished(stop->state) != stop->state) {
    const struct stop *next = step_towards(stepper, arena, stop, &finishing);
    if (!next || next->state == stop->state) break;
    stop = next;
  }
  return stop;
}
