/* Merge, where data is held at different stages of computation: a state that behaves as another one
 * does with expressions for its variables gives way to it. `out!(x * x) -> P` is `out!y -> P` with
 * `x * x` for `y`, and the first turn of a loop is the loop with constants. The expressions are
 * guessed by matching, and then checked. */
#include "data/arithmetic.h"
#include "reduce/laws.h"

enum { MOST_MOVES = 32, MOST_CANDIDATES = 12, MATCHING_PASSES = 2, LARGEST_PATTERN = 100 };

/* The claim that `special` is `general` with `values` for its variables. */
struct claim {
  struct work *work;
  uint32_t special, general;
  term *values;
  size_t width;
};

static void bind(struct claim *claim, term variable, term value) {
  term *slot = &claim->values[term_number(variable)];
  if (!*slot &&
      !term_has(value, TERM_HAS_CHOSEN | TERM_IS_STRUCTURAL | TERM_CAN_FAIL | TERM_HAS_ERROR))
    *slot = value;
}

/* Solves `pattern == subject` for an unbound variable, if that is the pattern's only one. */
static void match_sum(struct claim *claim, term pattern, term subject) {
  term_vec variables = {};
  term_collect_variables(claim->work->scratch, pattern, TERM_HAS_VARIABLE, &variables);
  term unknown = nullptr;
  VEC_EACH (variable, &variables) {
    if (claim->values[term_number(*variable)]) continue;
    if (unknown) return;
    unknown = *variable;
  }
  if (!unknown) return;
  term rest = term_replace(pattern, unknown, term_small(0));
  term part = int_subtract(pattern, rest);
  if (part != unknown && part != int_negate(unknown)) return;
  term value = int_subtract(subject, term_with(rest, claim->values, claim->width));
  bind(claim, unknown, part == unknown ? value : int_negate(value));
}

static bool has_same_operator(term one, term other) {
  return term_kind(one) == term_kind(other) && term_count(one) == term_count(other) &&
         term_number(one) == term_number(other);
}

static bool is_bare_summand(term sum) {
  for (size_t i = 2; i < term_count(sum); i += 2)
    if (term_kind(term_kid(sum, i)) == TERM_VARIABLE) return true;
  return false;
}

static void match(struct claim *claim, term pattern, term subject) {
  if (!term_has(pattern, TERM_HAS_VARIABLE) || term_size(pattern) > LARGEST_PATTERN) return;
  budget_descend((struct span){});
  if (term_kind(pattern) == TERM_VARIABLE)
    bind(claim, pattern, subject);
  else if (term_kind(pattern) == TERM_SUM && is_bare_summand(pattern))
    match_sum(claim, pattern, subject);
  else if (has_same_operator(pattern, subject))
    for (size_t i = 0; i < term_count(pattern); i++)
      match(claim, term_kid(pattern, i), term_kid(subject, i));
}

/* The move as it would be if the claim were acted on. */
static struct transition redirected(const struct claim *claim, struct transition move) {
  if (move.to != claim->special) return move;
  move.values = work_substitute(claim->work, claim->values, claim->width, move.values,
                                work_width(claim->work, claim->special));
  move.to = claim->general;
  return move;
}

static bool may_correspond(const struct claim *claim, const struct transition *one,
                           const struct transition *other) {
  uint32_t one_to = one->to == claim->special ? claim->general : one->to;
  uint32_t other_to = other->to == claim->special ? claim->general : other->to;
  return one_to == other_to && move_channel(one) == move_channel(other) && !move_is_gone(one) &&
         !move_is_gone(other);
}

static void match_moves(struct claim *claim, const struct transition *pattern,
                        const struct transition *subject) {
  match(claim, pattern->label.event, subject->label.event);
  if (pattern->to == subject->to)
    for (size_t i = 0; i < work_width(claim->work, pattern->to); i++)
      match(claim, pattern->values[i], subject->values[i]);
  match(claim, pattern->label.guard, subject->label.guard);
}

static bool guess_values(struct claim *claim) {
  for (int pass = 0; pass < MATCHING_PASSES; pass++)
    VEC_EACH (subject, work_moves(claim->work, claim->special)) {
      VEC_EACH (pattern, work_moves(claim->work, claim->general)) {
        if (may_correspond(claim, pattern, subject)) match_moves(claim, pattern, subject);
      }
    }
  for (size_t i = 0; i < claim->width; i++)
    if (!claim->values[i]) return false;
  return true;
}

/* The moves of `state` after `entry`, or false if they cannot be worked out. */
static bool moves_after(const struct claim *claim, const struct transition *entry,
                        transition_vec *out) {
  VEC_EACH (move, work_moves(claim->work, entry->to)) {
    if (!work_then(claim->work, entry, move, out)) return false;
  }
  VEC_EACH (move, out) *move = redirected(claim, *move);
  return true;
}

