#include "graph/sort.h"

#include "base/budget.h"

#include <string.h>

enum { MOST_FOR_INSERTION = 48, DIGIT_BITS = 8, DIGITS = 1 << DIGIT_BITS };

static void insertion_sort(uint64_t *items, size_t count) {
  for (size_t i = 1; i < count; i++) {
    uint64_t item = items[i];
    size_t place = i;
    for (; place > 0 && items[place - 1] > item; place--) items[place] = items[place - 1];
    items[place] = item;
  }
}

static void distribute(const uint64_t *from, uint64_t *to, size_t count, unsigned shift) {
  size_t next[DIGITS + 1] = {};
  for (size_t i = 0; i < count; i++) next[(from[i] >> shift) % DIGITS + 1]++;
  for (size_t digit = 1; digit < DIGITS; digit++) next[digit] += next[digit - 1];
  for (size_t i = 0; i < count; i++) to[next[(from[i] >> shift) % DIGITS]++] = from[i];
}

/* `items` has room for twice `count`. */
static void radix_sort(uint64_t *items, size_t count) {
  uint64_t varying = 0;
  for (size_t i = 1; i < count; i++) varying |= items[i] ^ items[0];
  uint64_t *from = items;
  for (unsigned shift = 0; shift < 64; shift += DIGIT_BITS) {
    if ((varying >> shift) % DIGITS == 0) continue;
    budget_poll();
    uint64_t *to = from == items ? items + count : items;
    distribute(from, to, count, shift);
    from = to;
  }
  if (from != items) memcpy(items, from, count * sizeof *items);
}

void pairs_sort(struct arena *arena, pair_vec *pairs) {
  if (pairs->count < 2) return;
  if (pairs->count <= MOST_FOR_INSERTION) {
    insertion_sort(pairs->items, pairs->count);
  } else {
    VEC_RESERVE(arena, pairs, 2 * pairs->count);
    radix_sort(pairs->items, pairs->count);
  }
  size_t kept = 1;
  for (size_t i = 1; i < pairs->count; i++)
    if (pairs->items[i] != pairs->items[kept - 1]) pairs->items[kept++] = pairs->items[i];
  pairs->count = kept;
}
