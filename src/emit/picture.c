/* What a picture of a graph shows. Each mark is a shape and words as well as a colour. */
#include "base/budget.h"
#include "data/error.h"
#include "emit/emit.h"
#include "emit/marks.h"
#include "emit/prose.h"
#include "emit/tangle.h"
#include "emit/wording.h"

#include <inttypes.h>
#include <string.h>

enum {
  LABEL_WIDTH = 36,
  LEGEND_WIDTH = 90,
  LONGEST_PART = 300, /* of a label; a tooltip has more */
  LONGEST_TOOLTIP_LINE = 1000,
  LONGEST_LOCATION = 16,
  MOST_COMPONENTS_NAMED = 3,
  MOST_TOOLTIP_LINES = 24,
};

enum mark {
  MARK_STEP,
  MARK_STUCK,
  MARK_LIVELOCK,
  MARK_ERROR,
  MARK_FRONTIER,
  MARK_DONE,
  MARK_TOTAL
};

static const struct {
  const char *shape, *style, *colour, *fill, *legend;
} marks[MARK_TOTAL] = {
    [MARK_STEP] = {.legend = "dashed arrow, τ: an internal step"},
    [MARK_STUCK] = {"box", "rounded,filled,bold", "red", "#ffe0e0",
                    "thick red border: the state can do nothing, under the condition shown"},
    [MARK_LIVELOCK] = {"hexagon", "filled", "#8a5a00", "#ffefc2",
                       "hexagon: on a cycle of internal steps"},
    [MARK_ERROR] = {"octagon", "filled,bold", "#5b1a85", "#dcc8ea", "octagon: an evaluation error"},
    [MARK_FRONTIER] = {"box", "rounded,dotted", "#404040", "white",
                       "dotted border: its moves were not worked out"},
    [MARK_DONE] = {"doublecircle", "filled", "#1d6b35", "#ddf0e2", "✓: termination"},
};

struct artist {
  const struct graph *graph;
  struct wording *wording;
  struct arena *scratch;
  Agraph_t *canvas;
  Agnode_t **nodes;
  enum detail detail;
  bool has_tooltips;
  enum { NO_LOCATIONS, LOCATIONS_AS_BITS, LOCATIONS_AS_NAMES } locations;
  bool is_used[MARK_TOTAL];
};

static void add_wrapped(struct text *label, const char *text) {
  prose_wrap(label, prose_shorten(label->arena, text, LONGEST_PART), LABEL_WIDTH, "", "\n");
}

static void add_line(struct text *tooltip, const char *text) {
  text_format(tooltip, "%s%s", tooltip->length ? "\n" : "",
              prose_shorten(tooltip->arena, text, LONGEST_TOOLTIP_LINE));
}

static void apply_mark(struct artist *artist, Agnode_t *node, enum mark mark) {
  artist->is_used[mark] = true;
  canvas_set(node, "shape", marks[mark].shape);
  canvas_set(node, "style", marks[mark].style);
  canvas_set(node, "color", marks[mark].colour);
  canvas_set(node, "fillcolor", marks[mark].fill);
}

static void mark_stuck(struct artist *artist, const struct scene *scene, struct text *label) {
  term stuck = graph_stuck_condition(artist->graph, scene->state);
  if (stuck == TERM_FALSE) return;
  apply_mark(artist, artist->nodes[scene->state], MARK_STUCK);
  add_wrapped(label, stuck == TERM_TRUE ? "stuck"
                     : artist->detail == DETAIL_EVENTS
                         ? "can be stuck"
                         : arena_format(scene->arena, "stuck if %s", scene_text(scene, stuck)));
}

