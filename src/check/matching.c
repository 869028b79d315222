/* `:[never]` and `:[always]`: the pattern's automaton watches the search. */
#include "check/inquiry.h"
#include "check/pattern.h"

struct matcher {
  struct watcher watcher;
  const struct pattern_automaton *automaton;
  const struct attempt *attempt;
  number_vec letters; /* by label */
};

/* The least label is the bad one, whatever the order of the moves. */
static enum finding judge(const struct watcher *watcher, const struct field *field,
                          struct successors *moves) {
  const struct matcher *matcher = (const struct matcher *)watcher;
  const struct pattern_automaton *automaton = matcher->automaton;
  uint32_t node = field_get(field, moves->source);
  if (node == automaton->violated) return FOUND_BAD_STATE;
  for (size_t i = moves->first; i < moves->count; i++)
    if (moves->actions[i].label >= matcher->letters.count) return FOUND_UNPREPARED;
  size_t kept = moves->first;
  moves->bad_label = NO_NUMBER;
  for (size_t i = moves->first; i < moves->count; i++) {
    uint32_t label = moves->actions[i].label;
    uint32_t next = pattern_next(automaton, node, matcher->letters.items[label]);
    if (next != automaton->violated) {
      field_set(field, successor_target(moves, i), next);
      successor_move(moves, kept++, i);
    } else if (label < moves->bad_label) {
      moves->bad_label = label;
    }
  }
  moves->count = kept;
  return moves->bad_label == NO_NUMBER ? FOUND_NOTHING : FOUND_BAD_MOVE;
}

static void prepare(struct watcher *watcher, uint32_t, const struct successors *) {
  struct matcher *matcher = (struct matcher *)watcher;
  const term_vec *events = &matcher->attempt->labels->events;
  while (matcher->letters.count < events->count)
    VEC_PUSH(matcher->attempt->arena, &matcher->letters,
             alphabet_letter(matcher->automaton->alphabet, events->items[matcher->letters.count]));
}

/* With the other events hidden there is far more to reduce, but no trace to show. */
static bool holds_of_named_events(const struct inquiry *inquiry, struct matcher *matcher) {
  struct inquiry narrow = *inquiry;
  narrow.process =
      PROCESS_OF(PROCESS_PROJECT, inquiry->process,
                 event_names_set(inquiry->attempt->arena, inquiry->claim->pattern->names));
  struct sighting found = inquiry_search(&narrow, &matcher->watcher, SHRINK_BY_MINIMISING);
  if (found.space) arena_free(found.space->arena);
  return !found.space;
}

struct counterexample *decide_pattern(const struct inquiry *inquiry) {
  struct attempt *attempt = inquiry->attempt;
  const struct pattern_automaton *automaton =
      pattern_automaton_new(attempt->arena, inquiry->claim->pattern, inquiry->claim->kind);
  struct matcher matcher = {.watcher = {.judge = judge,
                                        .prepare = prepare,
                                        .node_count = automaton->state_count,
                                        .has_bad_states = automaton->violated == 0},
                            .automaton = automaton,
                            .attempt = attempt};
  if (!inquiry->along && attempt_reduces(attempt) && holds_of_named_events(inquiry, &matcher))
    return nullptr;
  struct sighting found = inquiry_search(inquiry, &matcher.watcher, SHRINK_BY_MINIMISING);
  if (!found.space) return nullptr;
  struct counterexample *example = inquiry_replay(inquiry, &found, VIOLATION_MISSING);
  example->kind = VIOLATION_PATTERN;
  return example;
}
