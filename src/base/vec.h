/* Growable arrays in an arena. All zeroes is the empty vector. */
#ifndef SYMCSP_BASE_VEC_H
#define SYMCSP_BASE_VEC_H

#include "base/arena.h"
#include <stdint.h>

#define VEC(type)                                                                                  \
  struct {                                                                                         \
    type *items;                                                                                   \
    size_t count, capacity;                                                                        \
  }

/* Returns storage for at least `wanted` items, and updates `capacity`. */
void *vec_grow(struct arena *arena, void *items, size_t *capacity, size_t wanted, size_t size);

#define VEC_RESERVE(arena, vec, wanted)                                                            \
  ((void)((wanted) > (vec)->capacity &&                                                            \
          ((vec)->items = vec_grow((arena), (vec)->items, &(vec)->capacity, (wanted),              \
                                   sizeof *(vec)->items))))

/* The item is evaluated first, so it may read or extend the same vector. */
#define VEC_PUSH(arena, vec, ...)                                                                  \
  do {                                                                                             \
    typeof(*(vec)->items) vec_pushed = (__VA_ARGS__);                                              \
    VEC_RESERVE(arena, vec, (vec)->count + 1);                                                     \
    (vec)->items[(vec)->count++] = vec_pushed;                                                     \
  } while (0)

#define VEC_EACH(item, vec)                                                                        \
  for (typeof(*(vec)->items) *item = (vec)->items; item && item < (vec)->items + (vec)->count;     \
       item++)

/* Pushes each item of `more`, which is another vector. */
#define VEC_APPEND(arena, vec, more)                                                               \
  do {                                                                                             \
    VEC_EACH (vec_appended, more) VEC_PUSH(arena, vec, *vec_appended);                             \
  } while (0)

typedef VEC(uint32_t) number_vec;
typedef VEC(const char *) string_vec;

#define COUNT_OF(array) (sizeof(array) / sizeof((array)[0]))
/* As a comparator for `qsort` gives it. */
#define THREE_WAY(left, right) (((left) > (right)) - ((left) < (right)))

#endif
