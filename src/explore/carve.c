#include "explore/carve.h"

#include "base/budget.h"

/* The operands that can move come first. Nothing beneath `chase` counts, as it moves unseen. */
static size_t active_count(term state) {
  budget_descend((struct span){});
  return process_is(state, PROCESS_CHASE) ? 0 : process_running_operands(state);
}

static bool is_junction(term state) {
  return process_junction_arity(state) > 0 || process_is(state, PROCESS_COMPRESS);
}

struct measure {
  size_t components; /* when it is split */
  size_t bulk;
  size_t nested; /* the greatest width among them */
};

static size_t larger(size_t first, size_t second) { return first > second ? first : second; }

static struct measure measure_of(term state) {
  bool splits = is_junction(state);
  struct measure measure = {.components = !splits, .nested = 1};
  for (size_t i = 0, count = active_count(state); i < count; i++) {
    struct measure part = measure_of(term_kid(state, i));
    measure.bulk += part.bulk + !i;
    if (splits) measure.components += part.components;
    measure.nested =
        larger(measure.nested, splits ? part.nested : larger(part.components, part.nested));
  }
  return measure;
}

size_t process_width(term state) {
  struct measure measure = measure_of(state);
  return larger(measure.components, measure.nested);
}

size_t process_bulk(term state) { return measure_of(state).bulk; }

size_t process_parts(term state) { return measure_of(state).components; }

size_t dominant_width(size_t count) { return larger(2, 4 * (count - 1)); }

static term remade(term state, size_t index, term operand) {
  term kids[term_count(state)];
  for (size_t i = 0; i < term_count(state); i++) kids[i] = term_kid(state, i);
  kids[index] = operand;
  return term_remake(state, kids);
}

static size_t widest_operand(term state) {
  if (active_count(state) == 1) return 0;
  size_t widest = 0;
  size_t most = 0;
  for (size_t i = 0, count = active_count(state); i < count; i++) {
    term operand = term_kid(state, i);
    size_t width = is_junction(state) ? measure_of(operand).nested : process_width(operand);
    if (width <= most) continue;
    most = width;
    widest = i;
  }
  return widest;
}

static bool holds_the_network(term state, bool enters_networks) {
  struct measure measure = measure_of(state);
  return !process_is(state, PROCESS_PRIORITISE) &&
         measure.nested >= dominant_width(measure.components) &&
         (enters_networks || measure.components == 1);
}

/* `above` is the operator that has been entered, or null. There is a network beneath that. */
static term carve_from(term state, bool enters_networks, term above, term *inside) {
  bool is_on_the_way =
      above && (is_junction(state) ? is_junction(above) : !process_is(state, PROCESS_PRIORITISE));
  if (!is_on_the_way && !holds_the_network(state, enters_networks)) {
    *inside = state;
    return hole_term();
  }
  size_t index = widest_operand(state);
  return remade(state, index, carve_from(term_kid(state, index), enters_networks, state, inside));
}

term carve(term state, bool enters_networks, term *inside) {
  return carve_from(state, enters_networks, nullptr, inside);
}

static void probe_moves(const struct machine *, struct arena *arena, term state, move_vec *out) {
  term event = term_count(state) > 1 ? term_kid(state, 1) : nullptr;
  if (!event) return;
  VEC_PUSH(
      arena, out,
      (struct move){.label = {.guard = TERM_TRUE, .event = event},
                    .target = event == EVENT_TICK ? process_constant(PROCESS_DONE) : hole_term(),
                    .location = LOCATION_HERE,
                    .origin = origin_step((struct span){}, hole_term())});
}

static const struct machine prober = {.serial = UINT32_MAX, .moves = probe_moves};

term hole_term(void) { return term_make_at(TERM_MACHINE, &prober, 1, (term[]){term_small(0)}); }

term probe_term(term event) {
  return term_make_at(TERM_MACHINE, &prober, 2, (term[]){term_small(1), event});
}

bool is_probed(struct arena *arena, const struct move *move) {
  origin_vec steps = {};
  origin_steps(arena, move->origin, &steps);
  VEC_EACH (step, &steps)
    if ((*step)->event == hole_term()) return true;
  return false;
}

static bool is_hole(term state) {
  return term_kind(state) == TERM_MACHINE && term_pointer(state) == &prober;
}

/* Null if it has no hole. */
static term plug_if_any(term context, term filling) {
  if (is_hole(context)) return filling;
  for (size_t i = 0, count = active_count(context); i < count; i++) {
    term plugged = plug_if_any(term_kid(context, i), filling);
    if (plugged) return remade(context, i, plugged);
  }
  return nullptr;
}

bool has_hole(term context) { return plug_if_any(context, hole_term()); }

term plug(term context, term filling) {
  term plugged = plug_if_any(context, filling);
  return plugged ? plugged : context;
}

void context_sides(struct arena *arena, term context, term_vec *out) {
  if (!has_hole(context)) {
    VEC_PUSH(arena, out, context);
    return;
  }
  for (size_t i = 0, count = active_count(context); i < count; i++)
    context_sides(arena, term_kid(context, i), out);
}

term without_finished(term state) {
  if (process_is(state, PROCESS_COMPRESS)) return without_finished(term_kid(state, 0));
  bool is_finished = is_junction(state);
  for (size_t i = 0, count = active_count(state); i < count; i++) {
    term operand = without_finished(term_kid(state, i));
    is_finished &= process_is(operand, PROCESS_DONE);
    if (operand != term_kid(state, i)) state = remade(state, i, operand);
  }
  return is_finished ? process_constant(PROCESS_DONE) : state;
}
