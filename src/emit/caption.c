#include "emit/caption.h"

#include "base/budget.h"
#include "emit/marks.h"
#include "emit/prose.h"

#include <string.h>

enum {
  LABEL_WIDTH = 36,
  LONGEST_PART = 300, /* of a label; a tooltip has more */
  LONGEST_TOOLTIP_LINE = 1000,
  MOST_COMPONENTS_AS_BITS = 4,
  MOST_COMPONENTS_NAMED = 3,
};

void label_add_wrapped(struct text *label, const char *text) {
  prose_wrap(label, prose_shorten(label->arena, text, LONGEST_PART), LABEL_WIDTH, "", "\n");
}

void tooltip_add_line(struct text *tooltip, const char *text) {
  text_format(tooltip, "%s%s", tooltip->length ? "\n" : "",
              prose_shorten(tooltip->arena, text, LONGEST_TOOLTIP_LINE));
}

static void list_components(struct arena *arena, const struct standing *standing, string_vec *out) {
  budget_descend((struct span){});
  if (standing && !standing->count) VEC_PUSH(arena, out, standing->component);
  for (size_t i = 0; standing && i < standing->count; i++)
    list_components(arena, standing->parts[i], out);
}

/* The name of the component that no transition shows, if there is just one. */
static const char *silent_component(const string_vec *components, term_vec shown) {
  if (shown.count + 1 != components->count) return "…";
  VEC_EACH (component, components) {
    bool is_shown = !*component;
    VEC_EACH (name, &shown) is_shown |= term_pointer(*name) == *component;
    if (!is_shown) return *component;
  }
  return "…";
}

/* Returns the number of its leaves. */
static size_t add_key(struct text *key, term location, const char *silent) {
  budget_descend((struct span){});
  if (term_kind(location) != TERM_TUPLE) {
    text_add(key, term_kind(location) == TERM_NAME ? term_pointer(location) : silent);
    return 1;
  }
  text_add(key, "(");
  size_t leaves = add_key(key, term_kid(location, 0), silent);
  text_add(key, " ");
  leaves += add_key(key, term_kid(location, 1), silent);
  text_add(key, ")");
  return leaves;
}

enum locations locations_for(struct arena *arena, const struct graph *graph, const char **key) {
  term all = LOCATION_IDLE;
  VEC_EACH (state, &graph->states) {
    VEC_EACH (move, &state->transitions)
      if (move->location) all = location_union(all, move->location);
  }
  if (term_kind(all) != TERM_TUPLE) return NO_LOCATIONS;
  term_vec shown = {};
  location_components(arena, all, &shown);
  string_vec components = {};
  list_components(arena, graph->states.items[0].standing, &components);
  enum locations by_name = shown.count > 1 ? LOCATIONS_AS_NAMES : NO_LOCATIONS;
  if (components.count > MOST_COMPONENTS_AS_BITS) return by_name;
  struct text text = {.arena = arena};
  size_t leaves = add_key(&text, all, silent_component(&components, shown));
  *key = text_string(&text);
  return leaves <= MOST_COMPONENTS_AS_BITS ? LOCATIONS_AS_BITS : by_name;
}

static const char *choices_text(const struct scene *scene, const struct label *label,
                                const bool *is_input) {
  struct text text = {.arena = scene->arena};
  for (size_t i = 0; i < label->choice_count; i++)
    if (!is_input[i])
      text_format(&text, "%s%s:%s", text.length ? ", " : "choose ", scene->chosen[i],
                  scene_text(scene, label->choices[i].domain));
  return text_string(&text);
}

static const char *assignments_text(const struct scene *scene, const struct transition *move) {
  struct text text = {.arena = scene->arena};
  assignment_vec assignments = scene_assignments(scene, move);
  VEC_EACH (each, &assignments) {
    if (text.length > LONGEST_TOOLTIP_LINE) break;
    text_format(&text, "%s%s := %s", text.length ? ", " : "/ ", each->variable, each->value);
  }
  return text_string(&text);
}

static const char *components_text(struct arena *arena, const struct transition *move,
                                   size_t most) {
  struct text text = {.arena = arena};
  term_vec names = transition_components(arena, move);
  struct series series = {&text, "@ ", .most = most};
  VEC_EACH (name, &names) series_add(&series, term_pointer(*name));
  series_end(&series);
  return text_string(&text);
}

static const char *location_part(struct arena *arena, const struct transition *move,
                                 enum locations locations) {
  if (locations == NO_LOCATIONS || !move->location) return "";
  if (locations == LOCATIONS_AS_NAMES) return components_text(arena, move, MOST_COMPONENTS_NAMED);
  return arena_format(arena, "@ %s", location_text(arena, move->location));
}

struct caption caption_of(const struct scene *scene, const struct transition *move,
                          enum locations locations) {
  const struct label *label = &move->label;
  bool *is_input = ARENA_ARRAY(scene->arena, bool, label->choice_count);
  struct caption caption = {"", "", "", assignments_text(scene, move), ""};
  if (scene->state != BEFORE_START) {
    caption.event = event_is_visible(label->event) ? scene_event_text(scene, label, true, is_input)
                    : label->event == EVENT_TICK   ? "✓"
                                                   : "τ";
    caption.location = location_part(scene->arena, move, locations);
  }
  caption.choices = choices_text(scene, label, is_input);
  if (label->guard != TERM_TRUE)
    caption.guard = arena_format(scene->arena, "[%s]", scene_text(scene, label->guard));
  return caption;
}

/* A part goes on the line before it if all of it fits there. */
const char *caption_label(struct arena *arena, const struct caption *caption, enum detail detail) {
  bool has_guards = detail != DETAIL_EVENTS;
  bool is_full = detail == DETAIL_FULL;
  const char *parts[] = {has_guards ? caption->choices : "", caption->event,
                         has_guards ? caption->guard : "", is_full ? caption->assignments : "",
                         is_full ? caption->location : ""};
  struct text lines = {.arena = arena};
  const char *line = "";
  for (size_t i = 0; i < COUNT_OF(parts); i++) {
    if (!*parts[i]) continue;
    if (*line && strlen(line) + strlen(parts[i]) < LABEL_WIDTH) {
      line = arena_format(arena, "%s %s", line, parts[i]);
    } else {
      label_add_wrapped(&lines, line);
      line = parts[i];
    }
  }
  label_add_wrapped(&lines, line);
  return text_string(&lines);
}

static const char *source_line(struct arena *arena, struct span span) {
  const char *line = span.source->text + span.source->line_starts[span_line(span) - 1];
  line += strspn(line, " \t");

  int length = (int)strnlen(line, LONGEST_PART);
  const char *start = arena_format(arena, "%.*s", length, line);
  return arena_format(arena, "%s:%u: %.*s", path_name(span.source->path), span_line(span),
                      (int)strcspn(start, "\r\n"), start);
}

void caption_explain(struct text *tooltip, const struct caption *caption,
                     const struct transition *move) {
  struct arena *arena = tooltip->arena;
  const char *parts[] = {caption->choices, caption->event, caption->guard, caption->assignments,
                         components_text(arena, move, MOST_TOOLTIP_LINES)};
  for (size_t i = 0; i < COUNT_OF(parts); i++)
    if (*parts[i]) tooltip_add_line(tooltip, parts[i]);
  span_vec spans = transition_sources(arena, move, MOST_TOOLTIP_LINES);
  VEC_EACH (span, &spans) tooltip_add_line(tooltip, source_line(arena, *span));
}
