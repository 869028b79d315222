/* Sets of bits, of which one must lie within what a state offers. A wide internal choice has as
 * many sets as bits, so each keeps only its words that are not zero, and is filed under the
 * highest. */
#ifndef SYMCSP_CHECK_ACCEPTANCES_H
#define SYMCSP_CHECK_ACCEPTANCES_H

#include "explore/store.h"

struct acceptance_word {
  uint64_t bits;
  uint32_t index : 31;
  uint32_t is_last : 1;
  uint32_t next; /* in a set's first word: that of the next set filed with it, or NO_NUMBER */
};

struct acceptances {
  uint32_t width, word_count;
  struct acceptance_word *words; /* set after set, each from its highest word down */
  uint32_t *filed;               /* by index: a position among `words`, or NO_NUMBER */
};

/* None yet, with room for `most_words`. A set takes one for each of its bits at most, or one if it
 * is empty. */
struct acceptances acceptances_new(struct arena *arena, uint32_t width, size_t most_words);
/* `set` has `width` words, like all offers. */
void acceptances_add(struct acceptances *acceptances, const uint64_t *set);
/* No more can be added to the copy. */
struct acceptances acceptances_copy(struct arena *arena, const struct acceptances *acceptances);

INLINE bool acceptances_are_met(const struct acceptances *acceptances, const uint64_t *offers) {
  const struct acceptance_word *words = acceptances->words;
  for (uint32_t index = 0; index < acceptances->width; index++) {
    /* The empty set is filed under 0. */
    if (index && !offers[index]) continue;
    for (uint32_t first = acceptances->filed[index]; first != NO_NUMBER; first = words[first].next)
      for (uint32_t i = first; !(words[i].bits & ~offers[words[i].index]); i++)
        if (words[i].is_last) return true;
  }
  return false;
}

INLINE bool bit_is_set(const uint64_t *bits, uint32_t bit) {
  return bits[bit / 64] >> bit % 64 & 1;
}
INLINE void bit_set(uint64_t *bits, uint32_t bit) { bits[bit / 64] |= (uint64_t)1 << bit % 64; }

#endif
