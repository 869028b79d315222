#include "base/budget.h"
#include "process/origin.h"

term location_pair(term left, term right) {
  if (left == LOCATION_IDLE && right == LOCATION_IDLE) return LOCATION_IDLE;
  return term_tuple(2, (term[]){left, right});
}

term location_union(term first, term second) {
  if (first == LOCATION_IDLE || first == second) return second;
  if (second == LOCATION_IDLE || !location_is_pair(first)) return first;
  if (!location_is_pair(second)) return second;
  budget_descend((struct span){});
  term left = location_union(term_kid(first, 0), term_kid(second, 0));
  return location_pair(left, location_union(term_kid(first, 1), term_kid(second, 1)));
}

static void add_bits(struct text *text, term location) {
  budget_descend((struct span){});
  if (!location_is_pair(location)) {
    text_add(text, location == LOCATION_IDLE ? "0" : "1");
    return;
  }
  text_add(text, "(");
  add_bits(text, term_kid(location, 0));
  add_bits(text, term_kid(location, 1));
  text_add(text, ")");
}

const char *location_text(struct arena *arena, term location) {
  struct text text = {.arena = arena};
  add_bits(&text, location);
  return text_string(&text);
}

void location_components(struct arena *arena, term location, term_vec *out) {
  budget_descend((struct span){});
  if (location_is_pair(location)) {
    location_components(arena, term_kid(location, 0), out);
    location_components(arena, term_kid(location, 1), out);
  } else if (term_kind(location) == TERM_NAME &&
             (!out->count || out->items[out->count - 1] != location)) {
    VEC_PUSH(arena, out, location);
  }
}

bool locations_meet(term first, term second) {
  if (first == LOCATION_IDLE || second == LOCATION_IDLE) return false;
  if (!location_is_pair(first) || !location_is_pair(second)) return true;
  budget_descend((struct span){});
  return locations_meet(term_kid(first, 0), term_kid(second, 0)) ||
         locations_meet(term_kid(first, 1), term_kid(second, 1));
}
