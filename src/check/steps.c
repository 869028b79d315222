#include "check/steps.h"

#include "base/budget.h"
#include "data/set.h"
#include "explore/carve.h"

/* What has been seen of one shape. */
struct shape_steps {
  uint32_t epoch;
  number_vec rows_seen; /* by member */
  bool is_nested;       /* some member has a parallel composition inside it */
  number_vec known;     /* by joint, or by label if steps are not located: a step, or STEP_REST */
};

static uint32_t step_number(struct steps *steps, struct step step) {
  uint32_t number = numbering_add(&steps->keys, &step, sizeof step);
  if (number == steps->list.count) VEC_PUSH(steps->space->arena, &steps->list, step);
  return number;
}

uint32_t steps_unsampled(struct steps *steps, term needs) {
  return step_number(
      steps, (struct step){NO_NUMBER, CUE_IDLE, NO_NUMBER, false, EVENT_TAU, needs, nullptr});
}

struct steps steps_new(struct space *space, struct step_options options) {
  struct steps steps = {.space = space,
                        .options = options,
                        .keys.arena = space->arena,
                        .cases.arena = space->arena,
                        .epoch = 1};
  step_number(&steps, (struct step){NO_NUMBER, CUE_IDLE, NO_NUMBER, false, EVENT_TAU, LOCATION_IDLE,
                                    nullptr});
  steps_refresh(&steps);
  return steps;
}

void steps_refresh(struct steps *steps) {
  steps->epoch++;
  struct attempt *attempt = steps->space->attempt;
  /* A context does not say which of its parts move. The next attempt leaves none in parallel. */
  if (steps->options.is_exact && attempt->has_entered && attempt->enters_networks)
    fail(FAILURE_LIMIT, (struct span){}, "a network lies inside another");
}

static struct shape_steps *seen_shape(struct steps *steps, const struct shape *shape) {
  struct arena *arena = steps->space->arena;
  while (steps->shapes.count <= shape->number)
    VEC_PUSH(arena, &steps->shapes, (struct shape_steps){});
  struct shape_steps *seen = &steps->shapes.items[shape->number];
  if (seen->epoch == steps->epoch || !steps->options.is_located) return seen;
  seen->epoch = steps->epoch;
  VEC_RESERVE(arena, &seen->rows_seen, shape->net->member_count);
  for (uint32_t member = 0; member < shape->net->member_count && !seen->is_nested; member++)
    for (uint32_t *row = &seen->rows_seen.items[member];
         *row < shape_table(shape, member)->rows.count; ++*row)
      seen->is_nested |= process_width(net_row(shape->net, member, *row)->state) > 1;
  return seen;
}

/* The part of a location in which two states of one component differ. */
static term changed_part(struct semantics *semantics, term location, term from, term to) {
  if (location == LOCATION_IDLE || term_is_error(to)) return location;
  if (process_identity(semantics, from) == process_identity(semantics, to)) return LOCATION_IDLE;
  if (!location_is_pair(location) || term_kind(from) != TERM_PROCESS ||
      term_kind(to) != TERM_PROCESS || term_number(from) != term_number(to))
    return location;
  budget_descend((struct span){});
  if (!process_is_parallel(from))
    return wraps_threads(from)
               ? changed_part(semantics, location, term_kid(from, 0), term_kid(to, 0))
               : location;
  term left = changed_part(semantics, term_kid(location, 0), term_kid(from, 0), term_kid(to, 0));
  return location_pair(
      left, changed_part(semantics, term_kid(location, 1), term_kid(from, 1), term_kid(to, 1)));
}

/* One move of a state. */
struct occurrence {
  struct steps *steps;
  const struct shape *shape;
  const uint64_t *source, *target;
  const struct joint *joint; /* null if the move involves or discards the whole network */
  number_vec found;
};

static void add_located(struct occurrence *move, struct step step) {
  struct steps *steps = move->steps;
  if (steps->options.special && event_is_visible(step.event)) {
    term is_member = set_member(step.event, steps->options.special);
    if (term_is_error(is_member)) raise_reached(is_member);
    step.is_special = is_member == TERM_TRUE;
  }
  if (!step.is_special) step.changes = nullptr;
  VEC_PUSH(steps->space->arena, &move->found, step_number(steps, step));
}

/* `detail` is null for a member that only lets the others terminate. */
static struct step with_party(const struct occurrence *move, uint32_t member,
                              const struct detail *detail, struct step step) {
  const struct network *network = move->shape->tabulator.network;
  term inner = detail ? detail->location : LOCATION_HERE;
  if (step.event == EVENT_TAU && detail && detail->hidden) step.event = detail->hidden;
  step.needs = location_union(step.needs, network_location(network, member, inner));
  inner = changed_part(move->steps->space->semantics, inner,
                       shape_row(move->shape, member, move->source)->state,
                       shape_row(move->shape, member, move->target)->state);
  if (inner != LOCATION_IDLE)
    step.changes = location_union(step.changes, network_location(network, member, inner));
  return step;
}

