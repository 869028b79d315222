/* A finding as text for people. */
#include "base/budget.h"
#include "base/map.h"
#include "emit/finding.h"
#include "emit/prose.h"

#include <glib.h>
#include <inttypes.h>
#include <string.h>

enum {
  MOST_STEPS = 50,
  STEPS_AT_EACH_END = 15,
  LAST_INTERNAL_STEPS = 10,
  MOST_POSITIONS = 16,
  MOST_ALIKE = 3,
  MOST_ITEMS = 12,
  MOST_BRIEF_ITEMS = 5,
};

#define MARGIN REPORT_MARGIN

struct writer {
  struct arena *arena;
  struct text *out;
  const struct source *home;
  struct report_style style;
  bool is_sequential; /* there is one component, so the steps need not name it */
};

static void write_table(struct writer *writer, const char *heading, table_rows rows) {
  table_write(writer->out, heading, rows, writer->style.colour);
}

static size_t shown_of(const struct writer *writer, size_t count, size_t most) {
  return writer->style.in_full || count <= most + 1 ? count : most;
}

static const char *brief(const struct writer *writer, const char *text) {
  return writer->style.in_full ? prose_shorten(writer->arena, text, SIZE_MAX)
                               : brief_words(writer->arena, text);
}

static const char *listing(const struct writer *writer, string_vec words, size_t total) {
  struct text text = {.arena = writer->arena};
  struct series series = {.out = &text, .most = words.count};
  VEC_EACH (word, &words) series_add(&series, *word);
  series.count = total;
  series_end(&series);
  return total ? text_string(&text) : "nothing";
}

static const char *list_terms(const struct writer *writer, term_vec terms, size_t most,
                              const char *(*spell)(struct arena *, term)) {
  string_vec words = {};
  for (size_t i = 0; i < shown_of(writer, terms.count, most); i++)
    VEC_PUSH(writer->arena, &words, spell(writer->arena, terms.items[i]));
  return listing(writer, words, terms.count);
}

static void write_events(struct writer *writer, const char *heading, term_vec events) {
  text_format(writer->out, MARGIN "%s: %s\n", heading,
              list_terms(writer, events, MOST_ITEMS, event_words));
}

static const char *list_participants(const struct writer *writer, const struct run_step *step) {
  const char *shown = event_words(writer->arena, step->hidden ? step->hidden : step->event);
  string_vec words = {};
  for (size_t i = 0; i < shown_of(writer, step->participant_count, MOST_BRIEF_ITEMS); i++) {
    const struct participant *participant = &step->participants[i];
    const char *name = brief(writer, participant->component);
    term own = participant->event;
    const char *words_of_own =
        own && event_is_visible(own) ? event_words(writer->arena, own) : shown;
    if (strcmp(words_of_own, shown) != 0)
      name = arena_format(writer->arena, "%s as %s", name, words_of_own);
    else if (writer->is_sequential)
      continue;
    VEC_PUSH(writer->arena, &words, name);
  }
  return words.count ? listing(writer, words, step->participant_count) : "";
}

/* A step with its number, or several internal ones in a row. */
struct stretch {
  size_t first, count, number;
};
typedef VEC(struct stretch) stretch_vec;

/* In a long run the visible events matter most, and the internal steps just before its end. */
static stretch_vec fold_steps(const struct writer *writer, run_step_vec steps, size_t number) {
  bool folds = shown_of(writer, steps.count, MOST_STEPS) < steps.count;
  stretch_vec stretches = {};
  for (size_t i = 0; i < steps.count; i++) {
    bool is_internal = steps.items[i].event == EVENT_TAU;
    number += !is_internal;
    if (folds && is_internal && i > 0 && steps.items[i - 1].event == EVENT_TAU &&
        i + LAST_INTERNAL_STEPS < steps.count)
      stretches.items[stretches.count - 1].count++;
    else
      VEC_PUSH(writer->arena, &stretches, (struct stretch){i, 1, number});
  }
  return stretches;
}

static struct table_row step_row(const struct writer *writer, run_step_vec steps,
                                 struct stretch stretch, int digits) {
  struct arena *arena = writer->arena;
  const struct run_step *step = &steps.items[stretch.first];
  if (stretch.count > 1)
    return (struct table_row){{"", arena_format(arena, "(%zu steps)", stretch.count)}, true};
  bool is_internal = step->event == EVENT_TAU;
  return (struct table_row){{is_internal ? "" : arena_format(arena, "%*zu", digits, stretch.number),
                             step_words(arena, step), list_participants(writer, step)},
                            is_internal};
}

