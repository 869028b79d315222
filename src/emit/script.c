/* The sequential script. */
#include "base/budget.h"
#include "data/error.h"
#include "data/logic.h"
#include "data/solver.h"
#include "emit/choice.h"
#include "emit/emit.h"
#include "emit/prose.h"
#include "syntax/print.h"

#include <glib.h>
#include <string.h>

enum {
  LONGEST_COMMENT = 1000,
  MOST_COMPONENTS_SHOWN = 12,
  LONGEST_HEAD = 44,   /* after a longer one the body starts a new line */
  LONGEST_CHOICE = 60, /* a longer one has a line for each branch */
  MOST_ARROWS_COMPARED = 64,
};

/* How the initial arrows are written. */
enum start { START_BY_CASES, START_BY_CHOICE, START_BY_STEPS };

struct writer {
  struct arena *scratch;
  struct text *out;
  const struct graph *graph;
  struct wording *wording;
  struct script_words words;
  enum start start;
};

static bool arrows_exclude_each_other(const struct graph *graph) {
  if (graph->initial.count > MOST_ARROWS_COMPARED) return false;
  term earlier = TERM_FALSE;
  VEC_EACH (arrow, &graph->initial) {
    term guard = arrow->label.guard;
    if (!solver_refutes(logic_and(graph->assumption, logic_and(earlier, guard)))) return false;
    earlier = logic_or(earlier, guard);
  }
  return true;
}

static enum start start_of(const struct graph *graph) {
  bool is_guarded = false;
  VEC_EACH (arrow, &graph->initial) {
    if (arrow->label.choice_count > 0) return START_BY_STEPS;
    is_guarded |= arrow->label.guard != TERM_TRUE;
  }
  if (graph->initial.count == 0) return START_BY_STEPS;
  if (!is_guarded) return START_BY_CHOICE;
  return arrows_exclude_each_other(graph) ? START_BY_CASES : START_BY_STEPS;
}

/* Brings in what the script needs besides the graph's terms. True if it has internal steps. */
static bool survey_states(struct vocabulary *vocabulary, const struct graph *graph) {
  bool has_steps = false;
  vocabulary_builtin(vocabulary, BUILTIN_STOP);
  VEC_EACH (state, &graph->states) {
    if (state->kind == STATE_ERROR) vocabulary_survey_term(vocabulary, nullptr, state->error);
    if (state->kind == STATE_DONE) vocabulary_builtin(vocabulary, BUILTIN_SKIP);
    VEC_EACH (transition, &state->transitions) has_steps |= transition->label.event == EVENT_TAU;
  }
  return has_steps;
}

static bool is_state_name(const char *name, const char *prefix) {
  size_t length = strlen(prefix);
  return strncmp(name, prefix, length) == 0 && name[length] &&
         !name[length + strspn(name + length, "0123456789")];
}

static bool state_uses_prefix(const struct wording *wording, size_t index, const char *prefix) {
  const struct state *state = &wording->graph->states.items[index];
  for (size_t i = 0; i < state->variable_count; i++)
    if (is_state_name(wording->variables[index][i], prefix)) return true;
  return false;
}

/* A choice is spelled as its name, or as that and a number. */
static bool choices_use_prefix(const transition_vec *transitions, const char *prefix) {
  VEC_EACH (transition, transitions)
    for (size_t i = 0; i < transition->label.choice_count; i++) {
      const char *name = transition->label.choices[i].name;
      if (name && (strcmp(name, prefix) == 0 || is_state_name(name, prefix))) return true;
    }
  return false;
}

static bool is_prefix_in_use(const struct wording *wording, const char *name, const char *prefix) {
  const struct vocabulary *vocabulary = wording->vocabulary;
  const struct graph *graph = wording->graph;
  if (is_state_name(name, prefix) || choices_use_prefix(&graph->initial, prefix)) return true;
  VEC_EACH (entry, &vocabulary->named)
    if (is_state_name((*entry)->spelling, prefix)) return true;
  if (vocabulary->purpose == FOR_BESIDE)
    VEC_EACH (global, &vocabulary->subject->program->globals)
      if (is_state_name((*global)->name, prefix)) return true;
  for (size_t i = 0; i < graph->states.count; i++)
    if (state_uses_prefix(wording, i, prefix) ||
        choices_use_prefix(&graph->states.items[i].transitions, prefix))
      return true;
  return false;
}

