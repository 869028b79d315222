/* A finding as JSON, with nothing left out. */
#include "emit/finding.h"
#include "emit/json_value.h"
#include "emit/prose.h"

enum { SECONDS_DIGITS = 6 };

struct writer {
  struct arena *arena;
  const struct source *home;
};

static void fill_with_events(const struct writer *writer, json_t *array, term_vec events) {
  VEC_EACH (event, &events) json_append(array, json_string(event_words(writer->arena, *event)));
}

static void put_events(const struct writer *writer, json_t *object, const char *key,
                       term_vec events) {
  fill_with_events(writer, json_put(object, key, json_array()), events);
}

static void put_event(const struct writer *writer, json_t *object, const char *key, term event) {
  if (event) json_put(object, key, json_string(event_words(writer->arena, event)));
}

static void put_trace(const struct writer *writer, json_t *object, const char *key,
                      run_step_vec steps, bool with_hidden) {
  term_vec events = {};
  VEC_EACH (step, &steps)
    if (step->event != EVENT_TAU || with_hidden)
      VEC_PUSH(writer->arena, &events, step->hidden ? step->hidden : step->event);
  put_events(writer, object, key, events);
}

static void put_steps(const struct writer *writer, json_t *object, const char *key,
                      run_step_vec steps) {
  json_t *array = json_put(object, key, json_array());
  VEC_EACH (step, &steps) {
    json_t *item = json_append(array, json_object());
    put_event(writer, item, "event", step->event);
    put_event(writer, item, "hidden", step->hidden);
    json_t *components = json_put(item, "components", json_array());
    for (size_t i = 0; i < step->participant_count; i++) {
      const struct participant *participant = &step->participants[i];
      json_t *component = json_append(components, json_object());
      json_put(component, "name", json_text(participant->component));
      put_event(writer, component, "event", participant->event);
      json_put_place(component, writer->home, origin_span(participant->origin));
    }
  }
}

void json_put_run(struct arena *arena, const struct source *home, json_t *object, const char *key,
                  run_step_vec steps) {
  struct writer writer = {arena, home};
  put_trace(&writer, object, key, steps, false);
  put_steps(&writer, object, arena_format(arena, "%s_steps", key), steps);
}

static void put_state(const struct writer *writer, json_t *object, term state) {
  struct span place = process_span(state);
  json_put(object, "state", json_string(state_words(writer->arena, state)));
  json_put_place(object, writer->home, place);
  if (place.source) json_put(object, "source", json_string(state_source(writer->arena, state)));
}

static void put_positions(const struct writer *writer, json_t *object, position_vec positions) {
  json_t *array = json_put(object, "components", json_array());
  VEC_EACH (position, &positions) {
    json_t *item = json_append(array, json_object());
    json_put(item, "name", json_text(position->component));
    put_state(writer, item, position->state);
    put_events(writer, item, "offers", position->offers);
  }
}

static void put_specification(const struct writer *writer, json_t *object,
                              const struct counterexample *example) {
  json_t *specification = json_put(object, "specification", json_object());
  put_events(writer, specification, "allows", example->allowed);
  json_t *acceptances = json_put(specification, "acceptances", json_array());
  VEC_EACH (acceptance, &example->acceptances)
    fill_with_events(writer, json_append(acceptances, json_array()), *acceptance);
  json_t *states = json_put(specification, "states", json_array());
  VEC_EACH (state, &example->specification_states)
    put_state(writer, json_append(states, json_object()), *state);
}

static void put_values(const struct writer *writer, json_t *object, const char *key,
                       const struct finding *finding) {
  json_t *parameters = json_put(object, key, json_object());
  for (size_t i = 0; i < finding->answer.values.count; i++)
    json_put(parameters, finding->question->parameters.items[i].name,
             json_string(value_words(writer->arena, finding->answer.values.items[i])));
}

static void put_starved(const struct writer *writer, json_t *object,
                        const struct counterexample *example) {
#define AS_NAME(id, name) name,
  static const char *const plights[] = {PLIGHTS(AS_NAME)};
#undef AS_NAME
  json_t *array = json_put(object, "starved", json_array());
  VEC_EACH (starved, &example->starved) {
    json_t *item = json_append(array, json_object());
    json_put(item, "name", json_text(starved->component));
    json_put(item, "plight", json_string(plights[starved->plight]));
    put_events(writer, item, "events", starved->events);
    put_steps(writer, item, "disturbed_by", starved->disturbances);
  }
}

