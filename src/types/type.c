#include "types/term.h"

struct type *type_resolve(const struct type *type) {
  struct type *first = (struct type *)type;
  struct type *last = first;
  while (last->link) last = last->link;
  while (first != last && first->link != last) {
    struct type *next = first->link;
    first->link = last;
    first = next;
  }
  return last;
}

struct type *type_atom(enum type_kind kind) {
  /* Nothing writes to a ground type without parts, so all programs share these. */
  static struct type atoms[] = {
      [TYPE_INT] = {.kind = TYPE_INT, .is_ground = true},
      [TYPE_BOOL] = {.kind = TYPE_BOOL, .is_ground = true},
      [TYPE_CHAR] = {.kind = TYPE_CHAR, .is_ground = true},
      [TYPE_EVENT] = {.kind = TYPE_EVENT, .is_ground = true},
      [TYPE_PROC] = {.kind = TYPE_PROC, .is_ground = true},
  };
  return &atoms[kind];
}

struct type *type_new(struct arena *arena, enum type_kind kind, size_t count,
                      struct type *const *parts) {
  struct type *type = ARENA_NEW(arena, struct type);
  type->kind = kind;
  type->count = (uint32_t)count;
  if (parts)
    type->parts = ARENA_COPY(arena, struct type *, parts, count);
  else if (count > 0)
    type->parts = ARENA_ARRAY(arena, struct type *, count);
  return type;
}

struct type *type_variable(struct arena *arena, unsigned constraints) {
  struct type *type = type_new(arena, TYPE_VARIABLE, 0, nullptr);
  type->constraints = constraints;
  return type;
}

struct type *type_of_one(struct arena *arena, enum type_kind kind, struct type *item) {
  return type_new(arena, kind, 1, &item);
}

struct type *type_of_two(struct arena *arena, enum type_kind kind, struct type *first,
                         struct type *second) {
  return type_new(arena, kind, 2, (struct type *[]){first, second});
}

struct type *type_extendable(struct arena *arena, struct type *result) {
  return type_of_two(arena, TYPE_EXTENDABLE, type_variable(arena, 0), result);
}

bool type_is_flexible(const struct type *type) {
  type = type_resolve(type);
  return type->kind == TYPE_VARIABLE && !type->owner;
}

const char *constraint_name(enum constraint constraint) {
  switch (constraint) {
  case CONSTRAINT_EQ: return "Eq";
  case CONSTRAINT_ORD: return "Ord";
  case CONSTRAINT_SET: return "Set";
  case CONSTRAINT_COMPLETE: return "Complete";
  default: return "Yieldable";
  }
}

enum type_kind type_kind(const struct type *type) { return type_resolve(type)->kind; }

size_t type_part_count(const struct type *type) { return type_resolve(type)->count; }

const struct type *type_part(const struct type *type, size_t index) {
  return type_resolve(type_resolve(type)->parts[index]);
}

const struct binding *type_datatype(const struct type *type) {
  type = type_resolve(type);
  return type->kind == TYPE_DATATYPE ? type->owner : nullptr;
}
