#include "base/budget.h"
#include "data/error.h"
#include "data/logic.h"

/* The tuple of which these are all the parts in order, or null. */
static term whole_of(size_t count, const term *items) {
  for (size_t i = 0; i < count; i++)
    if (term_kind(items[i]) != TERM_PART || term_kid(items[i], 0) != term_kid(items[0], 0) ||
        term_kid(items[i], 1) != term_small((int64_t)i) ||
        term_kid(items[i], 2) != term_small((int64_t)count))
      return nullptr;
  return count ? term_kid(items[0], 0) : nullptr;
}

term term_tuple(size_t count, const term *items) {
  term simpler = error_first_needing(count, items);
  if (!simpler) simpler = whole_of(count, items);
  return simpler ? simpler : term_make(TERM_TUPLE, 0, count, items);
}

term term_tuple_part(term tuple, size_t index, size_t width) {
  if (term_is_error(tuple)) return tuple;
  if (term_kind(tuple) == TERM_TUPLE) return term_kid(tuple, index);
  if (term_kind(tuple) == TERM_IF && (term_kind(term_kid(tuple, 1)) == TERM_TUPLE ||
                                      term_kind(term_kid(tuple, 2)) == TERM_TUPLE)) {
    budget_descend((struct span){});
    term then = term_tuple_part(term_kid(tuple, 1), index, width);
    return term_if(term_kid(tuple, 0), then, term_tuple_part(term_kid(tuple, 2), index, width));
  }
  return term_make(TERM_PART, 0, 3,
                   (term[]){tuple, term_small((int64_t)index), term_small((int64_t)width)});
}
