/* The graph as JSON, a state or a transition to a line, so that a large one is never held twice. */
#include "base/budget.h"
#include "data/error.h"
#include "emit/emit.h"
#include "emit/json_value.h"
#include "emit/marks.h"
#include "emit/prose.h"
#include "emit/wording.h"

enum { MOST_COMPONENTS = 64 };

static const char *const state_kinds[] = {[STATE_ORDINARY] = "ordinary",
                                          [STATE_DONE] = "terminated",
                                          [STATE_ERROR] = "error",
                                          [STATE_FRONTIER] = "frontier"};
static const char *const livelock_names[] = {[LIVELOCK_POSSIBLE] = "possible",
                                             [LIVELOCK_CERTAIN] = "certain"};

struct writer {
  struct text *out;
  struct wording *wording;
  struct arena *scratch;
  const char *separator;
};

static void add_strings(json_t *object, const char *key, size_t count, const char *const *items) {
  json_t *array = json_put(object, key, json_array());
  for (size_t i = 0; i < count; i++) json_append(array, json_string(items[i]));
}

static void open_list(struct writer *writer, const char *key) {
  text_format(writer->out, ",\n \"%s\": [", key);
  writer->separator = "\n  ";
}

static void write_item(struct writer *writer, const json_t *item) {
  text_add(writer->out, writer->separator);
  writer->separator = ",\n  ";
  json_write(writer->scratch, writer->out, item, 0);
}

static void add_choices(json_t *object, const struct scene *scene, const struct label *label) {
  json_t *choices = json_put(object, "choose", json_object());
  for (size_t i = 0; i < label->choice_count; i++)
    json_put(choices, scene->chosen[i], json_string(scene_text(scene, label->choices[i].domain)));
}

static void add_effect(json_t *object, const struct scene *scene,
                       const struct transition *transition) {
  json_put(object, "guard", json_string(scene_text(scene, transition->label.guard)));
  json_t *values = json_put(object, "assignments", json_object());
  assignment_vec assignments = scene_assignments(scene, transition);
  VEC_EACH (each, &assignments) json_put(values, each->variable, json_string(each->value));
}

static void add_origin(json_t *object, struct arena *arena, const struct transition *transition) {
  json_put(object, "location",
           json_string(transition->location ? location_text(arena, transition->location) : ""));
  json_t *components = json_put(object, "components", json_array());
  term_vec names = transition_components(arena, transition);
  VEC_EACH (name, &names) json_append(components, json_string(term_pointer(*name)));
  json_t *sources = json_put(object, "sources", json_array());
  span_vec spans = transition_sources(arena, transition, MOST_SOURCES);
  VEC_EACH (span, &spans)
    json_append(sources,
                json_pack("{sssI}", "file", prose_shorten(arena, span->source->path, SIZE_MAX),
                          "line", (json_int_t)span_line(*span)));
}

static void write_transitions(struct writer *writer, uint32_t state,
                              const transition_vec *transitions) {
  bool is_initial = state == BEFORE_START;
  struct scene source = scene_of_state(writer->wording, writer->scratch, state);
  VEC_EACH (transition, transitions) {
    const struct label *label = &transition->label;
    struct scene scene = scene_of_label(&source, label);
    json_t *object = json_owned(scene.arena, json_object());
    if (!is_initial) json_put(object, "from", json_integer(state));
    json_put(object, "to", json_integer(transition->to));
    if (!is_initial || label->choice_count > 0) add_choices(object, &scene, label);
    if (!is_initial)
      json_put(object, "event", json_string(scene_event_text(&scene, label, false, nullptr)));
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
  json_t *object = json_owned(scene.arena, json_object());
  json_put(object, "id", json_integer(index));
  add_strings(object, "variables", state->variable_count, scene.variables);
  json_put(object, "stuck", json_string(scene_text(&scene, graph_stuck_condition(graph, index))));
  json_put(object, "kind", json_string(state_kinds[state->kind]));
  if (state->kind == STATE_ERROR)
    json_put(object, "error",
             json_string(prose_shorten(scene.arena, error_message(state->error), SIZE_MAX)));
  if (livelock != LIVELOCK_NONE)
    json_put(object, "livelock", json_string(livelock_names[livelock]));
  string_vec lines = wording_standings(writer->wording, scene.arena, index, MOST_COMPONENTS);
  add_strings(object, "standing", lines.count, lines.items);
  write_item(writer, object);
  arena_clear(writer->scratch);
}

static void write_subject(struct writer *writer, const struct subject *subject) {
  struct scene scene = scene_of_state(writer->wording, writer->scratch, BEFORE_START);
  json_t *object = json_owned(scene.arena, json_object());
  json_put(object, "process", json_string(subject->text));
  json_t *parameters = json_put(object, "parameters", json_array());
  VEC_EACH (parameter, &subject->parameters)
    json_append(parameters, json_string((*parameter)->name));
  json_put(object, "where", json_string(scene_text(&scene, subject->assumption)));
  if (subject->keeps_only_traces) json_put(object, "keeps", json_string("traces"));
  json_write(writer->scratch, writer->out, object, JSON_EMBED);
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
