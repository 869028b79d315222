/* The numbers that wait to be looked at again, each at most once at a time. */
#ifndef SYMCSP_BASE_WORKLIST_H
#define SYMCSP_BASE_WORKLIST_H

#include "base/vec.h"

struct worklist {
  struct arena *arena;
  bool *is_waiting;
  number_vec numbers;
  size_t taken;
};

/* For numbers below `bound`. */
static inline struct worklist worklist_new(struct arena *arena, size_t bound) {
  return (struct worklist){.arena = arena, .is_waiting = ARENA_ARRAY(arena, bool, bound)};
}

static inline void worklist_add(struct worklist *list, uint32_t number) {
  if (list->is_waiting[number]) return;
  list->is_waiting[number] = true;
  VEC_PUSH(list->arena, &list->numbers, number);
}

static inline bool worklist_is_empty(const struct worklist *list) {
  return list->taken == list->numbers.count;
}

static inline uint32_t worklist_take_oldest(struct worklist *list) {
  uint32_t number = list->numbers.items[list->taken++];
  list->is_waiting[number] = false;
  return number;
}

static inline uint32_t worklist_take_newest(struct worklist *list) {
  uint32_t number = list->numbers.items[--list->numbers.count];
  list->is_waiting[number] = false;
  return number;
}

#endif