/* `step` has the parties before `index`. A nested party may have several moves that look alike. */
static void locate_parties(struct occurrence *move, uint32_t index, struct step step) {
  if (index == move->joint->share_count) {
    add_located(move, step);
    return;
  }
  budget_descend((struct span){});
  const struct shape *shape = move->shape;
  const struct share *share = &move->joint->shares[index];
  const struct row *from = shape_row(shape, share->member, move->source);
  const struct row *to = shape_row(shape, share->member, move->target);
  const struct entry *entry = row_entry(from, share->port);
  for (const struct local_move *local = entry->moves; local < entry->moves + entry->count;
       local++) {
    if (net_row(shape->net, share->member, local->target) != to) continue;
    const struct detail *detail = local->detail;
    do locate_parties(move, index + 1, with_party(move, share->member, detail, step));
    while (detail && (detail = detail->alike));
  }
}

static void find_steps(struct occurrence *move, struct action action) {
  struct steps *steps = move->steps;
  const struct labels *labels = steps->space->attempt->labels;
  term event = label_event(labels, action.label);
  struct step step = {.label = action.label, .cue = CUE_TAU, .joint = NO_NUMBER};
  if (event_is_visible(event))
    step.cue = CUE_FIRST_LETTER + steps->options.letter_of(steps->options.data, event);
  if (!steps->options.is_located) {
    VEC_PUSH(steps->space->arena, &move->found, step_number(steps, step));
    return;
  }
  step.joint = action.joint;
  step.event = event;
  if (event == EVENT_TAU && action.joint != NO_NUMBER) {
    const struct joint *joint = &move->shape->net->joints.items[action.joint];
    step.event = joint->hidden ? joint->hidden : label_event(labels, joint->label);
  }
  step.needs = step.changes = move->joint ? LOCATION_IDLE : LOCATION_HERE;
  if (move->joint)
    locate_parties(move, 0, step);
  else
    add_located(move, step);
}

/* All that the steps of a move depend on. Returns whether the joint alone decides that. */
static bool spell_case(const struct occurrence *move, struct action action, bool is_nested) {
  struct steps *steps = move->steps;
  number_vec *key = &steps->key;
  VEC_RESERVE(steps->space->arena, key, 4 + 2 * (size_t)move->shape->net->member_count);
  key->items[0] = move->shape->number;
  key->items[1] = action.label;
  key->items[2] = steps->options.is_located ? action.joint : 0;
  key->items[3] = move->joint != nullptr;
  key->count = 4;
  if (!move->joint) return !steps->options.is_located;
  bool is_detailed = is_nested || move->joint->shares->port == PORT_TAU;
  EACH_SHARE (share, move->joint) {
    uint32_t from = field_get(&move->shape->fields[share->member], move->source);
    uint32_t to = field_get(&move->shape->fields[share->member], move->target);
    key->items[key->count++] = is_detailed ? from : from == to;
    if (is_detailed) key->items[key->count++] = to;
  }
  return !is_detailed && !move->shape->layers.count;
}

static bool has_whole_network(const struct shape *shape, struct action action,
                              const uint64_t *target) {
  if (action.joint == NO_NUMBER) return true;
  uint32_t exit = shape->layers.count ? shape_exit(shape, target) : NO_NUMBER;
  return exit != NO_NUMBER && exit >= shape->net->member_count;
}

static number_vec steps_of_move(struct steps *steps, const struct shape *shape,
                                struct shape_steps *seen, const struct successors *moves,
                                size_t index) {
  struct action action = moves->actions[index];
  struct occurrence move = {steps,   shape, moves->source, successor_target(moves, index),
                            nullptr, {}};
  if (steps->options.is_located && !has_whole_network(shape, action, move.target))
    move.joint = &shape->net->joints.items[action.joint];
  bool is_constant = spell_case(&move, action, seen->is_nested);
  size_t bytes = steps->key.count * sizeof *steps->key.items;
  uint32_t number = numbering_find(&steps->cases, steps->key.items, bytes);
  if (number != NO_NUMBER) return steps->case_steps.items[number];
  find_steps(&move, action);
  numbering_add(&steps->cases, steps->key.items, bytes);
  VEC_PUSH(steps->space->arena, &steps->case_steps, move.found);
  if (is_constant && !steps->list.items[*move.found.items].is_special) {
    uint32_t slot = steps->options.is_located ? action.joint : action.label;
    while (seen->known.count <= slot) VEC_PUSH(steps->space->arena, &seen->known, STEP_REST);
    seen->known.items[slot] = *move.found.items;
  }
  return move.found;
}

void steps_identify(struct steps *steps, const struct successors *moves, struct arena *arena,
                    pair_vec *out) {
  if (!moves->count) return;
  const struct shape *shape = space_shape(steps->space, moves->source);
  struct shape_steps *seen = seen_shape(steps, shape);
  for (uint32_t i = 0; i < moves->count; i++) {
    uint32_t slot = steps->options.is_located ? moves->actions[i].joint : moves->actions[i].label;
    if (slot < seen->known.count && seen->known.items[slot] != STEP_REST && !seen->is_nested) {
      VEC_PUSH(arena, out, pair_of(i, seen->known.items[slot]));
      continue;
    }
    number_vec found = steps_of_move(steps, shape, seen, moves, i);
    VEC_EACH (step, &found) VEC_PUSH(arena, out, pair_of(i, *step));
  }
}
