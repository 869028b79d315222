#include "prove/pursuit.h"

#include "base/budget.h"
#include "data/error.h"
#include "data/logic.h"
#include "data/set.h"

enum {
  STEP_EFFORT = 10,
  FIRST_PATH_EFFORT = 200 * 1000,
  FARTHEST_LOOK_BACK = 64,
  LARGEST_VALUES = 20000
};

/* Its variables are the unknowns that its values still hold, numbered in order of appearance. So
 * two paths that differ only in their past come to the same stop. */
struct stop {
  const struct stop *parent;
  const struct transition *move;
  term values, condition;
  size_t unknown_count, depth;
};

struct pursuit {
  struct arena *arena, *scratch;
  const struct quarry *quarry;
  struct oracle *oracle;
  bool *is_promising; /* for each state: some path leads on to the quarry */
  struct map seen;
  size_t alarms_reached;
  VEC(const struct stop *) stops;
};

static term tuple_of(size_t count, const term *items) {
  return term_make(TERM_TUPLE, 0, count, items);
}

static struct substitution scope_of(term values, const struct label *label, const term *chosen) {
  return (struct substitution){.variables = term_kids(values),
                               .variable_count = term_count(values),
                               .chosen = chosen,
                               .chosen_count = label->choice_count};
}

static term values_after(const struct pursuit *pursuit, const struct transition *move,
                         const struct substitution *scope) {
  size_t width = transition_width(pursuit->quarry->graph, move);
  term *values = ARENA_COPY(pursuit->scratch, term, move->values, width);
  terms_substitute(values, width, scope);
  return tuple_of(width, values);
}

/* Follows the path again with one unknown for each choice. If `loop` is not null, the path ends
 * with the values that it had there. */
static bool try_path(const struct pursuit *pursuit, const struct stop *last,
                     const struct stop *loop) {
  const struct quarry *quarry = pursuit->quarry;
  struct arena *arena = pursuit->scratch;
  oracle_spend(pursuit->oracle, STEP_EFFORT * last->depth);
  const struct stop **path = ARENA_ARRAY(arena, const struct stop *, last->depth);
  for (const struct stop *stop = last; stop->move; stop = stop->parent)
    path[stop->depth - 1] = stop;
  struct puzzle puzzle = puzzle_new(arena, pursuit->oracle, quarry->question);
  term values = tuple_of(0, nullptr), recurring = nullptr;
  term_vec trace = {};
  for (size_t i = 0; i < last->depth; i++) {
    const struct label *label = &path[i]->move->label;
    term *chosen = ARENA_ARRAY(arena, term, label->choice_count);
    struct substitution scope = scope_of(values, label, chosen);
    for (size_t j = 0; j < label->choice_count; j++)
      chosen[j] = puzzle_choose(&puzzle, term_substitute(label->choices[j].domain, &scope));
    puzzle_require(&puzzle, term_substitute(label->guard, &scope));
    if (event_is_visible(label->event))
      VEC_PUSH(arena, &trace, puzzle_adopt(&puzzle, term_substitute(label->event, &scope)));
    values = values_after(pursuit, path[i]->move, &scope);
    if (path[i] == loop) recurring = values;
  }
  if (recurring) puzzle_require(&puzzle, term_equal(recurring, values));
  size_t unknown_count = puzzle.domains.count;
  const term *solution = puzzle_solve(&puzzle);
  if (!solution) return false;
  terms_substitute(trace.items, trace.count,
                   &(struct substitution){.variables = solution, .variable_count = unknown_count});
  size_t length = 0;
  while (length < trace.count && event_is_visible(trace.items[length])) length++;
  trace.count = length;
  term_vec found = {ARENA_COPY(arena, term, solution, unknown_count), unknown_count, unknown_count};
  return quarry->confirm(quarry->data, found, trace);
}

static bool is_marked(term t, void *marks) {
  return term_kind(t) == TERM_VARIABLE && ((const bool *)marks)[term_number(t)];
}

/* The conjuncts that bear on the parameters or on the values, perhaps through one another. */
static term lasting_part(struct arena *arena, const struct stop *stop) {
  size_t count;
  const term *conjuncts = logic_conjuncts(&stop->condition, &count);
  bool *is_live = ARENA_ARRAY(arena, bool, stop->unknown_count);
  term *kept = ARENA_ARRAY(arena, term, count);
  for (size_t i = 0; i < count; i++) kept[i] = TERM_TRUE;
  term_mark_used(stop->values, TERM_HAS_VARIABLE, is_live);
  for (bool has_grown = true; has_grown;) {
    has_grown = false;
    for (size_t i = 0; i < count; i++) {
      if (kept[i] != TERM_TRUE ||
          (!term_has(conjuncts[i], TERM_HAS_PARAMETER) &&
           !term_search(conjuncts[i], TERM_HAS_VARIABLE, is_marked, is_live)))
        continue;
      kept[i] = conjuncts[i];
      term_mark_used(kept[i], TERM_HAS_VARIABLE, is_live);
      has_grown = true;
    }
  }
  return logic_all(count, kept);
}

static void forget_the_past(struct arena *arena, struct stop *stop) {
  if (stop->unknown_count == 0) return;
  stop->condition = lasting_part(arena, stop);
  term_vec unknowns = {};
  term_collect_variables(arena, stop->values, TERM_HAS_VARIABLE, &unknowns);
  term_collect_variables(arena, stop->condition, TERM_HAS_VARIABLE, &unknowns);
  term *numbers = ARENA_ARRAY(arena, term, stop->unknown_count);
  for (size_t i = 0; i < unknowns.count; i++)
    numbers[term_number(unknowns.items[i])] = term_variable(i);
  struct substitution renaming = {.variables = numbers, .variable_count = stop->unknown_count};
  term *values = ARENA_COPY(arena, term, term_kids(stop->values), term_count(stop->values));
  terms_substitute(values, term_count(stop->values), &renaming);
  stop->values = tuple_of(term_count(stop->values), values);
  stop->condition = term_substitute(stop->condition, &renaming);
  stop->unknown_count = unknowns.count;
}

