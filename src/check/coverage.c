#include "check/coverage.h"

#include "base/budget.h"
#include "base/map.h"
#include "base/progress.h"
#include "base/random.h"
#include "data/dot.h"
#include "data/error.h"
#include "data/set.h"
#include "explore/sample.h"
#include "process/network.h"

#include <glib.h>
#include <inttypes.h>
#include <string.h>

enum {
  DEFAULT_MOST_STATES = 500 * 1000,
  /* The rules remember the moves of every subterm, which a long search cannot afford. */
  STATES_PER_MEMORY = 1024,
};

struct offer {
  term port;
  const struct origin *origin;
};

/* What the operands on one side of the parallel operators with some alphabets have offered. */
struct side {
  struct side *other;
  VEC(struct offer) offers;
  term_vec open_ports, closed_ports;
};

struct coverage {
  struct arena *arena, *scratch, *memory;
  struct semantics *semantics; /* in `memory` */
  GRand *random;
  struct map states, fired_origins, fired_places, fired_inputs, fired_tocks;
  struct map surveyed; /* by term, and then by side */
  struct map sides;    /* by alphabets: the left one */
  struct map ports;    /* by side and port: the origins that it was offered with */
  VEC(struct side *) side_list;
};

struct coverage *coverage_new(struct arena *arena) {
  struct coverage *coverage = ARENA_NEW(arena, struct coverage);
  struct map empty = {.arena = arena};
  *coverage = (struct coverage){.arena = arena,
                                .scratch = arena_new(arena),
                                .memory = arena_new(arena),
                                .random = random_new(arena, 0),
                                .states = empty,
                                .fired_origins = empty,
                                .fired_places = empty,
                                .fired_inputs = empty,
                                .fired_tocks = empty,
                                .surveyed = empty,
                                .sides = empty,
                                .ports = empty};
  return coverage;
}

static bool is_partial(const struct origin *step) {
  return event_is_visible(step->event) && !dot_is_complete(step->event);
}

static void note_fired(struct coverage *coverage, const struct origin *origin) {
  if (!origin || !map_add(&coverage->fired_origins, origin)) return;
  budget_descend(origin->span);
  note_fired(coverage, origin->first);
  note_fired(coverage, origin->second);
  if (origin->kind != ORIGIN_STEP || !origin->span.source || !event_is_visible(origin->event))
    return;
  bool is_tock = strcmp(term_symbol(origin->event)->name, "tock") == 0;
  map_add2(is_tock ? &coverage->fired_tocks : &coverage->fired_places, origin->span.source,
           term_small(origin->span.start));
  if (is_partial(origin))
    map_add2(&coverage->fired_inputs, origin->span.source, term_small(origin->span.start));
}

static struct side *sides_for(struct coverage *coverage, term left, term right) {
  struct side *sides = map_get2(&coverage->sides, left, right);
  if (sides) return sides;
  sides = ARENA_ARRAY(coverage->arena, struct side, 2);
  for (size_t i = 0; i < 2; i++) {
    sides[i].other = &sides[1 - i];
    VEC_PUSH(coverage->arena, &coverage->side_list, &sides[i]);
  }
  map_put2(&coverage->sides, left, right, sides);
  return sides;
}

static void note_port(struct coverage *coverage, struct side *side, term port,
                      const struct origin *origin) {
  struct map *origins = map_get2(&coverage->ports, side, port);
  if (!origins) {
    origins = ARENA_NEW(coverage->arena, struct map);
    origins->arena = coverage->arena;
    map_put2(&coverage->ports, side, port, origins);
    term_vec *ports = term_is_open(port) ? &side->open_ports : &side->closed_ports;
    VEC_PUSH(coverage->arena, ports, port);
  }
  if (origin && map_add(origins, origin))
    VEC_PUSH(coverage->arena, &side->offers, (struct offer){port, origin});
}

static void note_offers(struct coverage *coverage, term parallel, size_t index) {
  term left = term_kid(parallel, 2);
  term right = process_is(parallel, PROCESS_ALPHABETISED) ? term_kid(parallel, 3) : left;
  struct side *side = &sides_for(coverage, left, right)[index];
  term operand = term_kid(parallel, index);
  if (!map_add2(&coverage->surveyed, operand, side)) return;
  move_vec moves = process_moves(coverage->semantics, coverage->scratch, operand);
  VEC_EACH (move, &moves) {
    if (!event_is_visible(move->label.event)) continue;
    term port = port_of_event(move->label.event);
    bool needs_partner =
        set_member(port, left) == TERM_TRUE && set_member(port, right) == TERM_TRUE;
    note_port(coverage, side, port, needs_partner ? move->origin : nullptr);
  }
}

static void survey(struct coverage *coverage, term state) {
  size_t running = process_running_operands(state);
  if (running == 0 || !map_add(&coverage->surveyed, state)) return;
  budget_descend((struct span){});
  bool is_parallel = process_is(state, PROCESS_PARALLEL) || process_is(state, PROCESS_ALPHABETISED);
  for (size_t i = 0; i < running; i++) {
    if (is_parallel) note_offers(coverage, state, i);
    survey(coverage, term_kid(state, i));
  }
}