static const char *free_state_prefix(const struct wording *wording, const char *name) {
  const char *prefix = "S";
  while (is_prefix_in_use(wording, name, prefix))
    prefix = prefix[1] ? arena_format(wording->arena, "%s_", prefix) : "State";
  return prefix;
}

static void write_comment(struct writer *writer, const char *text) {
  prose_wrap(writer->out, prose_shorten(writer->scratch, text, LONGEST_COMMENT),
             SCRIPT_WIDTH - strlen("-- "), "-- ", "\n");
}

static void write_definition(struct writer *writer, const char *name, node_vec arguments,
                             const struct node *body) {
  struct print_style style = {.width = SCRIPT_WIDTH};
  struct text *out = writer->out;
  size_t start = out->length;
  print_node(out, tree_call_if_any(writer->scratch, tree_name(writer->scratch, name), arguments),
             &style);
  bool is_long = out->length - start > LONGEST_HEAD;
  text_add(out, is_long ? " =\n     " : " = ");
  if (body->kind == NODE_EXTERNAL && !is_long) {
    size_t on_one_line = out->length - start + strlen(tree_text(writer->scratch, body));
    if (on_one_line > LONGEST_CHOICE) style.width = MIN(style.width, on_one_line - 1);
  }
  print_node(out, body, &style);
  text_add(out, "\n");
}

/* One arrow is enabled, so the last case needs no test. */
static struct node *start_process(struct writer *writer) {
  struct arena *arena = writer->scratch;
  const transition_vec *arrows = &writer->graph->initial;
  struct scene scene = scene_of_state(writer->wording, arena, BEFORE_START);
  if (writer->start == START_BY_STEPS) return choice_of_transitions(&scene, &writer->words, arrows);
  struct node *process = nullptr;
  for (size_t i = 0; i < arrows->count; i++) {
    bool by_cases = writer->start == START_BY_CASES;
    const struct transition *arrow = &arrows->items[by_cases ? arrows->count - 1 - i : i];
    struct node *call = call_of_target(&scene, &writer->words, arrow);
    process = by_cases && process
                  ? TREE(arena, NODE_IF, scene_phrase(&scene, arrow->label.guard), call, process)
                  : tree_chain(arena, NODE_INTERNAL, process, call);
  }
  return process;
}

static void write_start(struct writer *writer, const char *name) {
  struct arena *arena = writer->scratch;
  struct node *process = start_process(writer);
  if (writer->words.internal) {
    struct node *items = TREE(arena, NODE_LIST, tree_name(arena, writer->words.internal));
    process = TREE(arena, NODE_HIDE, process, TREE(arena, NODE_SET, items, nullptr));
  }
  node_vec parameters = {};
  entry_add_parameters(
      arena, &(struct entry){.parameters = writer->wording->vocabulary->parameters}, &parameters);
  text_add(writer->out, "\n");
  write_definition(writer, name, parameters, process);
}

static const char *comment_on_state(struct writer *writer, uint32_t index) {
  const struct state *state = &writer->graph->states.items[index];
  struct text text = {.arena = writer->scratch};
  if (state->kind == STATE_ERROR) {
    text_format(&text, "Error: %s", error_message(state->error));
    if (span_line(error_span(state->error)))
      text_format(&text, " (line %u)", span_line(error_span(state->error)));
  }
  string_vec lines = wording_standings(writer->wording, text.arena, index, MOST_COMPONENTS_SHOWN);
  VEC_EACH (line, &lines) text_format(&text, "%s%s", text.length ? "; " : "", *line);
  return text_string(&text);
}

static void write_state(struct writer *writer, uint32_t index) {
  const struct state *state = &writer->graph->states.items[index];
  struct arena *arena = writer->scratch;
  struct scene scene = scene_of_state(writer->wording, arena, index);
  const char *comment = comment_on_state(writer, index);
  if (*comment || index == 0 || state->variable_count > 0) text_add(writer->out, "\n");
  if (*comment) write_comment(writer, comment);
  node_vec arguments = {};
  entry_add_parameters(arena, wording_needs(writer->wording, index), &arguments);
  for (size_t i = 0; i < state->variable_count; i++)
    VEC_PUSH(arena, &arguments, tree_name(arena, scene.variables[i]));
  write_definition(writer, state_name(arena, &writer->words, index), arguments,
                   state->kind == STATE_ERROR
                       ? scene_phrase(&scene, state->error)
                       : choice_of_transitions(&scene, &writer->words, &state->transitions));
}