static bool covers(struct work *work, term facts, const transition_vec *moves,
                   const transition_vec *wanted) {
  VEC_EACH (move, wanted) {
    term guard = TERM_FALSE;
    VEC_EACH (other, moves) {
      if (transitions_are_alike(work->graph, move, other))
        guard = logic_or(guard, other->label.guard);
    }
    term given = logic_and(facts_with_domains(facts, &move->label), move->label.guard);
    if (!work_implies(work, given, guard)) return false;
  }
  return true;
}

static bool holds(const struct claim *claim) {
  struct work *work = claim->work;
  struct transition entry = {.label = {.guard = TERM_TRUE, .event = EVENT_TAU},
                             .to = claim->general,
                             .values = claim->values,
                             .location = LOCATION_IDLE};
  transition_vec theirs = {};
  if (!moves_after(claim, &entry, &theirs)) return false;
  transition_vec own = {};
  VEC_EACH (move, work_moves(work, claim->special)) {
    if (!move_is_gone(move)) VEC_PUSH(work->scratch, &own, redirected(claim, *move));
  }
  term facts = work_facts(work, claim->special);
  VEC_EACH (move, &theirs) {
    if (!work_is_safe(work, facts, move->label.guard)) return false;
  }
  return covers(work, facts, &theirs, &own) && covers(work, facts, &own, &theirs);
}

static void give_way(const struct claim *claim, place_vec *arrivals) {
  struct work *work = claim->work;
  term invariant = work_state(work, claim->general)->invariant;
  size_t count;
  const term *facts = logic_conjuncts(&invariant, &count);
  term kept = TERM_TRUE;
  for (size_t i = 0; i < count; i++)
    if (work_implies(work, work_facts(work, claim->special),
                     term_with(facts[i], claim->values, claim->width)))
      kept = logic_and(kept, facts[i]);
  work_state(work, claim->general)->invariant = kept;

  VEC_EACH (move, work_moves(work, claim->special)) {
    VEC_EACH (heir, work_moves(work, claim->general)) {
      if (may_correspond(claim, heir, move) && heir->origin != move->origin)
        heir->origin = origin_join(ORIGIN_EITHER, heir->origin, move->origin);
    }
    if (!move_is_gone(move)) work_delete(work, LAW_MERGE, move);
  }
  const place_vec *places = arrivals_at(work, arrivals, claim->special);
  VEC_EACH (place, places) {
    struct transition move = redirected(claim, *work_at(work, *place));
    move = work_rewrite(work, &move, nullptr, 0);
    work_replace(work, arrivals, *place, &move, 1);
  }
}

static bool is_eligible(const struct work *work, uint32_t state) {
  return state != START && state_is_plain(work_state(work, state)) &&
         work_moves(work, state)->count <= MOST_MOVES;
}

/* A move whose target has the fewest arrivals: a general state has one like it. */
static const struct transition *rarest_move(const struct work *work, const place_vec *arrivals,
                                            uint32_t state) {
  const struct transition *rarest = nullptr;
  VEC_EACH (move, work_moves(work, state)) {
    if (!move_is_gone(move) && move->to != state &&
        (!rarest || arrivals[move->to].count < arrivals[rarest->to].count))
      rarest = move;
  }
  return rarest;
}

static bool merge_instance(struct work *work, place_vec *arrivals, uint32_t special) {
  const struct transition *clue = rarest_move(work, arrivals, special);
  if (!clue) return false;
  size_t tried = 0;
  VEC_EACH (place, &arrivals[clue->to]) {
    const struct transition *like = work_at(work, *place);
    if (tried == MOST_CANDIDATES || !work_spend(work, 1)) break;
    if (place->source == special || !is_eligible(work, place->source) || move_is_gone(like) ||
        move_channel(like) != move_channel(clue))
      continue;
    tried++;
    size_t width = work_width(work, place->source);
    struct claim claim = {work, special, place->source, ARENA_ARRAY(work->scratch, term, width),
                          width};
    if (work_spend(work, width) && guess_values(&claim) && holds(&claim)) {
      give_way(&claim, arrivals);
      return true;
    }
  }
  return false;
}

bool law_merge_instances(struct work *work) {
  place_vec *arrivals = work_arrivals(work);
  bool changed = false;
  for (uint32_t state = (uint32_t)work->graph->states.count; state-- > 0;) {
    changed |= is_eligible(work, state) && merge_instance(work, arrivals, state);
    arena_clear(work->scratch);
  }
  return changed;
}