/* False if the move cannot be made from there. */
static bool advance(const struct pursuit *pursuit, const struct stop *from,
                    const struct transition *move, struct stop *to) {
  const struct label *label = &move->label;
  term *chosen = ARENA_ARRAY(pursuit->scratch, term, label->choice_count);
  for (size_t i = 0; i < label->choice_count; i++)
    chosen[i] = term_variable(from->unknown_count + i);
  struct substitution scope = scope_of(from->values, label, chosen);
  oracle_spend(pursuit->oracle, STEP_EFFORT + term_size(from->values) / 4);
  term condition = logic_and(from->condition, term_substitute(label_facts(label), &scope));
  if (term_is_error(condition) ||
      (condition != from->condition && oracle_refutes(pursuit->oracle, condition)))
    return false;
  *to = (struct stop){.parent = from,
                      .move = move,
                      .values = values_after(pursuit, move, &scope),
                      .condition = condition,
                      .unknown_count = from->unknown_count + label->choice_count,
                      .depth = from->depth + 1};
  return !term_has(to->values, TERM_HAS_ERROR) && term_size(to->values) <= LARGEST_VALUES;
}

static bool may_be_equal(term one, term other) {
  for (size_t i = 0; i < term_count(one); i++)
    if (!term_has(term_kid(one, i), TERM_HAS_VARIABLE) &&
        !term_has(term_kid(other, i), TERM_HAS_VARIABLE) &&
        term_equal(term_kid(one, i), term_kid(other, i)) == TERM_FALSE)
      return false;
  return true;
}

/* An earlier stop at the same state, from which only internal steps have been taken. */
static const struct stop *loop_start(const struct stop *last) {
  const struct stop *stop = last;
  while (stop->depth > 1 && stop->move->label.event == EVENT_TAU &&
         last->depth - stop->depth < FARTHEST_LOOK_BACK) {
    stop = stop->parent;
    if (stop->move->to == last->move->to && may_be_equal(stop->values, last->values)) return stop;
  }
  return nullptr;
}

/* True once the quarry is caught. */
static bool take(struct pursuit *pursuit, const struct stop *from, const struct transition *move) {
  const struct quarry *quarry = pursuit->quarry;
  struct stop stop;
  if (!pursuit->is_promising[move->to] || !advance(pursuit, from, move, &stop)) return false;
  if (quarry->graph->states.items[move->to].kind == STATE_ERROR) {
    /* The first path mostly is a run, and finding its values should not wait for another round. */
    if (pursuit->alarms_reached++ == 0) pursuit->oracle->effort += FIRST_PATH_EFFORT;
    return try_path(pursuit, &stop, nullptr);
  }
  forget_the_past(pursuit->scratch, &stop);
  term key = tuple_of(2, (term[]){stop.values, stop.condition});
  bool is_new = !map_get2(&pursuit->seen, key, term_small(move->to));
  if (quarry->may_diverge && quarry->may_diverge[move->to] && move->label.event == EVENT_TAU) {
    /* A cycle may also close on a stop that another path came to first. */
    const struct stop *loop = loop_start(&stop);
    if ((loop || !is_new) && try_path(pursuit, &stop, loop)) return true;
  }
  if (!is_new) return false;
  map_put2(&pursuit->seen, key, term_small(move->to), key);
  VEC_PUSH(pursuit->arena, &pursuit->stops, ARENA_COPY(pursuit->arena, struct stop, &stop, 1));
  return false;
}

static bool *promising_states(struct arena *arena, const struct quarry *quarry) {
  const struct graph *graph = quarry->graph;
  const passage_vec *arrivals = passages_by_target(arena, graph, graph_passages(arena, graph));
  bool *is_promising = ARENA_ARRAY(arena, bool, graph->states.count);
  number_vec pending = {};
  for (uint32_t state = 0; state < graph->states.count; state++)
    if (graph->states.items[state].kind == STATE_ERROR ||
        (quarry->may_diverge && quarry->may_diverge[state]))
      VEC_PUSH(arena, &pending, state);
  while (pending.count > 0) {
    uint32_t state = pending.items[--pending.count];
    if (state == GRAPH_START || is_promising[state]) continue;
    is_promising[state] = true;
    VEC_EACH (arrival, &arrivals[state]) VEC_PUSH(arena, &pending, arrival->from);
  }
  return is_promising;
}

void pursue(struct arena *arena, const struct quarry *quarry, struct oracle *oracle) {
  const struct graph *graph = quarry->graph;
  struct pursuit pursuit = {.arena = arena,
                            .scratch = arena_new(arena),
                            .quarry = quarry,
                            .oracle = oracle,
                            .is_promising = promising_states(arena, quarry),
                            .seen.arena = arena};
  struct stop start = {.values = tuple_of(0, nullptr), .condition = graph->assumption};
  VEC_PUSH(arena, &pursuit.stops, &start);
  for (size_t i = 0; i < pursuit.stops.count && i < budget_max_states(UINT64_MAX); i++) {
    const struct stop *stop = pursuit.stops.items[i];
    const transition_vec *moves =
        stop->move ? &graph->states.items[stop->move->to].transitions : &graph->initial;
    VEC_EACH (move, moves)
      if (take(&pursuit, stop, move)) return;
    arena_clear(pursuit.scratch);
  }
}