/* Visible events are numbered, going on from `number`. */
static void write_steps(struct writer *writer, const char *heading, run_step_vec steps,
                        size_t number) {
  struct arena *arena = writer->arena;
  size_t visible = steps_visible_count(steps);
  int digits = (int)strlen(arena_format(arena, "%zu", number + visible));
  stretch_vec stretches = fold_steps(writer, steps, number);
  bool is_cut =
      shown_of(writer, stretches.count, MOST_STEPS + LAST_INTERNAL_STEPS) < stretches.count;
  table_rows rows = {};
  for (size_t i = 0; i < stretches.count; i++) {
    if (is_cut && i == STEPS_AT_EACH_END) {
      size_t resumed = stretches.count - STEPS_AT_EACH_END;
      size_t count = stretches.items[resumed].first - stretches.items[i].first;
      VEC_PUSH(arena, &rows,
               (struct table_row){{arena_format(arena, "... %zu more steps", count)}, true});
      i = resumed;
    }
    VEC_PUSH(arena, &rows, step_row(writer, steps, stretches.items[i], digits));
  }
  write_table(writer,
              arena_format(arena, "%s%s%s", heading,
                           visible < steps.count ? ", with internal steps in brackets" : "",
                           rows.count < steps.count ? " (--explain shows every step)" : ""),
              rows);
}

void report_steps(struct arena *arena, struct text *out, const char *heading, run_step_vec steps,
                  size_t number, struct report_style style) {
  write_steps(&(struct writer){.arena = arena, .out = out, .style = style}, heading, steps, number);
}

static struct table_row position_row(const struct writer *writer, const struct position *position) {
  struct arena *arena = writer->arena;
  struct table_row row = {{brief(writer, position->component), "terminated"}, true};
  if (process_is(position->state, PROCESS_DONE)) return row;
  row.is_faint = false;
  row.cells[1] = arena_format(arena, "at %s", brief(writer, state_words(arena, position->state)));
  row.cells[2] = place_words(arena, writer->home, process_span(position->state));
  row.cells[3] = arena_format(arena, "offers %s",
                              list_terms(writer, position->offers, MOST_BRIEF_ITEMS, event_words));
  return row;
}

/* Components that stand at one place of the script. */
struct crowd {
  struct span place;
  VEC(const struct position *) members;
};
typedef VEC(struct crowd) crowd_vec;

static crowd_vec gather_crowds(struct arena *arena, position_vec positions) {
  struct numbering places = {.arena = arena};
  crowd_vec crowds = {};
  VEC_EACH (position, &positions) {
    struct span place = process_span(position->state);
    uint32_t number = numbering_add(&places, &place, sizeof place);
    if (number == crowds.count) VEC_PUSH(arena, &crowds, (struct crowd){.place = place});
    VEC_PUSH(arena, &crowds.items[number].members, position);
  }
  return crowds;
}

static void add_remark(const struct writer *writer, table_rows *rows, size_t count,
                       const char *which) {
  if (count == 0) return;
  const char *remark = arena_format(writer->arena, "... and %zu more%s", count, which);
  VEC_PUSH(writer->arena, rows, (struct table_row){{remark}, true});
}

/* A few from each place, so that one which stands apart from a thousand others is shown. */
static table_rows sample_positions(const struct writer *writer, position_vec positions) {
  crowd_vec crowds = gather_crowds(writer->arena, positions);
  table_rows rows = {};
  size_t left = positions.count;
  for (size_t i = 0; i < shown_of(writer, crowds.count, MOST_POSITIONS); i++) {
    const struct crowd *crowd = &crowds.items[i];
    size_t shown = shown_of(writer, crowd->members.count, MOST_ALIKE);
    for (size_t k = 0; k < shown; k++)
      VEC_PUSH(writer->arena, &rows, position_row(writer, crowd->members.items[k]));
    const char *place = place_words(writer->arena, writer->home, crowd->place);
    add_remark(writer, &rows, crowd->members.count - shown,
               *place ? arena_format(writer->arena, " at %s", place) : "");
    left -= crowd->members.count;
  }
  add_remark(writer, &rows, left, " elsewhere; --explain shows all");
  return rows;
}

static void write_positions(struct writer *writer, const char *heading, position_vec positions) {
  table_rows rows = {};
  if (shown_of(writer, positions.count, MOST_POSITIONS) < positions.count)
    rows = sample_positions(writer, positions);
  else
    VEC_EACH (position, &positions) VEC_PUSH(writer->arena, &rows, position_row(writer, position));
  write_table(writer, heading, rows);
}

static void write_acceptances(struct writer *writer, const struct counterexample *example,
                              const char *name) {
  size_t count = example->acceptances.count;
  const char *heading = arena_format(writer->arena, "%s always offers all of", name);
  for (size_t i = 0; i < shown_of(writer, count, MOST_BRIEF_ITEMS); i++)
    write_events(writer, i ? "  or else all of" : heading, example->acceptances.items[i]);
  if (shown_of(writer, count, MOST_BRIEF_ITEMS) < count)
    text_format(writer->out, MARGIN "  or one of %zu more sets\n", count - MOST_BRIEF_ITEMS);
}

