#include "explore/table.h"

#include "data/error.h"

#include <stdlib.h>

struct table table_new(struct arena *arena) {
  return (struct table){.arena = arena, .numbers = {.arena = arena}};
}

uint32_t table_add_row(struct table *table, term state) {
  VEC_PUSH(table->arena, &table->rows, (struct row){.state = state});
  return (uint32_t)table->rows.count - 1;
}

uint32_t table_row_of(struct table *table, struct semantics *semantics, term process) {
  term state = process_settle_closed(semantics, process);
  uint32_t number = unboxed(map_get(&table->numbers, state));
  if (number != NO_NUMBER) return number;
  term identity = process_identity(semantics, state);
  number = unboxed(map_get(&table->numbers, identity));
  if (number == NO_NUMBER) {
    number = table_add_row(table, state);
    map_put(&table->numbers, identity, boxed(number));
  }
  if (state != identity) map_put(&table->numbers, state, boxed(number));
  return number;
}

static struct entry *place_entry(struct row *row, struct entry entry) {
  for (uint32_t index = entry.port * 0x9E3779B1U >> 8;; index++) {
    struct entry *slot = &row->entries[index & (row->slot_count - 1)];
    if (slot->port != NO_NUMBER) continue;
    *slot = entry;
    return slot;
  }
}

void row_reserve(struct arena *arena, struct row *row, size_t more) {
  struct entry *old = row->entries;
  uint32_t old_count = row->slot_count;
  uint32_t count = old_count;
  while (4 * (row->entry_count + more) > 3 * (size_t)count) count = count ? 2 * count : 2;
  if (count == old_count) return;
  row->entries = ARENA_ARRAY(arena, struct entry, count);
  row->slot_count = count;
  for (uint32_t i = 0; i < count; i++) row->entries[i].port = NO_NUMBER;
  for (uint32_t i = 0; i < old_count; i++)
    if (old[i].port != NO_NUMBER) place_entry(row, old[i]);
  if (old) arena_resize(arena, old, old_count * sizeof *old, 0);
}

struct entry *row_add_entry(struct table *table, struct row *row, uint32_t port,
                            const struct local_move *moves, size_t count) {
  row_reserve(table->arena, row, 1);
  struct entry entry = {.port = port, .count = (uint32_t)count};
  if (count) {
    entry.target = moves->target;
    entry.moves = ARENA_COPY(table->arena, struct local_move, moves, count);
  }
  row->entry_count++;
  row->summary |= (uint64_t)1 << port % 64;
  return place_entry(row, entry);
}

static int compare_moves(const void *first, const void *second) {
  const struct local_move *left = first;
  const struct local_move *right = second;
  if (left->port != right->port) return THREE_WAY(left->port, right->port);
  if (left->label != right->label) return THREE_WAY(left->label, right->label);
  return THREE_WAY(left->target, right->target);
}

static void note_repeat(struct detail *kept, struct detail *repeat) {
  if (!kept || !repeat || (kept->location == repeat->location && kept->hidden == repeat->hidden))
    return;
  repeat->alike = kept->alike;
  kept->alike = repeat;
}

void local_moves_sort(local_move_vec *moves) {
  if (moves->count < 2) return;
  qsort(moves->items, moves->count, sizeof *moves->items, compare_moves);
  size_t kept = 1;
  for (size_t i = 1; i < moves->count; i++)
    if (compare_moves(&moves->items[kept - 1], &moves->items[i]) != 0)
      moves->items[kept++] = moves->items[i];
    else
      note_repeat(moves->items[kept - 1].detail, moves->items[i].detail);
  moves->count = kept;
}

size_t local_moves_run(const local_move_vec *moves, size_t start) {
  size_t end = start + 1;
  while (end < moves->count && moves->items[end].port == moves->items[start].port) end++;
  return end - start;
}

struct local_move local_move_of(struct table *table, uint32_t source, uint32_t port,
                                uint32_t target, const struct move *move) {
  struct row *row = &table->rows.items[target];
  if (target + 1 == table->rows.count && source < target && !row->origin) {
    row->origin = move->origin;
    row->parent = source;
  }
  struct detail *detail = ARENA_NEW(table->arena, struct detail);
  *detail = (struct detail){move->label.event, move->hidden, move->location, move->origin, nullptr};
  return (struct local_move){.port = port, .target = target, .detail = detail};
}

[[noreturn]] void raise_reached(term error) {
  struct failure failure;
  error_to_failure(error, &failure);
  if (error_needed(error)) failure.kind = FAILURE_LIMIT;
  failure_raise(&failure);
}
