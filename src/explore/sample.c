#include "explore/sample.h"

#include "base/budget.h"
#include "base/map.h"
#include "data/arithmetic.h"
#include "data/collection.h"
#include "data/dot.h"
#include "data/error.h"
#include "data/sequence.h"
#include "data/set.h"
#include "explore/preview.h"
#include "types/builtins.h"

#include <glib.h>

enum { MOST_SAMPLES = 4, MOST_DEPTH = 4 };

static term_vec favoured;

static void stop_favouring(void *) { favoured = (term_vec){}; }

static void favour(struct map *seen, term value) {
  enum { MOST_FAVOURED = 8 };
  if (favoured.count == MOST_FAVOURED || !map_add(seen, value)) return;
  budget_descend((struct span){});
  if (term_kind(value) == TERM_INT) VEC_PUSH(seen->arena, &favoured, value);
  for (size_t i = 0; i < term_count(value); i++) favour(seen, term_kid(value, i));
}

void samples_favour(struct arena *arena, term value) {
  arena_defer(arena, stop_favouring, nullptr);
  favour(&(struct map){.arena = arena}, value);
}

static term_vec samples_of(struct arena *arena, term set, unsigned depth);

/* A few values of each of the sets, side by side rather than in every combination. */
static void add_products(struct arena *arena, term head, size_t count, const term *sets,
                         unsigned depth, term_vec *out) {
  term_vec *samples = ARENA_ARRAY(arena, term_vec, count);
  for (size_t i = 0; i < count; i++) {
    samples[i] = samples_of(arena, sets[i], depth + 1);
    if (!samples[i].count) return;
  }
  term *items = ARENA_ARRAY(arena, term, count);
  for (size_t pick = 0; pick < 2; pick++) {
    term value = head;
    for (size_t i = 0; i < count; i++) {
      items[i] = samples[i].items[pick % samples[i].count];
      if (head) value = dot(value, items[i]);
    }
    VEC_PUSH(arena, out, head ? value : term_tuple(count, items));
  }
}

static void add_constructed(struct arena *arena, const struct datatype *datatype, unsigned depth,
                            term_vec *out) {
  for (size_t i = 0; i < datatype->count; i++) {
    const struct symbol *symbol = datatype->constructors[i];
    term *fields = ARENA_ARRAY(arena, term, symbol->arity);
    for (size_t j = 0; j < symbol->arity; j++) fields[j] = symbol_field(symbol, j);
    add_products(arena, symbol_term(symbol), symbol->arity, fields, depth, out);
  }
}

static void add_built_in(struct arena *arena, term set, unsigned depth, term_vec *out) {
  static const int64_t integers[] = {0, 1, 2, -1};
  if (set == set_integers())
    for (size_t i = 0; i < COUNT_OF(integers); i++) VEC_PUSH(arena, out, term_small(integers[i]));
  bool are_sequences = term_number(set) == BUILTIN_SEQUENCES;
  if (are_sequences) VEC_PUSH(arena, out, TERM_EMPTY_SEQUENCE);
  for (size_t i = 0; i < term_count(set); i++) {
    term_vec parts = samples_of(arena, term_kid(set, i), depth + 1);
    VEC_EACH (part, &parts) VEC_PUSH(arena, out, are_sequences ? sequence_of(1, part) : *part);
  }
}

static void add_candidates(struct arena *arena, term set, unsigned depth, term_vec *out) {
  if (set == set_integers() || term_kind(set) == TERM_RANGE)
    VEC_EACH (value, &favoured) VEC_PUSH(arena, out, *value);
  switch (term_kind(set)) {
  case TERM_SET:
    for (size_t i = 0; i < term_count(set) && i < MOST_SAMPLES; i++)
      VEC_PUSH(arena, out, term_kid(set, i));
    break;
  case TERM_RANGE:
    for (int64_t i = 0; i < MOST_SAMPLES; i++)
      VEC_PUSH(arena, out, int_add(term_kid(set, 0), term_small(i)));
    break;
  case TERM_TUPLES:
    add_products(arena, nullptr, term_count(set), term_kids(set), depth, out);
    break;
  case TERM_DATATYPE: add_constructed(arena, term_pointer(set), depth, out); break;
  case TERM_BUILTIN: add_built_in(arena, set, depth, out); break;
  default: break;
  }
}

static term_vec samples_of(struct arena *arena, term set, unsigned depth) {
  term_vec candidates = {};
  term_vec samples = {};
  if (depth < MOST_DEPTH) add_candidates(arena, set, depth, &candidates);
  VEC_EACH (candidate, &candidates)
    if (!term_has(*candidate, TERM_HAS_ERROR) && set_member(*candidate, set) == TERM_TRUE)
      VEC_PUSH(arena, &samples, *candidate);
  return samples;
}

term_vec set_samples(struct arena *arena, term set) { return samples_of(arena, set, 0); }

static struct move narrowed(struct arena *arena, const struct move *move, uint64_t most_kept) {
  struct move narrow = *move;
  struct choice *choices =
      ARENA_COPY(arena, struct choice, move->label.choices, move->label.choice_count);
  narrow.label.choices = choices;
  for (struct choice *choice = choices; choice < choices + move->label.choice_count; choice++) {
    if (term_is_open(choice->domain) || set_size(choice->domain) <= most_kept) continue;
    term_vec samples = samples_of(arena, choice->domain, 0);
    choice->domain = set_of(samples.count, samples.items);
  }
  return narrow;
}

static term spell_exactly(struct arena *arena, const struct move *move, term event, move_vec *out) {
  size_t count = out->count;
  term error = event ? move_accept(arena, move, event, out) : move_instances(arena, move, out);
  if (error) out->count = count;
  return error;
}

/* The choices that cannot be listed count for one. */
static uint32_t listable_breadth(const struct move *move) {
  uint64_t breadth = 1;
  for (size_t i = 0; i < move->label.choice_count; i++) {
    uint64_t size = set_size(move->label.choices[i].domain);
    if (size <= LISTING_LIMIT) breadth = MIN(breadth * size, UINT32_MAX);
  }
  return (uint32_t)breadth;
}

/* The reason to sample a move that could be spelled out, or null. */
static term spared_by_preview(const struct move *move) {
  if (!preview_is_on() || !preview_spares(listable_breadth(move))) return nullptr;
  return error_needs_value(term_name(move->label.choices[0].name), "which move is taken");
}

term move_spell(struct arena *arena, const struct move *move, term event, move_vec *out) {
  if (!move->label.choice_count) {
    if (!event || event == move->label.event) VEC_PUSH(arena, out, *move);
    return nullptr;
  }
  term spared = event ? nullptr : spared_by_preview(move);
  term error = spared ? spared : spell_exactly(arena, move, event, out);
  if (!error) return nullptr;
  if (error_needed(error)) {
    struct move narrow = narrowed(arena, move, spared ? MOST_SAMPLES : LISTING_LIMIT);
    spell_exactly(arena, &narrow, event, out);
    return error;
  }
  VEC_PUSH(arena, out,
           (struct move){.label = {.guard = TERM_TRUE, .event = EVENT_TAU},
                         .target = error,
                         .location = move->location,
                         .origin = move->origin});
  return nullptr;
}

uint32_t move_breadth(const struct move *move) {
  for (size_t i = 0; i < move->label.choice_count; i++)
    if (set_size(move->label.choices[i].domain) > LISTING_LIMIT) return UINT32_MAX;
  return listable_breadth(move);
}
