#include "prove/invariant_search.h"

#include "base/budget.h"
#include "check/replay.h"
#include "data/dot.h"
#include "data/error.h"
#include "data/logic.h"
#include "explore/sample.h"
#include "process/network.h"

#include <inttypes.h>

enum { DEFAULT_MOST_STATES = 2 * 1000 * 1000, MOST_SPELLED = 64, VISITS_BETWEEN_PAUSES = 64 };

/* Its key is its state, how far along the trace it is, and its tallies. */
enum { KEY_STATE, KEY_PROGRESS, KEY_TALLIES };
struct visit {
  uint32_t parent;
  term event, hidden, state, location;
  const struct origin *origin;
};

struct arrival {
  struct visit visit;
  const term *key;
};
typedef VEC(struct arrival) arrival_vec;

struct search {
  struct arena *arena, *result_arena;
  term process;
  const struct invariant *invariant;
  const term_vec *trace;
  const struct search_options *options;
  uint64_t most_states;
  struct semantics *semantics;
  struct judge judge;
  struct check_result result;
  /* These start afresh when the judge meets a new tally. */
  struct arena *attempt;
  size_t width; /* of a key */
  struct numbering keys;
  VEC(struct visit) visits;
  arrival_vec now, later; /* with as many visible events as the current state, and with one more */
  term sampled;           /* why some moves were only sampled, or null */
};

static void arrive(struct search *search, uint32_t parent, const term *from, struct move move) {
  bool is_visible = move.label.event != EVENT_TAU;
  term *key = ARENA_COPY(search->attempt, term, from, search->width);
  key[KEY_STATE] = process_settle_closed(search->semantics, move.target);
  if (search->trace && event_is_visible(move.label.event))
    key[KEY_PROGRESS] = term_small(term_small_value(key[KEY_PROGRESS]) + 1);
  for (size_t i = KEY_TALLIES; i < search->width; i++)
    key[i] = judge_tally_after(&search->judge, i - KEY_TALLIES, key[i], move.label.event);
  if (numbering_find(&search->keys, key, search->width * sizeof(term)) != NO_NUMBER) return;
  /* Along a trace, depth first comes soonest to its end. */
  arrival_vec *queue = is_visible && !search->trace ? &search->later : &search->now;
  VEC_PUSH(search->attempt, queue,
           (struct arrival){
               {parent, move.label.event, move.hidden, key[KEY_STATE], move.location, move.origin},
               key});
}

static void expand(struct search *search, struct arena *scratch, uint32_t number, const term *key) {
  size_t progress = (size_t)term_small_value(key[KEY_PROGRESS]);
  move_vec moves = process_moves(search->semantics, scratch, key[KEY_STATE]), closed = {};
  VEC_EACH (move, &moves) {
    bool is_guided = search->trace && move->label.event != EVENT_TAU;
    if (is_guided && (progress == search->trace->count || move->label.event == EVENT_TICK))
      continue;
    term sampled =
        move_spell(scratch, move, is_guided ? search->trace->items[progress] : nullptr, &closed);
    if (sampled) search->sampled = sampled;
  }
  search->result.counts.transitions += closed.count;
  VEC_EACH (move, &closed) {
    if (move->label.guard != TERM_TRUE)
      error_raise(error_needs_value(move->label.guard, "which moves there are"));
    arrive(search, number, key, *move);
  }
}

static void add_movers(struct arena *arena, const struct junction *junction, term location,
                       number_vec *out) {
  budget_descend((struct span){});
  if (location == LOCATION_IDLE) return;
  if (!junction->kids[0])
    VEC_PUSH(arena, out, junction->first);
  else if (!junction->kids[1])
    add_movers(arena, junction->kids[0], location, out);
  else if (location_is_pair(location))
    for (size_t side = 0; side < 2; side++)
      add_movers(arena, junction->kids[side], term_kid(location, side), out);
}

/* Components keep the names that they have in `*named`, for as long as their number stays. */
static const struct network *split_and_name(const struct search *search, struct arena *arena,
                                            term state, const struct network **named) {
  const struct network *network = network_split(arena, state, false);
  if (network->components.count != (*named)->components.count)
    *named = network_split(search->result_arena, state, false);
  return network;
}

/* An origin holds only the closed prefix of an input. */
static term own_event(struct arena *scratch, const struct origin *origin, term whole) {
  if (!origin || !origin->event) return whole;
  bool is_begun = event_is_visible(origin->event) && event_is_visible(whole) &&
                  dot_match_prefix(scratch, whole, origin->event, &(term_vec){}) == TERM_TRUE;
  return is_begun ? whole : origin->event;
}

static struct run_step step_to(const struct search *search, const struct visit *visit,
                               const struct network **named) {
  struct arena *scratch = arena_new(search->arena);
  const struct network *source =
      split_and_name(search, scratch, search->visits.items[visit->parent].state, named);
  number_vec movers = {};
  add_movers(scratch, source->root, visit->location, &movers);
  origin_vec origins = {};
  origin_steps(scratch, visit->origin, &origins);
  struct participant *participants =
      ARENA_ARRAY(search->result_arena, struct participant, movers.count);
  for (size_t i = 0; i < movers.count; i++) {
    const struct origin *origin = origins.count == movers.count ? origins.items[i] : nullptr;
    participants[i] = (struct participant){
        (*named)->components.items[movers.items[i]].name,
        own_event(scratch, origin, visit->hidden ? visit->hidden : visit->event), origin};
  }
  arena_free(scratch);
  return (struct run_step){visit->event, visit->hidden, visit->state, movers.count, participants};
}

