/* In `c.m.i` a variable before a datatype field may be the whole field, or a constructor that takes
 * the items after it. This tells which from the outlines of the types, without solving anything. */
#include "base/budget.h"
#include "types/term.h"

/* Past this the search is given up, and the variable is read as one field. */
enum { MOST_ITEMS = 16 };

struct row {
  struct type *items[MOST_ITEMS];
  size_t count;
};

static bool spread(struct row *row, struct type *list) {
  list = type_resolve(list);
  if (list->kind == TYPE_DOT)
    return row->count < MOST_ITEMS && spread(row, list->parts[0]) && spread(row, list->parts[1]);
  if (row->count == MOST_ITEMS) return false;
  row->items[row->count++] = list;
  return true;
}

bool may_be_constructor(const struct type *item, const struct type *field) {
  return type_is_flexible(item) && !(type_resolve(item)->constraints & CONSTRAINT_COMPLETE) &&
         (type_kind(field) == TYPE_DATATYPE || type_kind(field) == TYPE_EVENT);
}

static bool look_alike(const struct type *item, const struct type *field) {
  return type_is_flexible(item) || type_is_flexible(field) ||
         (item->kind == field->kind && item->owner == field->owner);
}

/* Whether the items from `item` on all find a place among the fields from `field` on. */
static bool find_places(const struct row *items, size_t item, const struct row *fields,
                        size_t field) {
  if (item >= items->count) return true;
  if (field == fields->count) return false;
  budget_poll();
  const struct type *next = items->items[item];
  if (!look_alike(dotable_yield(next), fields->items[field])) return false;
  size_t end = item + 1;
  for (size_t owed = dotable_field_count(next); owed > 0 && end < items->count; owed--)
    owed += dotable_field_count(items->items[end++]);
  while (!find_places(items, end, fields, field + 1)) {
    if (!may_be_constructor(next, fields->items[field])) return false;
    end++;
  }
  return true;
}

struct type *constructor_fields(struct solver *solver, struct type *fields, struct type *rest) {
  struct row wanted = {};
  struct row given = {};
  if (!spread(&wanted, fields) || !spread(&given, rest)) return nullptr;
  size_t taken = 0;
  while (!find_places(&given, taken, &wanted, 1)) taken++;
  struct type *list = nullptr;
  while (taken-- > 0)
    list =
        list ? type_of_two(solver->arena, TYPE_DOT, given.items[taken], list) : given.items[taken];
  return list;
}
