#include "data/dot.h"
#include "data/error.h"
#include "data/number.h"

#include <stdlib.h>
#include <string.h>

static int compare_symbols(const struct symbol *left, const struct symbol *right) {
  int order = THREE_WAY(left->order, right->order);
  return order ? order : strcmp(left->name, right->name);
}

/* A `struct body` and a `struct machine` both begin with their serial. */
static uint32_t serial(term t) { return *(const uint32_t *)term_pointer(t); }

static const char *datatype_name(term t) {
  return ((const struct datatype *)term_pointer(t))->name;
}

/* The terms are of one kind, and their payloads differ. */
static int compare_payloads(term left, term right) {
  switch (term_kind(left)) {
  case TERM_SYMBOL:
  case TERM_IS:
  case TERM_FIELD: return compare_symbols(term_symbol(left), term_symbol(right));
  case TERM_DATATYPE: return strcmp(datatype_name(left), datatype_name(right));
  case TERM_FUNCTION:
  case TERM_RESIDUAL:
  case TERM_SUSPENDED:
  case TERM_CALL:
  case TERM_MACHINE: return THREE_WAY(serial(left), serial(right));
  case TERM_NAME: return strcmp(term_pointer(left), term_pointer(right));
  case TERM_ERROR: return THREE_WAY(error_serial(left), error_serial(right));
  default: return THREE_WAY(term_number(left), term_number(right));
  }
}

/* Kids that are different pointers are different terms, so only the first such pair matters. */
int term_compare(term left, term right) {
  while (left != right) {
    enum term_kind kind = term_kind(left);
    if (kind != term_kind(right)) return THREE_WAY(kind, term_kind(right));
    if (kind == TERM_INT) return number_compare(left, right);
    int order = term_number(left) == term_number(right) ? 0 : compare_payloads(left, right);
    if (order) return order;
    size_t shared = left->count < right->count ? left->count : right->count, index = 0;
    while (index < shared && left->kids[index] == right->kids[index]) index++;
    if (index == shared) return THREE_WAY(left->count, right->count);
    left = left->kids[index];
    right = right->kids[index];
  }
  return 0;
}

static int compare_items(const void *left, const void *right) {
  return term_compare(*(const term *)left, *(const term *)right);
}

void term_sort(term *items, size_t count) {
  for (size_t i = 1; i < count; i++)
    if (term_compare(items[i - 1], items[i]) > 0) {
      qsort(items, count, sizeof *items, compare_items);
      return;
    }
}
