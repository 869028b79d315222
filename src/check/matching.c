/* `:[never]` and `:[always]`: the pattern's automaton watches the search. */
#include "check/narrow.h"
#include "check/pattern.h"
#include "data/set.h"

struct matcher {
  struct watcher watcher;
  const struct pattern_automaton *automaton;
  const struct inquiry *inquiry;
  number_vec letters; /* by label */
};

/* The least label is the bad one, whatever the order of the moves. The target of a tau is left
 * alone, since under a guide it holds the place in the trace. */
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
      if (label != LABEL_TAU) field_set(field, successor_target(moves, i), next);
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
  const struct attempt *attempt = matcher->inquiry->attempt;
  const term_vec *events = &attempt->labels->events;
  while (matcher->letters.count < events->count)
    VEC_PUSH(attempt->arena, &matcher->letters,
             alphabet_letter(matcher->automaton->alphabet, events->items[matcher->letters.count]));
}

/* An input with infinitely many values is only sampled. The sample should hold an event that the
 * pattern spells out, and that takes it towards its violation. */
static uint32_t demand_at(const struct matcher *matcher, uint32_t node) {
  const struct pattern_automaton *automaton = matcher->automaton;
  const struct alphabet *alphabet = automaton->alphabet;
  term wanted = EVENT_TAU;
  uint32_t farthest = node;
  for (uint32_t letter = 1; letter < alphabet->letter_count; letter++) {
    uint32_t next = pattern_next(automaton, node, letter);
    if (next == automaton->violated) next = UINT32_MAX;
    if (next <= farthest ||
        set_member(alphabet->prefixes[letter], alphabet->sets[letter]) != TERM_TRUE)
      continue;
    farthest = next;
    wanted = alphabet->prefixes[letter];
  }
  return label_of(matcher->inquiry->attempt->labels, wanted);
}

static bool holds_of_named_events(void *data) {
  struct matcher *matcher = data;
  struct inquiry narrow = *matcher->inquiry;
  narrow.process = narrow_process(&narrow, narrow.claim->pattern->names);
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
                            .inquiry = inquiry};
  for (uint32_t node = 0; node < automaton->state_count; node++)
    VEC_PUSH(attempt->arena, &matcher.watcher.demands, demand_at(&matcher, node));
  if (narrow_proves(inquiry, holds_of_named_events, &matcher)) return nullptr;
  struct sighting found = inquiry_search(inquiry, &matcher.watcher, SHRINK_BY_MINIMISING);
  if (!found.space) return nullptr;
  struct counterexample *example = inquiry_replay(inquiry, &found, VIOLATION_MISSING);
  if (example->kind != VIOLATION_TRACE) example->kind = VIOLATION_PREFIX;
  return example;
}
