/* The graph as JSON, a state or a transition to a line, so that a large one is never held twice. */
#include "base/budget.h"
#include "data/error.h"
#include "emit/emit.h"
#include "emit/marks.h"
#include "emit/prose.h"
#include "emit/wording.h"

#include <jansson.h>
#include <stdlib.h>

enum { MOST_COMPONENTS = 64, MOST_SOURCES = 32 };

static const char *const state_kinds[] = {[STATE_ORDINARY] = "ordinary",
                                          [STATE_DONE] = "terminated",
                                          [STATE_ERROR] = "error",
                                          [STATE_FRONTIER] = "frontier"};
static const char *const livelock_names[] = {
    [LIVELOCK_POSSIBLE] = "possible", [LIVELOCK_CERTAIN] = "certain"};

struct writer {
  struct text *out;
  struct wording *wording;
  struct arena *scratch;
  const char *separator;
};

static void release(void *value) { json_decref(value); }

static json_t *owned(struct arena *arena, json_t *value) {
  arena_defer(arena, release, value);
  return value;
}

static json_t *add(json_t *object, const char *key, json_t *value) {
  if (json_object_set_new(object, key, value) != 0)
    fail(FAILURE_EXHAUSTED, (struct span){0}, "out of memory while writing JSON");
  return value;
}

static void add_strings(json_t *object, const char *key, size_t count, const char *const *items) {
  json_t *array = add(object, key, json_array());
  for (size_t i = 0; i < count; i++) json_array_append_new(array, json_string(items[i]));
}

static void write_value(struct writer *writer, const json_t *value, size_t flags) {
  char *text = json_dumps(value, flags);
  if (!text) fail(FAILURE_EXHAUSTED, (struct span){0}, "out of memory while writing JSON");
  arena_defer(writer->scratch, free, text);
  text_add(writer->out, text);
}

static void open_list(struct writer *writer, const char *key) {
  text_format(writer->out, ",\n \"%s\": [", key);
  writer->separator = "\n  ";
}

static void write_item(struct writer *writer, const json_t *item) {
  text_add(writer->out, writer->separator);
  writer->separator = ",\n  ";
  write_value(writer, item, 0);
}

static void add_choices(json_t *object, const struct scene *scene, const struct label *label) {
  json_t *choices = add(object, "choose", json_object());
  for (size_t i = 0; i < label->choice_count; i++)
    add(choices, scene->chosen[i], json_string(scene_text(scene, label->choices[i].domain)));
}

static void add_effect(json_t *object, const struct scene *scene,
                       const struct transition *transition) {
  add(object, "guard", json_string(scene_text(scene, transition->label.guard)));
  json_t *values = add(object, "assignments", json_object());
  assignment_vec assignments = scene_assignments(scene, transition);
  VEC_EACH (each, &assignments) add(values, each->variable, json_string(each->value));
}

static void add_origin(json_t *object, struct arena *arena, const struct transition *transition) {
  add(object, "location",
      json_string(transition->location ? location_text(arena, transition->location) : ""));
  json_t *components = add(object, "components", json_array());
  term_vec names = transition_components(arena, transition);
  VEC_EACH (name, &names) json_array_append_new(components, json_string(term_pointer(*name)));
  json_t *sources = add(object, "sources", json_array());
  span_vec spans = transition_sources(arena, transition, MOST_SOURCES);
  VEC_EACH (span, &spans)
    json_array_append_new(sources, json_pack("{sssI}", "file",
                                             prose_shorten(arena, span->source->path, SIZE_MAX),
                                             "line", (json_int_t)span_line(*span)));
}

static void write_transitions(struct writer *writer, uint32_t state,
                              const transition_vec *transitions) {
  bool is_initial = state == BEFORE_START;
  struct scene source = scene_of_state(writer->wording, writer->scratch, state);
  VEC_EACH (transition, transitions) {
    const struct label *label = &transition->label;
    struct scene scene = scene_of_label(&source, label);
    json_t *object = owned(scene.arena, json_object());
    if (!is_initial) add(object, "from", json_integer(state));
    add(object, "to", json_integer(transition->to));
    if (!is_initial || label->choice_count > 0) add_choices(object, &scene, label);
    if (!is_initial)
      add(object, "event", json_string(scene_event_text(&scene, label, false, NULL)));
    add_effect(object, &scene, transition);
    if (!is_initial) add_origin(object, scene.arena, transition);
    write_item(writer, object);
  }
  arena_clear(writer->scratch);
}

static void write_state(struct writer *writer, uint32_t index, enum livelock livelock) {
  const struct graph *graph = writer->wording->graph;
  const struct state *state = &graph->states.items[index];
  struct scene scene = scene_of_state(writer->wording, writer->scratch, index);
  json_t *object = owned(scene.arena, json_object());
  add(object, "id", json_integer(index));
  add_strings(object, "variables", state->variable_count, scene.variables);
  add(object, "stuck", json_string(scene_text(&scene, graph_stuck_condition(graph, index))));
  add(object, "kind", json_string(state_kinds[state->kind]));
  if (state->kind == STATE_ERROR)
    add(object, "error",
        json_string(prose_shorten(scene.arena, error_message(state->error), SIZE_MAX)));
  if (livelock != LIVELOCK_NONE) add(object, "livelock", json_string(livelock_names[livelock]));
  string_vec lines = wording_standings(writer->wording, scene.arena, index, MOST_COMPONENTS);
  add_strings(object, "standing", lines.count, lines.items);
  write_item(writer, object);
  arena_clear(writer->scratch);
}

static void write_subject(struct writer *writer, const struct subject *subject) {
  struct scene scene = scene_of_state(writer->wording, writer->scratch, BEFORE_START);
  json_t *object = owned(scene.arena, json_object());
  add(object, "process", json_string(subject->text));
  json_t *parameters = add(object, "parameters", json_array());
  VEC_EACH (parameter, &subject->parameters)
    json_array_append_new(parameters, json_string((*parameter)->name));
  add(object, "where", json_string(scene_text(&scene, subject->assumption)));
  write_value(writer, object, JSON_EMBED);
}

void emit_json(struct arena *arena, struct text *out, const struct subject *subject,
               const struct graph *graph) {
  struct writer writer = {.out = out,
                          .wording = wording_for_display(arena, subject, graph),
                          .scratch = arena_new(arena)};
  const enum livelock *livelocks = graph_livelocks(arena, graph);
  text_add(out, "{");
  write_subject(&writer, subject);
  open_list(&writer, "initial");
  write_transitions(&writer, BEFORE_START, &graph->initial);
  text_add(out, "]");
  open_list(&writer, "states");
  for (uint32_t state = 0; state < graph->states.count; state++) {
    budget_poll();
    write_state(&writer, state, livelocks[state]);
  }
  text_add(out, "]");
  open_list(&writer, "transitions");
  for (uint32_t state = 0; state < graph->states.count; state++) {
    budget_poll();
    write_transitions(&writer, state, &graph->states.items[state].transitions);
  }
  text_add(out, "]}\n");
}
