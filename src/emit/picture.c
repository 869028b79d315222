/* What a picture of a graph shows. Each mark is a shape and words as well as a colour. */
#include "emit/picture.h"

#include "base/budget.h"
#include "data/error.h"
#include "emit/marks.h"
#include "emit/prose.h"
#include "emit/tangle.h"

#include <inttypes.h>
#include <string.h>

enum {
  LEGEND_WIDTH = 90,
  LONGEST_TITLE = 300,
  MOST_EVENTS_ON_AN_ARROW = 16,
  MOST_LINES_BESIDE_A_STATE = 2,
  MOST_ARROWS_BESIDE_A_LOOP = 3,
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
  struct sheet *sheet;
  Agraph_t *place;
  const char *prefix;
  const struct graph *graph;
  struct wording *wording;
  struct arena *scratch;
  Agnode_t **nodes;
  enum locations locations;
  size_t transitions_drawn;
};

static void apply_mark(struct artist *artist, Agnode_t *node, enum mark mark) {
  artist->sheet->marks_used |= 1U << mark;
  canvas_set(node, "shape", marks[mark].shape);
  canvas_set(node, "style", marks[mark].style);
  canvas_set(node, "color", marks[mark].colour);
  canvas_set(node, "fillcolor", marks[mark].fill);
}

