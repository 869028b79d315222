/* Patterns of events. */
#include "data/dot.h"
#include "process/network.h"

#include <alloca.h>

static bool is_compound(term value) { return term_kind(value) == TERM_SYMBOL; }

/* What the two have in common, with a hole wherever they differ or are open. */
static term generalise(term first, term second, size_t *holes) {
  if (first == second && !term_is_open(first)) return first;
  if (!is_compound(first) || !is_compound(second) || term_symbol(first) != term_symbol(second))
    return term_chosen((*holes)++);
  term *fields = alloca(term_count(first) * sizeof(term));
  for (size_t i = 0; i < term_count(first); i++)
    fields[i] = generalise(term_kid(first, i), term_kid(second, i), holes);
  return term_remake(first, fields);
}

term port_of_event(term event) { return generalise(event, event, &(size_t){}); }

bool ports_may_match(term first, term second) {
  if (first == second) return true;
  if (!is_compound(first) || !is_compound(second))
    return !term_is_canonical(first) || !term_is_canonical(second);
  if (term_symbol(first) != term_symbol(second)) return false;
  for (size_t i = 0; i < term_count(first); i++)
    if (!ports_may_match(term_kid(first, i), term_kid(second, i))) return false;
  return true;
}

term port_overlap(term first, term second) {
  return ports_may_match(first, second) ? generalise(first, second, &(size_t){}) : nullptr;
}