static const struct counterexample *counterexample_to(const struct search *search, uint32_t last,
                                                      term state) {
  struct arena *arena = search->result_arena;
  struct counterexample *found = ARENA_NEW(arena, struct counterexample);
  found->kind = VIOLATION_INVARIANT;
  const struct network *named = network_split(arena, search->process, false);
  number_vec path = {};
  for (uint32_t at = last; at != 0; at = search->visits.items[at].parent)
    VEC_PUSH(search->arena, &path, at);
  for (size_t i = path.count; i-- > 0;)
    VEC_PUSH(arena, &found->steps, step_to(search, &search->visits.items[path.items[i]], &named));
  const struct network *end = split_and_name(search, arena, state, &named);

  for (size_t i = 0; i < end->components.count; i++) {
    struct position position = {.component = named->components.items[i].name,
                                .state = end->components.items[i].junction->process};
    move_vec moves = process_moves(search->semantics, search->arena, position.state);
    VEC_EACH (move, &moves)
      if (move->label.event != EVENT_TAU)
        VEC_PUSH(arena, &position.offers, event_closed_prefix(move->label.event));
    events_sort(&position.offers);
    VEC_PUSH(arena, &found->positions, position);
  }
  return found;
}

/* False if the search is over, or must start again. */
static bool visit(struct search *search, struct arena *scratch, struct arrival arrival) {
  uint32_t number = numbering_add(&search->keys, arrival.key, search->width * sizeof(term));
  if (number < search->visits.count) return true;
  VEC_PUSH(search->attempt, &search->visits, arrival.visit);
  search->result.counts.states = search->visits.count;
  search->result.out_of_states = search->visits.count > search->most_states;
  if (search->result.out_of_states)
    fail(FAILURE_LIMIT, (struct span){}, "there are more than %" PRIu64 " states",
         search->most_states);
  term state = arrival.key[KEY_STATE];
  if (term_is_error(state)) error_raise(state);
  term violation = judge_violation(&search->judge, state, 0);
  if (KEY_TALLIES + search->judge.tallies.count > search->width) return false;
  violation = term_substitute(
      violation, &(struct substitution){.variables = arrival.key + KEY_TALLIES,
                                        .variable_count = search->judge.tallies.count});
  if (term_is_error(violation)) error_raise(violation);
  if (violation == TERM_TRUE) {
    search->result.counterexample = counterexample_to(search, number, state);
    return false;
  }
  if (violation != TERM_FALSE)
    error_raise(error_needs_value(violation, "whether the invariant holds"));
  expand(search, scratch, number, arrival.key);
  return true;
}

static void attempt(struct search *search) {
  arena_clear(search->attempt);
  search->width = KEY_TALLIES + search->judge.tallies.count;
  search->keys = (struct numbering){.arena = search->attempt};
  search->visits = (typeof(search->visits)){};
  search->now = search->later = (arrival_vec){};
  term *start = ARENA_ARRAY(search->attempt, term, search->width);
  for (size_t i = 0; i < search->width; i++) start[i] = term_small(0);
  arrive(search, 0, start, (struct move){.label.event = EVENT_TAU, .target = search->process});
  struct arena *scratch = arena_new(search->attempt);
  for (size_t visits = 1; search->now.count > 0; visits++) {
    budget_poll();
    const struct search_options *options = search->options;
    if (visits % VISITS_BETWEEN_PAUSES == 0 && options->may_go_on &&
        !options->may_go_on(options->scheduler))
      fail(FAILURE_LIMIT, (struct span){}, "the search was ended");
    if (!visit(search, scratch, search->now.items[--search->now.count])) return;
    arena_clear(scratch);
    while (search->now.count == 0 && search->later.count > 0) {
      arrival_vec spent = search->now;
      search->now = search->later;
      search->later = spent;
    }
  }
}

static void run(void *data) {
  struct search *search = data;
  do attempt(search);
  while (KEY_TALLIES + search->judge.tallies.count > search->width);
  if (search->result.counterexample) return;
  if (search->trace) fail(FAILURE_LIMIT, (struct span){}, "the invariant holds along this trace");
  if (search->sampled)
    fail(FAILURE_LIMIT, error_span(search->sampled), "%s", error_message(search->sampled));
}

static struct check_result search_once(const void *request) {
  struct search search = *(const struct search *)request;
  struct arena *own = search.arena = arena_new(search.result_arena);
  uint64_t most_states = budget_max_states(DEFAULT_MOST_STATES);
  bool has_share = search.options->most_states && search.options->most_states < most_states;
  search.most_states = has_share ? search.options->most_states : most_states;
  search.semantics =
      semantics_new(own, &(struct semantics_options){.spell_out = MOST_SPELLED,
                                                     .fidelity = KEEP_EVERYTHING,
                                                     .observes = invariant_observes,
                                                     .data = (void *)search.invariant});
  search.judge = judge_new(own, search.invariant);
  search.attempt = arena_new(own);
  struct failure failure;
  bool has_finished = failure_catch(run, &search, &failure);
  arena_free(own);
  struct check_result result = search.result;
  result.out_of_states &= has_share;
  if (has_finished) {
    result.verdict = result.counterexample ? VERDICT_FAIL : VERDICT_PASS;
  } else {
    check_result_give_up(&result, ARENA_COPY(search.result_arena, struct failure, &failure, 1));
  }
  return result;
}

struct check_result invariant_search(struct arena *arena, term process,
                                     const struct invariant *invariant, const term_vec *trace,
                                     const struct search_options *options) {
  struct search request = {.result_arena = arena,
                           .process = process,
                           .invariant = invariant,
                           .trace = trace,
                           .options = options};
  return check_with_preview(search_once, &request, options, trace);
}
