#include "check/alphabet.h"

#include "base/budget.h"
#include "base/map.h"
#include "data/dot.h"
#include "data/error.h"
#include "data/logic.h"
#include "data/set.h"

bool event_begins_with(term event, term prefix) {
  if (event == prefix) return true;
  if (term_kind(event) != TERM_SYMBOL || term_kind(prefix) != TERM_SYMBOL)
    return term_kind(event) != TERM_SYMBOL && term_kind(prefix) != TERM_SYMBOL &&
           term_equal(event, prefix) == TERM_TRUE;
  if (term_symbol(event) != term_symbol(prefix) || term_count(event) < term_count(prefix))
    return false;
  budget_descend((struct span){});
  for (size_t i = 0; i < term_count(prefix); i++)
    if (!event_begins_with(term_kid(event, i), term_kid(prefix, i))) return false;
  return true;
}

static term_vec distinct_prefixes(struct arena *arena, event_name_vec names) {
  struct map seen = {.arena = arena};
  term_vec prefixes = {};
  VEC_EACH (name, &names) {
    if (term_is_error(name->prefix)) error_raise(error_at(name->prefix, name->span));
    if (term_is_open(name->prefix))
      fail(FAILURE_LIMIT, name->span, "this event needs the values of the parameters");
    if (map_add(&seen, name->prefix)) VEC_PUSH(arena, &prefixes, name->prefix);
  }
  return prefixes;
}

static term own_events(struct arena *arena, term_vec prefixes, term prefix) {
  budget_poll();
  term_vec longer = {};
  VEC_EACH (other, &prefixes)
    if (*other != prefix && event_begins_with(*other, prefix)) VEC_PUSH(arena, &longer, *other);
  term all = set_productions(1, &prefix);
  return longer.count ? set_diff(all, set_productions(longer.count, longer.items)) : all;
}

struct alphabet *alphabet_new(struct arena *arena, event_name_vec names) {
  term_vec prefixes = distinct_prefixes(arena, names);
  struct alphabet *alphabet = ARENA_NEW(arena, struct alphabet);
  *alphabet = (struct alphabet){.letter_count = 1,
                                .prefixes = ARENA_ARRAY(arena, term, prefixes.count + 1),
                                .sets = ARENA_ARRAY(arena, term, prefixes.count + 1),
                                .names = names};
  VEC_EACH (prefix, &prefixes) {
    term set = own_events(arena, prefixes, *prefix);
    if (term_is_error(set)) error_raise(set);
    if (set_is_empty(set) == TERM_TRUE) continue;
    alphabet->prefixes[alphabet->letter_count] = *prefix;
    alphabet->sets[alphabet->letter_count++] = set;
  }
  return alphabet;
}

uint32_t alphabet_letter(const struct alphabet *alphabet, term event) {
  uint32_t best = LETTER_OTHER;
  for (uint32_t letter = 1; letter < alphabet->letter_count; letter++) {
    term prefix = alphabet->prefixes[letter];
    if (event_begins_with(event, prefix) &&
        (best == LETTER_OTHER || event_begins_with(prefix, alphabet->prefixes[best])))
      best = letter;
  }
  return best;
}

bool *alphabet_covered(struct arena *arena, const struct alphabet *alphabet,
                       struct name_range range) {
  bool *covered = ARENA_ARRAY(arena, bool, alphabet->letter_count);
  for (uint32_t i = range.first; i < range.first + range.count; i++) {
    budget_poll();
    for (uint32_t letter = 1; letter < alphabet->letter_count; letter++)
      covered[letter] |=
          event_begins_with(alphabet->prefixes[letter], alphabet->names.items[i].prefix);
  }
  return covered;
}

term event_names_set(struct arena *arena, event_name_vec names) {
  term_vec prefixes = {};
  VEC_EACH (name, &names) VEC_PUSH(arena, &prefixes, name->prefix);
  return set_productions(prefixes.count, prefixes.items);
}
