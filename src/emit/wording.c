#include "emit/wording.h"

#include "base/budget.h"

static void survey_transitions(struct wording *wording, struct entry *user,
                               const transition_vec *transitions) {
  struct vocabulary *vocabulary = wording->vocabulary;
  VEC_EACH (transition, transitions) {
    const struct label *label = &transition->label;
    for (size_t i = 0; i < label->choice_count; i++)
      vocabulary_survey_term(vocabulary, user, label->choices[i].domain);
    vocabulary_survey_term(vocabulary, user, label->guard);
    vocabulary_survey_term(vocabulary, user, label->event);
    for (size_t i = 0; i < transition_width(wording->graph, transition); i++)
      vocabulary_survey_term(vocabulary, user, transition->values[i]);
    if (user) vocabulary_note_use(vocabulary, user, &wording->needs[transition->to]);
  }
}

struct wording *wording_new(struct arena *arena, const struct subject *subject,
                            const struct graph *graph, enum purpose purpose) {
  struct wording *wording = ARENA_NEW(arena, struct wording);
  size_t count = graph->states.count;
  *wording = (struct wording){
      .arena = arena,
      .graph = graph,
      .vocabulary = vocabulary_new(arena, subject, purpose),
      .needs = subject->parameters.count > 0 ? ARENA_ARRAY(arena, struct entry, count) : nullptr,
      .variables = ARENA_ARRAY(arena, const char *const *, count),
      .stems.arena = arena,
      .leaves.arena = arena};
  survey_transitions(wording, nullptr, &graph->initial);
  for (size_t i = 0; i < count; i++) {
    budget_poll();
    survey_transitions(wording, wording->needs ? &wording->needs[i] : nullptr,
                       &graph->states.items[i].transitions);
  }
  return wording;
}

const struct entry *wording_needs(const struct wording *wording, uint32_t state) {
  return wording->needs ? &wording->needs[state] : nullptr;
}

static const char *stem_of(struct wording *wording, const char *name) {
  if (!name) name = "x";
  const char *stem = map_get(&wording->stems, name);
  if (stem) return stem;
  stem = name_flatten(wording->arena, name);
  map_put(&wording->stems, name, stem);
  return stem;
}

static struct namer names_of_parameters(const struct wording *wording, struct arena *arena,
                                        uint32_t state) {
  const struct vocabulary *vocabulary = wording->vocabulary;
  struct namer names = namer_new(arena, &vocabulary->globals);
  if (!wording->needs) return names;
  const entry_vec *parameters =
      state == BEFORE_START ? &vocabulary->parameters : &wording->needs[state].parameters;
  VEC_EACH (parameter, parameters) namer_take(&names, (*parameter)->spelling);
  return names;
}

struct scene scene_of_state(struct wording *wording, struct arena *arena, uint32_t state) {
  return (struct scene){.wording = wording,
                        .arena = arena,
                        .state = state,
                        .variables = state == BEFORE_START ? nullptr : wording->variables[state]};
}

static struct namer *names_in_state(struct scene *scene) {
  if (scene->names) return scene->names;
  scene->names = ARENA_NEW(scene->arena, struct namer);
  *scene->names = names_of_parameters(scene->wording, scene->arena, scene->state);
  const struct state *states = scene->wording->graph->states.items;
  for (size_t i = 0; scene->variables && i < states[scene->state].variable_count; i++)
    namer_take(scene->names, scene->variables[i]);
  return scene->names;
}

struct scene scene_of_label(struct scene *state, const struct label *label) {
  struct scene scene = *state;
  if (label->choice_count == 0) return scene;
  struct namer names = namer_new(state->arena, names_in_state(state));
  const char **chosen = ARENA_ARRAY(state->arena, const char *, label->choice_count);
  for (size_t i = 0; i < label->choice_count; i++)
    chosen[i] = namer_claim(&names, stem_of(state->wording, label->choices[i].name));
  scene.chosen = chosen;
  return scene;
}

/* The spelling of `value`, if it is a variable that the user called `stem`. */
static const char *inherited_name(const struct scene *scene, const struct label *label, term value,
                                  const char *stem) {
  struct wording *wording = scene->wording;
  if (term_kind(value) == TERM_CHOSEN) {
    int64_t position = term_number(value);
    return stem_of(wording, label->choices[position].name) == stem ? scene->chosen[position]
                                                                   : nullptr;
  }
  if (term_kind(value) != TERM_VARIABLE) return nullptr;
  const char *name = wording->graph->states.items[scene->state].names[term_number(value)];
  return stem_of(wording, name) == stem ? scene->variables[term_number(value)] : nullptr;
}

static void name_target(struct scene *source, const struct transition *transition) {
  struct wording *wording = source->wording;
  const struct state *target = &wording->graph->states.items[transition->to];
  struct scene scene = scene_of_label(source, &transition->label);
  struct namer names = names_of_parameters(wording, scene.arena, transition->to);
  const char **variables = ARENA_ARRAY(wording->arena, const char *, target->variable_count);
  for (size_t i = 0; i < target->variable_count; i++) {
    const char *name = inherited_name(&scene, &transition->label, transition->values[i],
                                      stem_of(wording, target->names[i]));
    if (name && !namer_has(&names, name)) variables[i] = namer_claim(&names, name);
  }
  for (size_t i = 0; i < target->variable_count; i++)
    if (!variables[i]) variables[i] = namer_claim(&names, stem_of(wording, target->names[i]));
  wording->variables[transition->to] = variables;
}

static void name_targets(struct wording *wording, struct arena *scratch, uint32_t state,
                         const transition_vec *transitions) {
  struct scene scene = scene_of_state(wording, scratch, state);
  VEC_EACH (transition, transitions) {
    if (wording->variables[transition->to] || transition_width(wording->graph, transition) == 0)
      continue;
    name_target(&scene, transition);
  }
  arena_clear(scratch);
}

/* States are numbered breadth first, so each is named before its turn comes. */
void wording_name_variables(struct wording *wording) {
  const struct graph *graph = wording->graph;
  struct arena *scratch = arena_new(wording->arena);
  name_targets(wording, scratch, BEFORE_START, &graph->initial);
  for (uint32_t state = 0; state < graph->states.count; state++) {
    budget_poll();
    name_targets(wording, scratch, state, &graph->states.items[state].transitions);
  }
  arena_free(scratch);
}

struct wording *wording_for_display(struct arena *arena, const struct subject *subject,
                                    const struct graph *graph) {
  struct wording *wording = wording_new(arena, subject, graph, FOR_DISPLAY);
  vocabulary_settle(wording->vocabulary, nullptr);
  wording_name_variables(wording);
  return wording;
}

struct node *scene_phrase(const struct scene *scene, term t) {
  return vocabulary_phrase(scene->wording->vocabulary, scene->arena, t, scene->variables,
                           scene->chosen);
}

const char *scene_text(const struct scene *scene, term t) {
  if (term_kind(t) == TERM_VARIABLE) return scene->variables[term_number(t)];
  if (term_kind(t) == TERM_BOOL) return t == TERM_TRUE ? "true" : "false";
  return tree_text(scene->arena, scene_phrase(scene, t));
}

assignment_vec scene_assignments(const struct scene *scene, const struct transition *transition) {
  assignment_vec assignments = {};
  const char *const *variables = scene->wording->variables[transition->to];
  for (size_t i = 0; i < transition_width(scene->wording->graph, transition); i++) {
    const char *value = scene_text(scene, transition->values[i]);
    if (value != variables[i])
      VEC_PUSH(scene->arena, &assignments, (struct assignment){variables[i], value});
  }
  return assignments;
}
