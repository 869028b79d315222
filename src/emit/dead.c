#include "emit/dead.h"

#include "emit/finding.h"
#include "emit/json_value.h"
#include "emit/prose.h"

#include <inttypes.h>

enum { MOST_EVENTS = 6, LONGEST_TEXT = 80, MOST_NAMED = 3 };

static const char *const kinds[] = {
    [DEAD_BRANCH] = "dead", [DEAD_EVENTS] = "unmatched", [DEAD_UNSURE] = "unsure"};

static const char *prefix_words(struct arena *arena, const struct dead_entry *entry) {
  return prose_shorten(arena, span_text(arena, entry->place), LONGEST_TEXT);
}

static void write_entry(struct arena *arena, struct text *out, const struct source *home,
                        const struct dead_entry *entry) {
  static const char *const remarks[] = {[DEAD_BRANCH] = " never fires",
                                        [DEAD_EVENTS] = "",
                                        [DEAD_UNSURE] = " has not been seen to fire"};
  text_format(out, "%-9s %s: %s%s", kinds[entry->kind], place_words(arena, home, entry->place),
              prefix_words(arena, entry), remarks[entry->kind]);
  struct series events = {out, ": the other side never offers ", .most = MOST_EVENTS};
  VEC_EACH (event, &entry->unmatched) series_add(&events, event_words(arena, *event));
  series_end(&events);
  text_add(out, "\n");
}

void dead_report_text(struct arena *arena, struct text *out, const struct dead_report *report) {
  VEC_EACH (entry, &report->entries) write_entry(arena, out, report->home, *entry);
  if (report->entries.count == 0) text_add(out, "Every branch fires. ");
  text_format(out, "Searched %" PRIu64 " state%s of ", report->states, plural(report->states));
  size_t count = report->processes.count;
  for (size_t i = 0; count <= MOST_NAMED && i < count; i++)
    text_format(out, "%s%s", i ? "; " : "",
                prose_shorten(arena, report->processes.items[i].text, LONGEST_TEXT));
  if (count > MOST_NAMED) text_format(out, "the %zu processes of the assertions", count);
  text_add(out, ".\n");
  VEC_EACH (process, &report->processes) {
    if (!process->gap) continue;
    const struct failure_line *cause = &process->gap->cause;
    const char *place = place_words(arena, report->home, cause->span);
    text_format(out, "The search of %s is incomplete: %s%s%s\n",
                prose_shorten(arena, process->text, LONGEST_TEXT), place, *place ? ": " : "",
                prose_shorten(arena, cause->message, SIZE_MAX));
  }
}

void dead_report_json(struct arena *arena, struct text *out, const struct dead_report *report) {
  json_t *object = json_owned(arena, json_object());
  json_t *processes = json_put(object, "processes", json_array());
  VEC_EACH (process, &report->processes) {
    json_t *item = json_append(processes, json_object());
    json_put(item, "process", json_text(process->text));
    json_put(item, "complete", json_boolean(!process->gap));
    if (process->gap) json_put(item, "reason", json_text(process->gap->cause.message));
  }
  json_put(object, "states", json_integer((json_int_t)report->states));
  json_t *entries = json_put(object, "branches", json_array());
  VEC_EACH (each, &report->entries) {
    const struct dead_entry *entry = *each;
    json_t *item = json_append(entries, json_object());
    json_put(item, "kind", json_string(kinds[entry->kind]));
    json_put_place(item, report->home, entry->place);
    json_put(item, "column", json_integer(span_column(entry->place)));
    json_put(item, "prefix", json_string(prefix_words(arena, entry)));
    json_t *events = json_put(item, "unmatched", json_array());
    VEC_EACH (event, &entry->unmatched)
      json_append(events, json_string(event_words(arena, *event)));
  }
  json_write(arena, out, object, JSON_INDENT(1));
  text_add(out, "\n");
}