static void write_specification(struct writer *writer, const struct finding *finding) {
  const struct counterexample *example = finding->answer.result.counterexample;
  struct arena *arena = writer->arena;
  const char *name = finding->process_name ? finding->specification_name : "The specification";
  if (example->kind == VIOLATION_REFUSAL) {
    write_events(writer, "It refuses", example->refused);
    write_acceptances(writer, example, name);
  }
  if (example->kind == VIOLATION_TRACE)
    write_events(writer, arena_format(arena, "%s allows", name), example->allowed);
  table_rows rows = {};
  VEC_EACH (state, &example->specification_states) {
    bool is_one = process_running_operands(*state) == 0;
    VEC_PUSH(
        arena, &rows,
        (struct table_row){{brief(writer, state_words(arena, *state)),
                            is_one ? place_words(arena, writer->home, process_span(*state)) : "",
                            is_one ? state_source(arena, *state) : ""},
                           false});
  }
  write_table(writer, arena_format(arena, "%s %s at", name, rows.count == 1 ? "is" : "may be"),
              rows);
}

static bool only_one_moves(run_step_vec steps, const char *component) {
  VEC_EACH (step, &steps)
    for (size_t i = 0; i < step->participant_count; i++)
      if (strcmp(step->participants[i].component, component) != 0) return false;
  return true;
}

static bool is_sequential(const struct counterexample *example) {
  if (example->positions.count != 1) return false;
  const char *component = example->positions.items->component;
  return only_one_moves(example->steps, component) && only_one_moves(example->cycle, component) &&
         only_one_moves(example->performing_steps, component);
}

static void write_values(struct writer *writer, const struct finding *finding) {
  const char *values = finding_values(writer->arena, finding);
  if (*values) text_format(writer->out, MARGIN "Parameters: %s\n", values);
}

static const char *list_disturbances(const struct writer *writer, run_step_vec steps) {
  string_vec words = {};
  for (size_t i = 0; i < shown_of(writer, steps.count, MOST_BRIEF_ITEMS); i++)
    VEC_PUSH(writer->arena, &words, step_words(writer->arena, &steps.items[i]));
  return listing(writer, words, steps.count);
}

static const char *plight_words(const struct writer *writer, const struct starvation *starved) {
  struct arena *arena = writer->arena;
  const char *events = list_terms(writer, starved->events, MOST_BRIEF_ITEMS, event_words);
  switch (starved->plight) {
  case PLIGHT_BLOCKED:
    return starved->events.count ? arena_format(arena, "waits for %s", events) : "has stopped";
  case PLIGHT_IGNORED:
    return arena_format(arena, "could do %s all along, but never gets a turn", events);
  case PLIGHT_DISTURBED:
    return arena_format(arena, "could do %s, but is disturbed by %s", events,
                        list_disturbances(writer, starved->disturbances));
  default: return "keeps moving, but never comes to an event that the formula names";
  }
}

static void write_starved(struct writer *writer, const struct counterexample *example) {
  table_rows rows = {};
  for (size_t i = 0; i < shown_of(writer, example->starved.count, MOST_POSITIONS); i++) {
    const struct starvation *starved = &example->starved.items[i];
    VEC_PUSH(writer->arena, &rows,
             (struct table_row){{prose_shorten(writer->arena, starved->component, SIZE_MAX),
                                 plight_words(writer, starved)},
                                false});
  }
  add_remark(writer, &rows, example->starved.count - rows.count, "");
  write_table(writer, example->kind == VIOLATION_STUCK ? "Stuck" : "Starved", rows);
}

static void write_counterexample(struct writer *writer, const struct finding *finding) {
  const struct counterexample *example = finding->answer.result.counterexample;
  text_format(writer->out, MARGIN "%s%s\n", finding->is_negated ? "Witness: " : "",
              finding_summary(writer->arena, finding));
  write_values(writer, finding);
  writer->is_sequential = is_sequential(example);
  write_steps(writer, "Trace", example->steps, 0);
  write_steps(writer, "Then for ever", example->cycle, steps_visible_count(example->steps));
  write_starved(writer, example);
  if (example->kind == VIOLATION_REFUSAL || example->kind == VIOLATION_NONDETERMINISM ||
      example->kind == VIOLATION_MISSING)
    write_events(writer, "It offers", example->offers);
  if (finding->question->claim.kind == CLAIM_REFINES) write_specification(writer, finding);
  write_positions(
      writer, example->kind == VIOLATION_TRACE ? "Components, before the last event" : "Components",
      example->positions);
  write_steps(writer, "A run that performs it", example->performing_steps, 0);
}