static void mark_state(struct artist *artist, const struct scene *scene, enum livelock livelock,
                       struct text *label) {
  const struct state *state = &artist->graph->states.items[scene->state];
  Agnode_t *node = artist->nodes[scene->state];
  if (state->kind == STATE_DONE) apply_mark(artist, node, MARK_DONE);
  if (state->kind == STATE_FRONTIER) {
    apply_mark(artist, node, MARK_FRONTIER);
    add_wrapped(label, "frontier");
  }
  if (state->kind == STATE_ERROR) {
    apply_mark(artist, node, MARK_ERROR);
    add_wrapped(label, arena_format(scene->arena, "error: %s", error_message(state->error)));
  }
  if (livelock != LIVELOCK_NONE) {
    apply_mark(artist, node, MARK_LIVELOCK);
    add_wrapped(label, livelock == LIVELOCK_CERTAIN ? "livelock" : "may livelock");
  }
  mark_stuck(artist, scene, label);
  if (livelock != LIVELOCK_NONE) canvas_set(node, "shape", marks[MARK_LIVELOCK].shape);
}

static void draw_state(struct artist *artist, uint32_t index, enum livelock livelock) {
  struct arena *arena = artist->scratch;
  struct scene scene = scene_of_state(artist->wording, arena, index);
  size_t count = artist->graph->states.items[index].variable_count;
  struct text title = {.arena = arena};
  text_format(&title, "%" PRIu32, index);
  Agnode_t *node = artist->nodes[index] = agnode(artist->canvas, title.bytes, true);
  for (size_t i = 0; i < count && artist->detail != DETAIL_EVENTS; i++)
    text_format(&title, "%s%s%s", i ? ", " : " (", scene.variables[i], i + 1 < count ? "" : ")");
  struct text label = {.arena = arena};
  add_wrapped(&label, text_string(&title));
  mark_state(artist, &scene, livelock, &label);
  canvas_set_label(arena, node, text_string(&label), false);
  if (!artist->has_tooltips) return;
  struct text tooltip = {.arena = arena};
  string_vec lines = wording_standings(artist->wording, arena, index, MOST_TOOLTIP_LINES);
  VEC_EACH (line, &lines) add_line(&tooltip, *line);
  canvas_set_tooltip(arena, node, "tooltip", text_string(&tooltip));
}

/* The parts of `choose z:S  event [guard] / assignments @ location`. Any may be empty. */
struct caption {
  const char *choices, *event, *guard, *assignments, *location;
};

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
  for (size_t i = 0; i < names.count && i < most; i++)
    text_format(&text, "%s%s", i ? ", " : "@ ", (const char *)term_pointer(names.items[i]));
  if (names.count > most) text_format(&text, " and %zu more", names.count - most);
  return text_string(&text);
}

static const char *location_part(const struct artist *artist, const struct transition *move) {
  if (artist->locations == NO_LOCATIONS || !move->location) return "";
  if (artist->locations == LOCATIONS_AS_NAMES)
    return components_text(artist->scratch, move, MOST_COMPONENTS_NAMED);
  return arena_format(artist->scratch, "@ %s", location_text(artist->scratch, move->location));
}

static struct caption caption_of(const struct artist *artist, const struct scene *scene,
                                 const struct transition *move) {
  const struct label *label = &move->label;
  bool *is_input = ARENA_ARRAY(scene->arena, bool, label->choice_count);
  struct caption caption = {"", "", "", assignments_text(scene, move), ""};
  if (scene->state != BEFORE_START) {
    caption.event = event_is_visible(label->event) ? scene_event_text(scene, label, true, is_input)
                    : label->event == EVENT_TICK   ? "✓"
                                                   : "τ";
    caption.location = location_part(artist, move);
  }
  caption.choices = choices_text(scene, label, is_input);
  if (label->guard != TERM_TRUE)
    caption.guard = arena_format(scene->arena, "[%s]", scene_text(scene, label->guard));
  return caption;
}

/* A part goes on the line before it if all of it fits there. */
static const char *caption_lines(struct arena *arena, const char *const *parts, size_t count) {
  struct text lines = {.arena = arena};
  const char *line = "";
  for (size_t i = 0; i < count; i++) {
    if (!*parts[i]) continue;
    if (*line && strlen(line) + strlen(parts[i]) < LABEL_WIDTH) {
      line = arena_format(arena, "%s %s", line, parts[i]);
    } else {
      add_wrapped(&lines, line);
      line = parts[i];
    }
  }
  add_wrapped(&lines, line);
  return text_string(&lines);
}