static void visit(struct coverage *coverage, term process, term_vec *queue) {
  term state = process_settle_closed(coverage->semantics, process);
  if (term_is_error(state)) error_raise(state);
  if (map_add(&coverage->states, state)) VEC_PUSH(coverage->arena, queue, state);
}

/* Returns null, or why only some of the moves were followed. */
static term expand(struct coverage *coverage, term state, term_vec *queue) {
  term gap = nullptr;
  move_vec moves = process_moves(coverage->semantics, coverage->scratch, state);
  move_vec instances = {};
  VEC_EACH (move, &moves) {
    term why = move_spell(coverage->scratch, move, nullptr, &instances);
    if (why) gap = why;
  }
  /* A guard is left only where it depends on a constant that was made symbolic. */
  VEC_EACH (move, &instances)
    if (move->label.guard == TERM_TRUE)
      note_fired(coverage, move->origin);
    else
      gap = error_needs_value(move->label.guard, "which move is taken");
  VEC_EACH (move, &instances)
    if (move->label.guard == TERM_TRUE) visit(coverage, move->target, queue);
  return gap;
}

static void forget(struct coverage *coverage) {
  arena_clear(coverage->memory);
  coverage->semantics = semantics_new(
      coverage->memory, &(struct semantics_options){.spell_out = 1, .fidelity = KEEP_EVERYTHING});
}

/* In turn the oldest, and one of the newest: a search that is cut short has then seen the branches
 * near the start, and many that lie deep. */
static term take_next(struct coverage *coverage, term_vec *queue, size_t *first, uint64_t turn) {
  enum { NEWEST = 4 };
  if (turn % 2 == 0) return queue->items[(*first)++];
  size_t choices = MIN(queue->count - *first, (size_t)NEWEST);
  term *taken = &queue->items[queue->count - 1 - g_rand_int(coverage->random) % choices];
  term state = *taken;
  *taken = queue->items[--queue->count];
  return state;
}

void coverage_explore(struct coverage *coverage, term process) {
  uint64_t most = budget_max_states(DEFAULT_MOST_STATES), known = coverage->states.count;
  term_vec queue = {};
  term gap = nullptr;
  forget(coverage);
  visit(coverage, process, &queue);
  size_t first = 0;
  for (uint64_t turn = 1; first < queue.count; turn++) {
    if (coverage->states.count - known > most)
      fail(FAILURE_LIMIT, (struct span){},
           "the limit of %" PRIu64 " states was reached; --max-states raises it", most);
    if (turn % STATES_PER_MEMORY == 0) forget(coverage);
    progress_set(coverage->states.count, 0);
    arena_clear(coverage->scratch);
    term state = take_next(coverage, &queue, &first, turn);
    survey(coverage, state);
    term why = expand(coverage, state, &queue);
    if (!gap) gap = why;
  }
  if (gap) fail(FAILURE_LIMIT, error_span(gap), "%s", error_message(gap));
}

uint64_t coverage_states(const struct coverage *coverage) { return coverage->states.count; }

bool coverage_has_fired(const struct coverage *coverage, struct span event, bool may_be_tock) {
  return map_get2(&coverage->fired_places, event.source, term_small(event.start)) ||
         (may_be_tock && map_get2(&coverage->fired_tocks, event.source, term_small(event.start)));
}

static bool may_be_matched(const struct coverage *coverage, const struct side *other, term port) {
  if (map_get2(&coverage->ports, other, port)) return true;
  VEC_EACH (open, &other->open_ports)
    if (ports_may_match(*open, port)) return true;
  if (!term_is_open(port)) return false;
  VEC_EACH (closed, &other->closed_ports)
    if (ports_may_match(*closed, port)) return true;
  return false;
}

static bool may_have_fired(const struct coverage *coverage, const struct origin *step) {
  if (!step->span.source || !event_is_visible(step->event)) return true;
  if (is_partial(step)) return coverage_has_fired(coverage, step->span, true);
  return map_get(&coverage->fired_origins, step) ||
         map_get2(&coverage->fired_inputs, step->span.source, term_small(step->span.start));
}

origin_vec coverage_unmatched(struct arena *arena, const struct coverage *coverage) {
  origin_vec unmatched = {};
  struct map listed = {.arena = arena};
  VEC_EACH (side, &coverage->side_list)
    VEC_EACH (offer, &(*side)->offers) {
      budget_poll();
      if (may_be_matched(coverage, (*side)->other, offer->port)) continue;
      origin_vec steps = {};
      origin_steps(arena, offer->origin, &steps);
      VEC_EACH (step, &steps)
        if (!may_have_fired(coverage, *step) && map_add(&listed, *step))
          VEC_PUSH(arena, &unmatched, *step);
    }
  return unmatched;
}
