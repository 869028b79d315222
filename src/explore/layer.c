#include "explore/layer.h"

#include "data/set.h"
#include "explore/carve.h"
#include "explore/sample.h"
#include "process/priority.h"
#include "process/reveal.h"

struct layer layer_new(struct arena *arena, term priority) {
  return (struct layer){
      .priority = priority, .table = table_new(arena), .rank_keys = {.arena = arena}};
}

uint32_t layer_row(struct layer *layer, struct semantics *semantics, term context) {
  size_t known = layer->table.rows.count;
  uint32_t state = table_row_of(&layer->table, semantics, context);
  struct row *row = &layer->table.rows.items[state];
  if (state >= known) row->leaves = !has_hole(row->state);
  return state;
}

static uint32_t rank_of(const struct layer *layer, uint32_t label) {
  return label < layer->ranks.count ? layer->ranks.items[label] : NO_NUMBER;
}

static void apply_priority(const struct layer *layer, uint32_t number, struct successors *out) {
  size_t rank_count = layer->examples.count;
  bool present[rank_count + 1];
  memset(present, 0, sizeof present);
  for (size_t i = out->first; i < out->count; i++) {
    uint32_t rank = rank_of(layer, out->actions[i].label);
    if (rank == NO_NUMBER)
      successors_need(out, (struct need){NEED_RANK, number, 0, out->actions[i].label});
    else
      present[rank] = true;
  }
  if (out->needs.count) return;
  bool blocked[rank_count + 1];
  bool blocks_any = false;
  for (size_t lower = 0; lower < rank_count; lower++) {
    const bool *outranks = layer->outranks.items + lower * rank_count;
    blocked[lower] = false;
    for (size_t rank = 0; present[lower] && rank < rank_count; rank++)
      blocked[lower] |= present[rank] & outranks[rank];
    blocks_any |= blocked[lower];
  }
  if (!blocks_any) return;
  size_t kept = out->first;
  for (size_t i = out->first; i < out->count; i++)
    if (!blocked[rank_of(layer, out->actions[i].label)]) successor_move(out, kept++, i);
  out->count = kept;
}

static void apply_context(const struct layer *layer, uint32_t number, const struct field *field,
                          struct successors *out) {
  uint32_t state = field_get(field, out->source);
  const struct row *row = &layer->table.rows.items[state];
  const struct entry *own = row_entry(row, PORT_OWN);
  if (!own) successors_need(out, (struct need){NEED_REACTION, number, state, PORT_OWN});
  size_t kept = out->first;
  size_t end = out->count;
  for (size_t i = out->first; i < end; i++) {
    const struct entry *entry = row_entry(row, out->actions[i].label);
    if (!entry)
      successors_need(out, (struct need){NEED_REACTION, number, state, out->actions[i].label});
    if (!entry || !entry->count) continue;
    for (uint32_t j = 1; j < entry->count; j++) {
      field_set(field, successor_repeat(out, i), entry->moves[j].target);
      out->actions[out->count - 1].label = entry->moves[j].label;
    }
    if (kept != i) successor_move(out, kept, i);
    field_set(field, successor_target(out, kept), entry->target);
    out->actions[kept++].label = entry->moves->label;
  }
  for (size_t i = end; i < out->count; i++) successor_move(out, kept++, i);
  out->count = kept;
  for (uint32_t j = 0; own && j < own->count; j++)
    field_set(field, successor_add(out, (struct action){own->moves[j].label, NO_NUMBER}),
              own->moves[j].target);
  if (row->is_sampled) out->sampled = row->sampled;
}

void layer_apply(const struct layer *layer, uint32_t number, const struct field *field,
                 struct successors *out) {
  /* A value that was not tried could block the moves that were. */
  if (layer->priority && out->sampled)
    successors_need(out, (struct need){.kind = NEED_EVERY_VALUE});
  else if (layer->priority)
    apply_priority(layer, number, out);
  else
    apply_context(layer, number, field, out);
  out->beyond_demand = true;
}

/* Events that lie in the same sets of the precedences have one rank. */
static void add_rank(struct layer *layer, const struct labels *labels, struct arena *scratch,
                     uint32_t label) {
  struct arena *arena = layer->table.arena;
  term event = label_event(labels, label);
  term precedences = term_kid(layer->priority, 1);
  term_vec key = {};
  if (!event_is_visible(event)) VEC_PUSH(scratch, &key, event);
  if (event_is_visible(event) && reveal_is_twin(event)) VEC_PUSH(scratch, &key, EVENT_TAU);
  for (size_t i = 0; event_is_visible(event) && i < term_count(precedences); i++)
    for (size_t side = 1; side <= 2; side++)
      VEC_PUSH(scratch, &key, set_member(event, term_kid(term_kid(precedences, i), side)));
  uint32_t rank = numbering_add(&layer->rank_keys, key.items, key.count * sizeof *key.items);
  while (layer->ranks.count <= label) VEC_PUSH(arena, &layer->ranks, NO_NUMBER);
  layer->ranks.items[label] = rank;
  if (rank < layer->examples.count) return;
  VEC_PUSH(arena, &layer->examples, event);
  layer->outranks.count = 0;
  VEC_EACH (lower, &layer->examples)
    VEC_EACH (higher, &layer->examples)
      VEC_PUSH(arena, &layer->outranks, priority_outranks(layer->priority, *higher, *lower));
}

static void add_reaction(struct layer *layer, struct semantics *semantics, struct labels *labels,
                         struct arena *scratch, uint32_t state, uint32_t port) {
  struct row *row = &layer->table.rows.items[state];
  term context = row->state;
  if (port != PORT_OWN) context = plug(context, probe_term(label_event(labels, port)));
  move_vec moves = process_moves(semantics, scratch, context);
  move_vec closed = {};
  VEC_EACH (move, &moves) {
    if (port != PORT_OWN && !is_probed(scratch, move)) continue;
    term sampled = move_spell(scratch, move, nullptr, &closed);
    row_note_sample(row, sampled);
  }
  local_move_vec local = {};
  VEC_EACH (move, &closed) {
    struct local_move reaction =
        local_move_of(&layer->table, state, port, layer_row(layer, semantics, move->target), move);
    reaction.label = label_of(labels, move->label.event);
    VEC_PUSH(scratch, &local, reaction);
  }
  local_moves_sort(&local);
  row_add_entry(&layer->table, &layer->table.rows.items[state], port, local.items, local.count);
}

void layer_serve(struct layer *layer, struct semantics *semantics, struct labels *labels,
                 struct arena *scratch, struct need need) {
  if (need.kind == NEED_RANK)
    add_rank(layer, labels, scratch, need.subject);
  else if (!row_entry(&layer->table.rows.items[need.state], need.subject))
    add_reaction(layer, semantics, labels, scratch, need.state, need.subject);
}
