#include "explore/successors.h"

void successors_reset(struct successors *successors, size_t words) {
  successors->count = successors->first = 0;
  if (successors->words == words) return;
  size_t capacity = successors->capacity * sizeof(uint64_t);
  successors->targets = arena_resize(successors->arena, successors->targets,
                                     capacity * successors->words, capacity * words);
  successors->source = ARENA_ARRAY(successors->arena, uint64_t, words);
  successors->words = words;
}

void successors_grow(struct successors *successors, size_t wanted) {
  size_t capacity = successors->capacity;
  if (wanted <= capacity) return;
  successors->actions = vec_grow(successors->arena, successors->actions, &capacity, wanted,
                                 sizeof *successors->actions);
  successors->targets = vec_grow(successors->arena, successors->targets, &successors->capacity,
                                 wanted, successors->words * sizeof *successors->targets);
}
