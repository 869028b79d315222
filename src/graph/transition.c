/* Comparing transitions, and putting one after another. */
#include "graph/graph.h"

void transition_key(struct arena *arena, const struct graph *graph,
                    const struct transition *transition, term_vec *key) {
  key->count = 0;
  VEC_PUSH(arena, key, term_small(transition->to));
  VEC_PUSH(arena, key, transition->label.event);
  for (size_t i = 0; i < transition_width(graph, transition); i++)
    VEC_PUSH(arena, key, transition->values[i]);
  for (size_t i = 0; i < transition->label.choice_count; i++)
    VEC_PUSH(arena, key, transition->label.choices[i].domain);
}

bool transitions_are_alike(const struct graph *graph, const struct transition *one,
                           const struct transition *other) {
  if (one->to != other->to || one->label.event != other->label.event ||
      !labels_choose_alike(&one->label, &other->label))
    return false;
  for (size_t i = 0; i < transition_width(graph, one); i++)
    if (one->values[i] != other->values[i]) return false;

  return true;
}

bool transition_then(struct arena *arena, const struct graph *graph, const struct transition *first,
                     const struct transition *second, struct transition *out, term *error) {
  size_t middle_count = transition_width(graph, first);
  size_t count = transition_width(graph, second);
  term *middle = ARENA_COPY(arena, term, first->values, middle_count);
  term *values = ARENA_COPY(arena, term, second->values, count);
  struct draft draft = draft_new(arena);
  term first_event = draft_add(&draft, &first->label, nullptr, 0, middle, middle_count);
  term second_event = draft_add(&draft, &second->label, middle, middle_count, values, count);
  bool shows_second = first_event == EVENT_TAU && second_event != EVENT_TAU;

  struct transition result = {.to = second->to,
                              .values = values,
                              .location = shows_second ? second->location : first->location};
  if (!draft_finish(&draft, shows_second ? second_event : first_event, values, count, &result.label,
                    error))
    return false;
  result.origin = origin_join(ORIGIN_THEN, first->origin, second->origin);
  *out = result;
  return true;
}
