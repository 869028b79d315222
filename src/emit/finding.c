#include "emit/finding.h"

#include "data/express.h"
#include "emit/prose.h"

#include <string.h>

const char *verdict_name(enum verdict verdict) {
  static const char *const names[] = {[VERDICT_PASS] = "pass",
                                      [VERDICT_FAIL] = "fail",
                                      [VERDICT_UNKNOWN] = "unknown",
                                      [VERDICT_ERROR] = "error"};
  return names[verdict];
}

const char *value_words(struct arena *arena, term value) {
  return prose_shorten(arena, term_text(arena, value, &(struct naming){.spell_out = true}),
                       SIZE_MAX);
}

const char *event_words(struct arena *arena, term event) {
  if (event == EVENT_TICK) return "tick";
  return term_kind(event) == TERM_SIGNAL ? "tau" : value_words(arena, event);
}

const char *state_words(struct arena *arena, term state) {
  return prose_shorten(arena, process_describe(arena, state, nullptr), SIZE_MAX);
}

/* Past the brace that closes the set at `text`, or past the dots at which it was cut short. */
static const char *end_of_set(const char *text) {
  int depth = 0;
  for (const char *at = text; *at; at++) {
    depth += (*at == '{') - (*at == '}');
    if (depth == 0) return at + 1;
  }
  const char *dots = strstr(text, "...");
  return dots ? dots + strlen("...") : text + strlen(text);
}

const char *brief_words(struct arena *arena, const char *text) {
  enum { SHORT_TEXT = 40, SHORT_SET = 24 };
  text = prose_shorten(arena, text, SIZE_MAX);
  if (strlen(text) <= SHORT_TEXT) return text;
  struct text brief = {.arena = arena};
  for (const char *set; (set = strchr(text, '{'));) {
    const char *end = end_of_set(set);
    size_t first = strcspn(set + 1, ",{(<");
    text_add_bytes(&brief, text, (size_t)((end - set > SHORT_SET ? set : end) - text));
    if (end - set > SHORT_SET && first < SHORT_SET && set[1 + first] == ',')
      text_format(&brief, "{%.*s, ...}", (int)first, set + 1);
    else if (end - set > SHORT_SET)
      text_add(&brief, "{...}");
    text = end;
  }
  text_add(&brief, text);
  return text_string(&brief);
}

const char *state_source(struct arena *arena, term state) {
  enum { LONGEST_SOURCE = 60 };
  struct span place = process_span(state);
  if (!place.source) return "";
  place.end = place.start + (uint32_t)strcspn(place.source->text + place.start, "\r\n");
  return prose_shorten(arena, span_text(arena, place), LONGEST_SOURCE);
}

const char *place_words(struct arena *arena, const struct source *home, struct span place) {
  if (!place.source) return "";
  if (place.source == home) return arena_format(arena, "line %u", span_line(place));
  const char *path = place.source->path;
  size_t folder = home ? (size_t)(path_name(home->path) - home->path) : 0;
  if (folder && strncmp(path, home->path, folder) == 0) path += folder;
  return arena_format(arena, "%s:%u", prose_shorten(arena, path, SIZE_MAX), span_line(place));
}

const char *step_words(struct arena *arena, const struct run_step *step) {
  if (step->event != EVENT_TAU) return event_words(arena, step->event);
  if (step->hidden) return arena_format(arena, "(%s)", event_words(arena, step->hidden));
  bool terminates = step->participant_count == 1 && step->participants[0].event == EVENT_TICK;
  return terminates ? "(terminates)" : "(tau)";
}

size_t steps_visible_count(run_step_vec steps) {
  size_t count = 0;
  VEC_EACH (step, &steps) count += step->event != EVENT_TAU;
  return count;
}

const char *question_scope(struct arena *arena, const struct question *question) {
  struct text text = {.arena = arena};
  VEC_EACH (parameter, &question->parameters)
    text_format(&text, "%s%s", text.length ? ", " : ", for all values of ", parameter->name);
  if (text.length && question->assumption && question->assumption != TERM_TRUE)
    text_format(&text, " where %s", value_words(arena, question->assumption));
  return text_string(&text);
}

const char *finding_values(struct arena *arena, const struct finding *finding) {
  struct text text = {.arena = arena};
  for (size_t i = 0; i < finding->answer.values.count; i++)
    text_format(&text, "%s%s = %s", i ? ", " : "", finding->question->parameters.items[i].name,
                value_words(arena, finding->answer.values.items[i]));
  return text_string(&text);
}

static const char *moment(struct arena *arena, size_t events) {
  if (events == 0) return "At the start";
  return arena_format(arena, "After %zu event%s", events, plural(events));
}

static const char *run_ending(const struct counterexample *example) {
  if (steps_visible_count(example->cycle) > 0) return "can go round a cycle for ever";
  if (example->cycle.count > 0) return "can take internal steps for ever";
  size_t count = example->steps.count;
  return count && example->steps.items[count - 1].event == EVENT_TICK ? "has terminated"
                                                                      : "deadlocks";
}

static const char *difference(struct arena *arena, const struct finding *finding) {
  const struct counterexample *example = finding->answer.result.counterexample;
  const char *one = finding->process_name, *other = finding->specification_name;
  size_t events = steps_visible_count(example->steps);
  if (example->kind == VIOLATION_TRACE)
    return arena_format(arena, "%s %s can perform %s, and %s cannot.", moment(arena, events - 1),
                        one, event_words(arena, example->event), other);
  return arena_format(arena, "%s %s can %s, and %s cannot.", moment(arena, events), one,
                      example->kind == VIOLATION_REFUSAL ? "refuse the events below" : "diverge",
                      other);
}

const char *finding_summary(struct arena *arena, const struct finding *finding) {
  const struct counterexample *example = finding->answer.result.counterexample;
  if (finding->summary) return finding->summary;
  if (finding->process_name) return difference(arena, finding);
  size_t events = steps_visible_count(example->steps);
  const char *when = moment(arena, events);
  const char *event = example->event ? event_words(arena, example->event) : "";
  switch (example->kind) {
  case VIOLATION_DEADLOCK: return arena_format(arena, "%s it deadlocks.", when);
  case VIOLATION_DIVERGENCE:
    return arena_format(arena, "%s it diverges: it can take internal steps for ever.", when);
  case VIOLATION_TRACE:
    return arena_format(arena, "%s it can perform %s, which is not allowed.",
                        moment(arena, events - (events > 0)), event);
  case VIOLATION_REFUSAL:
    if (finding->question->claim.kind == CLAIM_HAS_TRACE)
      return arena_format(arena, "%s it can refuse %s.", when,
                          event_words(arena, example->refused.items[0]));
    return arena_format(arena, "%s it can refuse more than is allowed.", when);
  case VIOLATION_NONDETERMINISM:
    return arena_format(arena, "%s it can both perform and refuse %s.", when, event);
  case VIOLATION_MISSING: return arena_format(arena, "%s it cannot perform %s.", when, event);
  case VIOLATION_INVARIANT: return arena_format(arena, "%s the invariant is false.", when);
  case VIOLATION_RUN:
    return arena_format(arena, "%s it %s. The formula is false of that%s run.", when,
                        run_ending(example), finding->question->claim.is_fair ? " fair" : "");
  case VIOLATION_STUCK:
    return arena_format(arena, "%s %s%s can never move again.", when,
                        prose_shorten(arena, example->starved.items->component, SIZE_MAX),
                        example->starved.count > 1 ? " and others" : "");
  default: return arena_format(arena, "%s the claim is broken, whatever follows.", when);
  }
}