static void write_heading(struct writer *writer, const struct subject *subject, const char *name,
                          const char *beside) {
  struct arena *arena = writer->scratch;
  write_comment(writer, arena_format(arena, "%s is %s as one sequential process. Made by symcsp.",
                                     name, subject->text));
  if (subject->assumption != TERM_TRUE)
    write_comment(writer, arena_format(arena, "It assumes that %s.",
                                       term_text(arena, subject->assumption, nullptr)));
  if (beside) {
    struct node *include = tree_of(arena, NODE_INCLUDE, 0, nullptr);
    include->text = beside;
    text_format(writer->out, "%s\n", tree_text(arena, include));
  }
  vocabulary_write(writer->wording->vocabulary, writer->out);
  if (writer->words.internal) text_format(writer->out, "channel %s\n", writer->words.internal);
}

/* FDR has no symbolic parameters, so with any the assertions stand in pragmas. */
static void write_assertions(struct writer *writer, const struct subject *subject,
                             const char *name) {
  struct arena *arena = writer->scratch;
  node_vec parameters = {};
  VEC_EACH (parameter, &subject->parameters)
    VEC_PUSH(arena, &parameters, tree_mention(arena, *parameter));
  bool is_open = parameters.count > 0;
  const char *sides[] = {
      subject->text, tree_text(arena, tree_call_if_any(arena, tree_name(arena, name), parameters))};
  const char *where =
      subject->assumption == TERM_TRUE
          ? ""
          : arena_format(arena, " :[where]: %s", term_text(arena, subject->assumption, nullptr));
  text_add(writer->out, "\n");
  if (is_open) write_comment(writer, "For FDR, give the parameters values and remove the braces.");
  for (size_t i = 0; i < 2 * COUNT_OF(sides); i++)
    text_format(writer->out, "%sassert %s [%s= %s%s%s\n", is_open ? "{-# " : "", sides[i % 2],
                i < COUNT_OF(sides) ? "FD" : "F", sides[1 - i % 2], where, is_open ? " #-}" : "");
}

const char *emit_script(struct arena *arena, struct text *out, const struct subject *subject,
                        const struct graph *graph, const struct script_style *style) {
  struct wording *wording =
      wording_new(arena, subject, graph, style->beside ? FOR_BESIDE : FOR_SCRIPT);
  struct vocabulary *vocabulary = wording->vocabulary;
  struct writer writer = {.scratch = arena_new(arena),
                          .out = out,
                          .graph = graph,
                          .wording = wording,
                          .start = start_of(graph)};
  bool has_steps = survey_states(vocabulary, graph) || writer.start == START_BY_STEPS;
  const char *name = vocabulary_settle(vocabulary, style->name ? style->name : SCRIPT_NAME);
  if (style->name && strcmp(name, style->name) != 0)
    fail(FAILURE_INPUT, (struct span){},
         "the script needs the name '%s'; choose another with --name", style->name);
  if (has_steps) writer.words.internal = vocabulary_claim(vocabulary, "internal");
  wording_name_variables(wording);
  writer.words.state_prefix = free_state_prefix(wording, name);
  writer.words.stop = vocabulary_builtin(vocabulary, BUILTIN_STOP)->spelling;
  const struct entry *skip = map_get(&vocabulary->entries, name_intern(builtin_name(BUILTIN_SKIP)));
  writer.words.skip = skip ? skip->spelling : nullptr;
  write_heading(&writer, subject, name, style->beside);
  write_start(&writer, name);
  for (uint32_t state = 0; state < graph->states.count; state++) {
    budget_poll();
    arena_clear(writer.scratch);
    if (!state_as_word(graph, &writer.words, state)) write_state(&writer, state);
  }
  if (style->beside) write_assertions(&writer, subject, name);
  return name;
}
