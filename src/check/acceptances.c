#include "check/acceptances.h"

struct acceptances acceptances_new(struct arena *arena, uint32_t width, size_t most_words) {
  uint32_t *filed = ARENA_ARRAY(arena, uint32_t, width);
  for (uint32_t i = 0; i < width; i++) filed[i] = NO_NUMBER;
  return (struct acceptances){width, 0, ARENA_ARRAY(arena, struct acceptance_word, most_words),
                              filed};
}

void acceptances_add(struct acceptances *acceptances, const uint64_t *set) {
  struct acceptance_word *words = acceptances->words;
  uint32_t first = acceptances->word_count, end = first;
  for (uint32_t index = acceptances->width; index-- > 0;)
    if (set[index] || (!index && end == first))
      words[end++] = (struct acceptance_word){.bits = set[index], .index = index & INT32_MAX};
  words[end - 1].is_last = true;
  words[first].next = acceptances->filed[words[first].index];
  acceptances->filed[words[first].index] = first;
  acceptances->word_count = end;
}

struct acceptances acceptances_copy(struct arena *arena, const struct acceptances *acceptances) {
  struct acceptances copy = *acceptances;
  copy.words = ARENA_COPY(arena, struct acceptance_word, copy.words, copy.word_count);
  copy.filed = ARENA_COPY(arena, uint32_t, copy.filed, copy.width);
  return copy;
}