static const char *source_line(struct arena *arena, struct span span) {
  const char *line = span.source->text + span.source->line_starts[span_line(span) - 1];
  line += strspn(line, " \t");
  const char *slash = strrchr(span.source->path, '/');
  int length = (int)strnlen(line, LONGEST_PART);
  const char *start = arena_format(arena, "%.*s", length, line);
  return arena_format(arena, "%s:%u: %.*s", slash ? slash + 1 : span.source->path, span_line(span),
                      (int)strcspn(start, "\r\n"), start);
}

static void explain_edge(struct arena *arena, Agedge_t *edge, const struct transition *move,
                         const struct caption *caption) {
  struct text tooltip = {.arena = arena};
  const char *parts[] = {caption->choices, caption->event, caption->guard, caption->assignments,
                         components_text(arena, move, MOST_TOOLTIP_LINES)};
  for (size_t i = 0; i < COUNT_OF(parts); i++)
    if (*parts[i]) add_line(&tooltip, parts[i]);
  span_vec spans = transition_sources(arena, move, MOST_TOOLTIP_LINES);
  VEC_EACH (span, &spans) add_line(&tooltip, source_line(arena, *span));
  canvas_set_tooltip(arena, edge, "tooltip", text_string(&tooltip));
  canvas_set_tooltip(arena, edge, "labeltooltip", text_string(&tooltip));
}

static void draw_edges(struct artist *artist, uint32_t state, Agnode_t *from,
                       const transition_vec *moves) {
  struct arena *arena = artist->scratch;
  struct scene source = scene_of_state(artist->wording, arena, state);
  VEC_EACH (move, moves) {
    budget_poll();
    struct scene scene = scene_of_label(&source, &move->label);
    struct caption caption = caption_of(artist, &scene, move);
    bool has_guards = artist->detail != DETAIL_EVENTS;
    bool is_full = artist->detail == DETAIL_FULL;
    const char *parts[] = {has_guards ? caption.choices : "", caption.event,
                           has_guards ? caption.guard : "", is_full ? caption.assignments : "",
                           is_full ? caption.location : ""};
    Agedge_t *edge = agedge(artist->canvas, from, artist->nodes[move->to], NULL, true);
    canvas_set_label(arena, edge, caption_lines(arena, parts, COUNT_OF(parts)), true);
    if (state != BEFORE_START && move->label.event == EVENT_TAU) {
      artist->is_used[MARK_STEP] = true;
      canvas_set(edge, "style", "dashed");
    }
    if (artist->has_tooltips) explain_edge(arena, edge, move, &caption);
  }
  arena_clear(arena);
}

static void choose_locations(struct artist *artist) {
  VEC_EACH (state, &artist->graph->states) {
    VEC_EACH (move, &state->transitions) {
      size_t length = move->location ? strlen(location_text(artist->scratch, move->location)) : 0;
      if (length > 1) artist->locations = LOCATIONS_AS_BITS;
      if (length <= LONGEST_LOCATION) continue;
      artist->locations = LOCATIONS_AS_NAMES;
      return;
    }
    arena_clear(artist->scratch);
  }
}

static const char *legend_of_labels(const struct artist *artist) {
  if (artist->detail == DETAIL_EVENTS) return "";
  if (artist->detail == DETAIL_GUARDS) return "event [guard]";
  static const char *const forms[] = {
      [NO_LOCATIONS] = "event [guard] / assignments",
      [LOCATIONS_AS_BITS] = "event [guard] / assignments @ location, with 1 for each component "
                            "that takes part",
      [LOCATIONS_AS_NAMES] = "event [guard] / assignments @ the components that take part"};
  return forms[artist->locations];
}