static void write_lines(struct writer *writer, const char *heading, const char *lines) {
  for (const char *line = lines; *line; line += strspn(line, "\n")) {
    size_t length = strcspn(line, "\n");
    const char *copy = arena_format(writer->arena, "%.*s", (int)length, line);
    text_format(writer->out, MARGIN "%s%s\n", line == lines ? heading : "  ",
                prose_shorten(writer->arena, copy, SIZE_MAX));
    line += length;
  }
}

static void write_reason(struct writer *writer, const struct failure *reason) {
  for (size_t i = 0; i <= reason->note_count; i++) {
    const struct failure_line *line = i ? &reason->notes[i - 1] : &reason->cause;
    const char *place = place_words(writer->arena, writer->home, line->span);
    write_lines(writer, i ? "  " : "Reason: ",
                *place ? arena_format(writer->arena, "%s (%s)", line->message, place)
                       : line->message);
  }
}

static void write_evidence(struct arena *arena, struct text *out, const struct finding *finding,
                           struct report_style style) {
  struct writer writer = {.arena = arena, .out = out, .home = finding->home, .style = style};
  const struct check_result *result = &finding->answer.result;
  if (result->reason) write_reason(&writer, result->reason);
  if (finding->verdict == VERDICT_UNKNOWN && result->reason && result->counts.depth > 0 &&
      !result->counterexample)
    text_format(out, MARGIN "The search came to traces of %" PRIu32 " event%s.\n",
                result->counts.depth, plural(result->counts.depth));
  if (finding->is_negated && finding->verdict == VERDICT_FAIL)
    text_add(out, MARGIN "The claim after 'not' holds.\n");
  if (finding->answer.proof) write_lines(&writer, "Proof: ", finding->answer.proof);
  if (result->counterexample)
    write_counterexample(&writer, finding);
  else
    write_values(&writer, finding);
}

static void write_sizes(struct text *out, const struct finding *finding) {
  const struct sizes *sizes = &finding->sizes;
  bool all_pass = finding->verdict == VERDICT_PASS;
  int64_t last_pass = all_pass ? sizes->last : sizes->last - 1;
  text_add(out, MARGIN);
  if (last_pass >= sizes->first)
    text_format(out, "Holds for %s = %" PRId64, sizes->name, sizes->first);
  if (last_pass > sizes->first) text_format(out, "..%" PRId64, last_pass);
  if (last_pass >= sizes->first) text_add(out, all_pass ? "." : ". ");
  if (!all_pass)
    text_format(out, "%s %s = %" PRId64 ".",
                finding->verdict == VERDICT_FAIL ? "The smallest that fails is" : "No verdict for",
                sizes->name, sizes->last);
  text_add(out, "\n");
}

static void write_effort(struct arena *arena, struct text *out, const struct finding *finding,
                         bool colour) {
  const struct search_counts *counts = &finding->answer.result.counts;
  text_format(out, MARGIN "%s%s", colour ? REPORT_FAINT : "", engine_names[finding->answer.engine]);
  if (counts->states > 0)
    text_format(out, ": %" PRIu64 " state%s, %" PRIu64 " transition%s", counts->states,
                plural(counts->states), counts->transitions, plural(counts->transitions));
  if (finding->verdict == VERDICT_PASS) text_add(out, question_scope(arena, finding->question));
  text_format(out, "%s\n", colour ? REPORT_PLAIN : "");
}

void report_finding(struct arena *arena, struct text *out, const struct finding *finding,
                    struct report_style style) {
  static const char *const colours[] = {[VERDICT_PASS] = "\033[1;32m",
                                        [VERDICT_FAIL] = "\033[1;31m",
                                        [VERDICT_UNKNOWN] = "\033[1;33m",
                                        [VERDICT_ERROR] = "\033[1;35m"};
  const char *place = place_words(arena, finding->home, finding->place);
  text_format(out, "%s%-5s%s %s%s%s\n", style.colour ? colours[finding->verdict] : "",
              verdict_name(finding->verdict), style.colour ? REPORT_PLAIN : "", place,
              *place ? ": " : "", prose_shorten(arena, finding->text, SIZE_MAX));
  if (finding->was_asked) write_effort(arena, out, finding, style.colour);
  if (finding->sizes.name) write_sizes(out, finding);
  write_evidence(arena, out, finding, style);
  if (finding->answer.result.counterexample) text_add(out, "\n");
}

void report_printout(struct arena *arena, struct text *out, const struct printout *printout) {
  struct writer writer = {.arena = arena, .out = out, .home = printout->home};
  text_format(out, "print %s: %s\n", place_words(arena, printout->home, printout->place),
              prose_shorten(arena, printout->text, SIZE_MAX));
  if (printout->value)
    write_lines(&writer, "", printout->value);
  else
    write_reason(&writer, printout->reason);
}