static void put_counterexample(const struct writer *writer, json_t *parent,
                               const struct finding *finding) {
  const struct counterexample *example = finding->answer.result.counterexample;
  json_t *object =
      json_put(parent, finding->is_negated ? "witness" : "counterexample", json_object());
  json_put(object, "kind", json_string(violation_name(example->kind)));
  put_values(writer, object, "parameters", finding);
  put_trace(writer, object, "trace", example->steps, false);
  put_trace(writer, object, "cycle", example->cycle, steps_visible_count(example->cycle) == 0);
  json_put(object, "summary", json_string(finding_summary(writer->arena, finding)));
  put_event(writer, object, "event", example->event);
  put_events(writer, object, "offers", example->offers);
  if (example->kind == VIOLATION_REFUSAL) put_events(writer, object, "refused", example->refused);
  if (finding->question->claim.kind == CLAIM_REFINES) put_specification(writer, object, example);
  if (example->kind == VIOLATION_RUN || example->kind == VIOLATION_STUCK)
    put_starved(writer, object, example);
  put_positions(writer, object, example->positions);
  put_steps(writer, object, "steps", example->steps);
  if (example->cycle.count > 0) put_steps(writer, object, "cycle_steps", example->cycle);
  if (example->performing_steps.count > 0)
    put_steps(writer, object, "performing_steps", example->performing_steps);
}

static json_t *located_message(const struct writer *writer, const struct failure_line *line) {
  const char *place = place_words(writer->arena, nullptr, line->span);
  return json_text(arena_format(writer->arena, "%s%s%s", place, *place ? ": " : "", line->message));
}

static void put_reason(const struct writer *writer, json_t *object, const struct failure *reason) {
  json_put(object, "reason", located_message(writer, &reason->cause));
  if (reason->note_count == 0) return;
  json_t *notes = json_put(object, "notes", json_array());
  for (size_t i = 0; i < reason->note_count; i++)
    json_append(notes, located_message(writer, &reason->notes[i]));
}

static void put_effort(json_t *object, const struct finding *finding) {
  const struct search_counts *counts = &finding->answer.result.counts;
  json_put(object, "engine", json_string(engine_names[finding->answer.engine]));
  json_put(object, "states", json_integer((json_int_t)counts->states));
  json_put(object, "transitions", json_integer((json_int_t)counts->transitions));
  json_put(object, "seconds", json_real(finding->seconds));
  if (finding->verdict == VERDICT_UNKNOWN) json_put(object, "depth", json_integer(counts->depth));
}

void report_finding_json(struct arena *arena, struct text *out, const struct finding *finding) {
  struct writer writer = {arena, finding->home};
  const struct answer *answer = &finding->answer;
  const struct sizes *sizes = &finding->sizes;
  json_t *object = json_owned(arena, json_object());
  json_put_place(object, writer.home, finding->place);
  json_put(object, "assertion", json_text(finding->text));
  json_put(object, "verdict", json_string(verdict_name(finding->verdict)));
  put_effort(object, finding);
  if (finding->question && finding->question->parameters.count > 0) {
    json_t *names = json_put(object, "parameters", json_array());
    VEC_EACH (parameter, &finding->question->parameters)
      json_append(names, json_string(parameter->name));
  }
  if (sizes->name)
    json_put(object, "sizes",
             json_pack("{sssIsI}", "name", sizes->name, "first", (json_int_t)sizes->first, "last",
                       (json_int_t)sizes->last));
  if (answer->result.reason) put_reason(&writer, object, answer->result.reason);
  if (answer->proof) json_put(object, "proof", json_text(answer->proof));
  if (answer->result.counterexample)
    put_counterexample(&writer, object, finding);
  else if (answer->values.count > 0)
    put_values(&writer, object, "values", finding);
  json_write(arena, out, object, JSON_REAL_PRECISION(SECONDS_DIGITS));
}

void report_printout_json(struct arena *arena, struct text *out, const struct printout *printout) {
  struct writer writer = {arena, printout->home};
  json_t *object = json_owned(arena, json_object());
  json_put_place(object, writer.home, printout->place);
  json_put(object, "expression", json_text(printout->text));
  if (printout->value)
    json_put(object, "value", json_text(printout->value));
  else
    put_reason(&writer, object, printout->reason);
  json_write(arena, out, object, 0);
}