static void mark_stuck(struct artist *artist, const struct scene *scene, struct text *label) {
  if (artist->wording->vocabulary->subject->keeps_only_traces) return;
  term stuck = graph_stuck_condition(artist->graph, scene->state);
  if (stuck == TERM_FALSE) return;
  apply_mark(artist, artist->nodes[scene->state], MARK_STUCK);
  label_add_wrapped(label,
                    stuck == TERM_TRUE ? "stuck"
                    : artist->sheet->detail == DETAIL_EVENTS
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
    label_add_wrapped(label, "frontier");
  }
  if (state->kind == STATE_ERROR) {
    apply_mark(artist, node, MARK_ERROR);
    label_add_wrapped(label, arena_format(scene->arena, "error: %s", error_message(state->error)));
  }
  if (livelock != LIVELOCK_NONE) {
    apply_mark(artist, node, MARK_LIVELOCK);
    label_add_wrapped(label, livelock == LIVELOCK_CERTAIN ? "livelock" : "may livelock");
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
  Agnode_t *node = artist->nodes[index] =
      agnode(artist->place, arena_format(arena, "%s%s", artist->prefix, title.bytes), true);
  canvas_set(node, "id", arena_format(arena, "%ss%" PRIu32, artist->prefix, index));
  for (size_t i = 0; i < count && artist->sheet->detail != DETAIL_EVENTS; i++)
    text_format(&title, "%s%s%s", i ? ", " : " (", scene.variables[i], i + 1 < count ? "" : ")");
  struct text label = {.arena = arena};
  label_add_wrapped(&label, text_string(&title));
  mark_state(artist, &scene, livelock, &label);
  canvas_set_label(arena, node, text_string(&label), false);
  if (!artist->sheet->has_tooltips) return;
  struct text tooltip = {.arena = arena};
  string_vec lines = wording_standings(artist->wording, arena, index, MOST_TOOLTIP_LINES);
  VEC_EACH (line, &lines) tooltip_add_line(&tooltip, *line);
  canvas_set_tooltip(arena, node, "tooltip", text_string(&tooltip));
}

/* Transitions to one state share an arrow if each is a visible event on one line. So do all the
 * loops of a state, since Graphviz draws one loop through the label of another, and the initial
 * arrows if they are many. */
struct arrow {
  uint32_t to;
  bool is_visible, has_long_label;
  string_vec labels;
  struct text id, tooltip;
};
typedef VEC(struct arrow *) arrow_vec;

static struct arrow *arrow_to(struct map *shared, arrow_vec *arrows, uint32_t to, bool can_share) {
  struct arrow *arrow = can_share ? map_get(shared, term_small(to)) : nullptr;
  if (arrow) return arrow;
  arrow = ARENA_NEW(shared->arena, struct arrow);
  *arrow = (struct arrow){.to = to, .id.arena = shared->arena, .tooltip.arena = shared->arena};
  VEC_PUSH(shared->arena, arrows, arrow);
  if (can_share) map_put(shared, term_small(to), arrow);
  return arrow;
}

static const char *arrow_label(struct arena *arena, const struct arrow *arrow) {
  struct text label = {.arena = arena};
  size_t count = arrow->labels.count;
  size_t shown = count > MOST_EVENTS_ON_AN_ARROW ? MOST_EVENTS_ON_AN_ARROW / 2 : count;
  const char *bullet = count > 1 && arrow->has_long_label ? "• " : "";
  for (size_t i = 0; i < shown; i++) text_format(&label, "%s%s", bullet, arrow->labels.items[i]);
  if (shown < count) text_format(&label, "and %zu more\n", count - shown);
  return text_string(&label);
}

static Agedge_t *draw_line(const struct artist *artist, Agnode_t *from, Agnode_t *to,
                           bool is_solid) {
  Agedge_t *edge = agedge(artist->place, from, to, nullptr, true);
  if (!is_solid) canvas_set(edge, "style", "dashed");
  return edge;
}

/* Other arrows cross the label of a true loop, but keep clear of one that goes by way of a point.
 */
static Agedge_t *draw_hanging_loop(const struct artist *artist, Agnode_t *state,
                                   const struct arrow *arrow) {
  Agnode_t *turn =
      agnode(artist->place, arena_format(artist->scratch, "%s_loop", agnameof(state)), true);
  canvas_set(turn, "shape", "point");
  canvas_set(turn, "width", "0.01");
  Agedge_t *back = draw_line(artist, state, turn, arrow->is_visible);
  canvas_set(back, "dir", "back");
  canvas_set(back, "id", arena_format(artist->scratch, "%sr%s", artist->prefix, arrow->id.bytes));
  Agedge_t *out = draw_line(artist, state, turn, arrow->is_visible);
  canvas_set(out, "dir", "none");
  return out;
}

static void draw_arrow(struct artist *artist, Agnode_t *from, const struct arrow *arrow,
                       bool is_initial, bool is_crowded) {
  struct arena *arena = artist->scratch;
  const char *label = arrow_label(arena, arrow);
  Agnode_t *to = artist->nodes[arrow->to];
  Agedge_t *edge = from == to && is_crowded && prose_line_count(label) > MOST_LINES_BESIDE_A_STATE
                       ? draw_hanging_loop(artist, from, arrow)
                       : draw_line(artist, from, to, is_initial || arrow->is_visible);
  canvas_set_arrow_label(arena, edge, label);
  canvas_set(
      edge, "id",
      arena_format(arena, "%s%c%s", artist->prefix, is_initial ? 'i' : 't', arrow->id.bytes));
  canvas_set_tooltip(arena, edge, "tooltip", text_string(&arrow->tooltip));
  canvas_set_tooltip(arena, edge, "labeltooltip", text_string(&arrow->tooltip));
}

static void draw_arrows(struct artist *artist, uint32_t state, Agnode_t *from,
                        const transition_vec *moves) {
  struct arena *arena = artist->scratch;
  struct scene source = scene_of_state(artist->wording, arena, state);
  struct map shared = {.arena = arena};
  arrow_vec arrows = {};
  VEC_EACH (move, moves) {
    budget_poll();
    struct scene scene = scene_of_label(&source, &move->label);
    struct caption caption = caption_of(&scene, move, artist->locations);
    const char *lines = caption_label(arena, &caption, artist->sheet->detail);
    bool is_long = prose_line_count(lines) > 1;
    bool can_share = move->to == state || (event_is_visible(move->label.event) && !is_long) ||
                     (state == BEFORE_START && moves->count > MOST_EVENTS_ON_AN_ARROW);
    struct arrow *arrow = arrow_to(&shared, &arrows, move->to, can_share);
    text_format(&arrow->id, "%s%zu", arrow->id.length ? "_" : "", artist->transitions_drawn++);
    VEC_PUSH(arena, &arrow->labels, lines);
    arrow->has_long_label |= is_long;
    if (move->label.event != EVENT_TAU)
      arrow->is_visible = true;
    else if (state != BEFORE_START)
      artist->sheet->marks_used |= 1U << MARK_STEP;
    if (artist->sheet->has_tooltips && arrow->labels.count <= MOST_TOOLTIP_LINES)
      caption_explain(&arrow->tooltip, &caption, move);
  }
  VEC_EACH (arrow, &arrows)
    draw_arrow(artist, from, *arrow, state == BEFORE_START,
               arrows.count > MOST_ARROWS_BESIDE_A_LOOP);
  arena_clear(arena);
}

static Agnode_t *draw_start(const struct artist *artist) {
  Agnode_t *start =
      agnode(artist->place, arena_format(artist->scratch, "%sstart", artist->prefix), true);
  canvas_set(start, "shape", "point");
  canvas_set(start, "width", "0.12");
  canvas_set(start, "fillcolor", "black");
  return start;
}

void sheet_draw(struct sheet *sheet, Agraph_t *place, const char *prefix,
                const struct subject *subject, const struct graph *graph) {
  struct arena *arena = arena_new(sheet->arena);
  struct artist artist = {.sheet = sheet,
                          .place = place,
                          .prefix = prefix,
                          .graph = graph,
                          .wording = wording_for_display(arena, subject, graph),
                          .scratch = arena_new(arena),
                          .nodes = ARENA_ARRAY(arena, Agnode_t *, graph->states.count)};
  if (place == sheet->canvas)
    sheet->locations = artist.locations = locations_for(sheet->arena, graph, &sheet->location_key);
  sheet->has_data |= graph_has_data(graph);
  const enum livelock *livelocks = graph_livelocks(arena, graph);
  Agnode_t *start = draw_start(&artist);
  for (uint32_t state = 0; state < graph->states.count; state++) {
    budget_poll();
    draw_state(&artist, state, livelocks[state]);
    arena_clear(artist.scratch);
  }
  draw_arrows(&artist, BEFORE_START, start, &graph->initial);
  artist.transitions_drawn = 0;
  for (uint32_t state = 0; state < graph->states.count; state++)
    draw_arrows(&artist, state, artist.nodes[state], &graph->states.items[state].transitions);
  arena_free(arena);
}

static void explain_labels(const struct sheet *sheet, struct text *legend) {
  bool is_full = sheet->detail == DETAIL_FULL;
  struct text parts = {.arena = sheet->arena};
  if (sheet->has_data && sheet->detail != DETAIL_EVENTS)
    text_add(&parts, is_full ? " [guard] / assignments" : " [guard]");
  if (is_full && sheet->locations == LOCATIONS_AS_NAMES)
    text_add(&parts, " @ the components that take part");
  if (is_full && sheet->locations == LOCATIONS_AS_BITS)
    text_format(&parts, " @ location\nlocation: 1 for each that takes part, of %s",
                prose_shorten(sheet->arena, sheet->location_key, LEGEND_WIDTH));
  if (parts.length > 0) text_format(legend, "event%s\n", text_string(&parts));
}

void sheet_legend(const struct sheet *sheet, const char *title, const char *lines) {
  struct text legend = {.arena = sheet->arena};
  text_add(&legend, "\n");
  prose_wrap(&legend, prose_shorten(sheet->arena, title, LONGEST_TITLE), LEGEND_WIDTH, "", "\n");
  if (lines)
    text_add(&legend, lines);
  else
    explain_labels(sheet, &legend);
  for (size_t i = 0; i < MARK_TOTAL; i++)
    if (sheet->marks_used & 1U << i) text_format(&legend, "%s\n", marks[i].legend);
  canvas_set_label(sheet->arena, sheet->canvas, text_string(&legend), true);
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

struct sheet sheet_new(struct arena *arena, const char *format, enum detail detail) {
  struct sheet sheet = {.arena = arena,
                        .canvas = canvas_new(arena),
                        .detail = detail,
                        .has_tooltips = strcmp(format, "dot") == 0 || strcmp(format, "svg") == 0};
  set_defaults(sheet.canvas);
  return sheet;
}

[[noreturn]] static void refuse(const struct graph *graph) {
  fail(FAILURE_LIMIT, (struct span){},
       "a graph of %zu states and %zu transitions is too large to draw; show less of it with "
       "--part, --focus or --depth, or write it with --format dot or json",
       graph->states.count, graph_transition_count(graph));
}

void emit_picture(struct arena *arena, struct text *out, const struct subject *subject,
                  const struct graph *graph, const char *format, enum detail detail) {
  enum layout_method method = layout_method_for(tangle_of(arena, graph));
  if (method == LAYOUT_NONE && strcmp(format, "dot") != 0) refuse(graph);
  struct sheet sheet = sheet_new(arena, format, detail);
  if (method == LAYOUT_NONE) sheet.has_tooltips = false;
  sheet_draw(&sheet, sheet.canvas, "", subject, graph);
  const char *title = subject->text;
  if (subject->assumption != TERM_TRUE)
    title =
        arena_format(arena, "%s where %s", title, term_text(arena, subject->assumption, nullptr));
  sheet_legend(&sheet, title,
               subject->keeps_only_traces
                   ? "only its traces: refusals, deadlocks and livelocks are not shown\n"
                   : nullptr);
  if (!canvas_write(out, sheet.canvas, format, method)) refuse(graph);
}