static void draw_legend(const struct artist *artist, const struct subject *subject) {
  struct arena *arena = artist->scratch;
  struct scene scene = scene_of_state(artist->wording, arena, BEFORE_START);
  const char *title = subject->text;
  if (subject->assumption != TERM_TRUE)
    title = arena_format(arena, "%s where %s", title, scene_text(&scene, subject->assumption));
  struct text legend = {.arena = arena};
  text_add(&legend, "\n");
  prose_wrap(&legend, prose_shorten(arena, title, LONGEST_PART), LEGEND_WIDTH, "", "\n");
  prose_wrap(&legend, legend_of_labels(artist), LEGEND_WIDTH, "", "\n");
  for (size_t i = 0; i < MARK_TOTAL; i++)
    if (artist->is_used[i]) text_format(&legend, "%s\n", marks[i].legend);
  canvas_set_label(arena, artist->canvas, text_string(&legend), true);
}

static void set_defaults(Agraph_t *canvas) {
  static const struct {
    int kind;
    const char *attribute, *value;
  } defaults[] = {
      {AGRAPH, "fontname", "Helvetica"}, {AGRAPH, "fontsize", "10"},
      {AGRAPH, "fontcolor", "#404040"},  {AGRAPH, "labeljust", "l"},
      {AGRAPH, "nodesep", "0.45"},       {AGRAPH, "pad", "0.15"},
      {AGNODE, "fontname", "Helvetica"}, {AGNODE, "fontsize", "11"},
      {AGNODE, "shape", "box"},          {AGNODE, "style", "rounded,filled"},
      {AGNODE, "color", "#303030"},      {AGNODE, "fillcolor", "#f4f7fb"},
      {AGNODE, "width", "0.4"},          {AGNODE, "height", "0.35"},
      {AGEDGE, "fontname", "Helvetica"}, {AGEDGE, "fontsize", "10"},
      {AGEDGE, "color", "#505050"},      {AGEDGE, "arrowsize", "0.8"},
  };
  for (size_t i = 0; i < COUNT_OF(defaults); i++)
    canvas_set_default(canvas, defaults[i].kind, defaults[i].attribute, defaults[i].value);
}

static Agnode_t *draw_start(Agraph_t *canvas) {
  Agnode_t *start = agnode(canvas, "start", true);
  canvas_set(start, "shape", "point");
  canvas_set(start, "width", "0.12");
  canvas_set(start, "fillcolor", "black");
  return start;
}

static void draw(struct artist *artist, struct arena *arena, const struct subject *subject) {
  const struct graph *graph = artist->graph;
  const enum livelock *livelocks = graph_livelocks(arena, graph);
  set_defaults(artist->canvas);
  choose_locations(artist);
  Agnode_t *start = draw_start(artist->canvas);
  for (uint32_t state = 0; state < graph->states.count; state++) {
    budget_poll();
    draw_state(artist, state, livelocks[state]);
    arena_clear(artist->scratch);
  }
  draw_edges(artist, BEFORE_START, start, &graph->initial);
  for (uint32_t state = 0; state < graph->states.count; state++)
    draw_edges(artist, state, artist->nodes[state], &graph->states.items[state].transitions);
  draw_legend(artist, subject);
}

static _Noreturn void refuse(const struct graph *graph) {
  fail(FAILURE_LIMIT, (struct span){0},
       "a graph of %zu states and %zu transitions is too large to draw; show less of it with "
       "--focus, --hide or --depth, or write it with --format dot or json",
       graph->states.count, graph_transition_count(graph));
}

void emit_picture(struct arena *arena, struct text *out, const struct subject *subject,
                  const struct graph *graph, const char *format, enum detail detail) {
  bool is_dot = strcmp(format, "dot") == 0;
  enum layout_method method = layout_method_for(arena, graph);
  if (method == LAYOUT_NONE && !is_dot) refuse(graph);
  struct artist artist = {.graph = graph,
                          .wording = wording_for_display(arena, subject, graph),
                          .scratch = arena_new(arena),
                          .canvas = canvas_new(arena),
                          .nodes = ARENA_ARRAY(arena, Agnode_t *, graph->states.count),
                          .detail = detail,
                          .has_tooltips =
                              method != LAYOUT_NONE && (is_dot || strcmp(format, "svg") == 0)};
  draw(&artist, arena, subject);
  if (is_dot)
    canvas_write_dot(arena, out, artist.canvas, method);
  else if (!canvas_render(arena, out, artist.canvas, format, method))
    refuse(graph);
}
