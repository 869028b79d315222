/* The events that a pattern or a formula names, sorted into those that it cannot tell apart. */
#ifndef SYMCSP_CHECK_ALPHABET_H
#define SYMCSP_CHECK_ALPHABET_H

#include "data/term.h"

/* It stands for the events of `{| prefix |}`. */
struct event_name {
  term prefix; /* may mention parameters */
  struct span span;
};
typedef VEC(struct event_name) event_name_vec;

/* What one pair of brackets names. */
struct name_range {
  uint32_t first, count;
};

/* The letter of the events that no name covers. */
enum { LETTER_OTHER };

/* Each further letter is the events of one prefix, less those of the longer ones. None is empty. */
struct alphabet {
  uint32_t letter_count;
  term *prefixes, *sets; /* by letter; null for LETTER_OTHER */
  event_name_vec names;
};

/* Raises a failure if a name is open or an error. */
struct alphabet *alphabet_new(struct arena *arena, event_name_vec names);
/* Of a closed event, a tau or a tick. */
uint32_t alphabet_letter(const struct alphabet *alphabet, term event);
/* For each letter, whether those names cover it. */
bool *alphabet_covered(struct arena *arena, const struct alphabet *alphabet,
                       struct name_range range);
/* The set of all the events that the names cover. */
term event_names_set(struct arena *arena, event_name_vec names);
/* Both are closed, and `event` may be a prefix too. */
bool event_begins_with(term event, term prefix);

#endif
