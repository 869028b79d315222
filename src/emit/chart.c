/* A counterexample as a sequence chart: a lane for each component, and a row for each step. All
 * places are worked out here, in points from the top left, and Graphviz only paints. */
#include "base/map.h"
#include "emit/canvas.h"
#include "emit/finding.h"
#include "emit/prose.h"

#include <glib.h>
#include <string.h>

enum {
  MOST_LANES = 14,
  MOST_ROWS = 80,
  FIRST_ROWS = 20, /* of a run that is too long; the others are its last */
  MOST_OFFERS = 4,
  LONGEST_LABEL = 48,
  LONGEST_TITLE = 110,
  NOTE_CHARACTERS = 24,
  ROW = 28,
  LINE = 13,
  CHARACTER = 6,
  PADDING = 24,
  NARROWEST_LANE = 96,
  POINTS_PER_INCH = 72,
};

#define INK "#1f2933"
#define FAINT "#6b7785"
#define PALE "#c5ccd3"
#define ALARM "#c62828"

struct lane {
  const char *name;
  const struct position *position; /* null if it is gone by the end */
  const char *note;                /* its lines say where it stands */
  bool is_shown;
  int x;
};

struct chart {
  struct arena *arena;
  Agraph_t *canvas;
  const struct finding *finding;
  VEC(const struct run_step *) steps; /* those of the cycle too */
  VEC(struct lane *) lanes;
  struct map lane_by_name;
  size_t shown_lanes, placed_lanes, node_count;
  int spacing;
};

static int widest_line(const char *lines) {
  size_t widest = 0;
  for (const char *line = lines; *line; line += strspn(line, "\n")) {
    size_t length = strcspn(line, "\n");
    widest = MAX(widest, (size_t)g_utf8_strlen(line, (gssize)length));
    line += length;
  }
  return (int)widest * CHARACTER;
}

static const char *inches(const struct chart *chart, int points) {
  char *text = arena_alloc(chart->arena, G_ASCII_DTOSTR_BUF_SIZE, 1);
  return g_ascii_formatd(text, G_ASCII_DTOSTR_BUF_SIZE, "%.3f", points / (double)POINTS_PER_INCH);
}

static Agnode_t *add_shape(struct chart *chart, int x, int y, const char *shape) {
  Agnode_t *node = agnode(chart->canvas, arena_format(chart->arena, "%zu", chart->node_count++), 1);
  canvas_set(node, "pos", arena_format(chart->arena, "%d,%d", x, -y));
  canvas_set(node, "shape", shape);
  return node;
}

static Agnode_t *add_text(struct chart *chart, int x, int y, const char *lines,
                          const char *colour) {
  Agnode_t *node = add_shape(chart, x, y, "box");
  canvas_set_label(chart->arena, node, lines, false);
  canvas_set(node, "fontcolor", colour);
  return node;
}

static void add_box(struct chart *chart, int x, int y, const char *lines, const char *fill) {
  Agnode_t *node = add_text(chart, x, y, lines, INK);
  canvas_set(node, "style", "filled,rounded");
  canvas_set(node, "fillcolor", fill);
  canvas_set(node, "color", FAINT);
  canvas_set(node, "margin", "0.08,0.05");
}

static Agedge_t *add_line(struct chart *chart, int x, int y, int to_x, int to_y,
                          const char *colour) {
  Agnode_t *from = add_shape(chart, x, y, "none");
  Agedge_t *edge = agedge(chart->canvas, from, add_shape(chart, to_x, to_y, "none"), nullptr, 1);
  canvas_set(edge, "pos",
             arena_format(chart->arena, "%d,%d %d,%d %d,%d %d,%d", x, -y, x, -y, to_x, -to_y, to_x,
                          -to_y));
  canvas_set(edge, "color", colour);
  return edge;
}

static struct lane *lane_of(struct chart *chart, const char *name) {
  struct lane *lane = map_get(&chart->lane_by_name, name_intern(name));
  if (lane) return lane;
  lane = ARENA_NEW(chart->arena, struct lane);
  lane->name = prose_shorten(chart->arena, brief_words(chart->arena, name), LONGEST_LABEL);
  map_put(&chart->lane_by_name, name_intern(name), lane);
  VEC_PUSH(chart->arena, &chart->lanes, lane);
  return lane;
}

static void show_lane(struct chart *chart, struct lane *lane) {
  if (lane->is_shown || chart->shown_lanes == MOST_LANES) return;
  lane->is_shown = true;
  chart->shown_lanes++;
}

static const char *note_on(const struct chart *chart, const struct position *position) {
  struct arena *arena = chart->arena;
  struct text note = {.arena = arena};
  prose_wrap(&note,
             prose_shorten(arena, brief_words(arena, state_words(arena, position->state)),
                           2 * (size_t)LONGEST_LABEL),
             NOTE_CHARACTERS, "", "\n");
  if (process_is(position->state, PROCESS_DONE)) return text_string(&note);
  const char *place = place_words(arena, chart->finding->home, process_span(position->state));
  if (*place) text_format(&note, "%s\n", prose_shorten(arena, place, LONGEST_LABEL));
  text_add(&note, position->offers.count ? "offers\n" : "offers nothing\n");
  for (size_t i = 0; i < MIN(position->offers.count, (size_t)MOST_OFFERS); i++)
    text_format(&note, "%s\n",
                prose_shorten(arena, event_words(arena, position->offers.items[i]), LONGEST_LABEL));
  if (position->offers.count > MOST_OFFERS)
    text_format(&note, "and %zu more\n", position->offers.count - MOST_OFFERS);
  return text_string(&note);
}

static void place_lane(struct chart *chart, struct lane *lane) {
  if (lane->is_shown && lane->x == 0) lane->x = (int)++chart->placed_lanes * chart->spacing;
}

/* Where there are too many, those that moved last are shown. They stand in the order of their first
 * moves, which keeps partners close. */
static void place_lanes(struct chart *chart, position_vec positions) {
  VEC_EACH (position, &positions) lane_of(chart, position->component)->position = position;
  for (size_t i = chart->steps.count; i-- > 0;)
    for (size_t k = 0; k < chart->steps.items[i]->participant_count; k++)
      show_lane(chart, lane_of(chart, chart->steps.items[i]->participants[k].component));
  bool has_room = chart->lanes.count <= MOST_LANES || chart->shown_lanes == 0;
  chart->spacing = NARROWEST_LANE;
  VEC_EACH (each, &chart->lanes) {
    struct lane *lane = *each;
    if (has_room) show_lane(chart, lane);
    if (!lane->is_shown) continue;
    lane->note = lane->position ? note_on(chart, lane->position) : "";
    int width = MAX(widest_line(lane->name), widest_line(lane->note));
    chart->spacing = MAX(chart->spacing, width + PADDING);
  }
  VEC_EACH (step, &chart->steps)
    for (size_t i = 0; i < (*step)->participant_count; i++)
      place_lane(chart, lane_of(chart, (*step)->participants[i].component));
  VEC_EACH (lane, &chart->lanes) place_lane(chart, *lane);
}

static int right_edge(const struct chart *chart) {
  return (int)chart->shown_lanes * chart->spacing + chart->spacing / 2;
}

static int middle(const struct chart *chart) {
  return (chart->spacing / 2 + right_edge(chart)) / 2;
}

static void add_label(struct chart *chart, int x, int y, const char *text, const char *colour) {
  Agnode_t *label = add_text(chart, x, y, text, colour);
  canvas_set(label, "style", "filled");
}

static void draw_step(struct chart *chart, const struct run_step *step, int y, bool is_fault) {
  bool is_internal = step->event == EVENT_TAU;
  const char *colour = is_fault ? ALARM : is_internal ? FAINT : INK;
  int left = INT32_MAX;
  int right = 0;
  for (size_t i = 0; i < step->participant_count; i++) {
    const struct lane *lane = lane_of(chart, step->participants[i].component);
    if (!lane->is_shown) continue;
    left = MIN(left, lane->x);
    right = MAX(right, lane->x);
    Agnode_t *dot = add_shape(chart, lane->x, y, "point");
    canvas_set(dot, "width", inches(chart, LINE / 2 + 1));
    canvas_set(dot, "height", inches(chart, LINE / 2 + 1));
    canvas_set(dot, "color", colour);
    canvas_set(dot, "fillcolor", is_internal ? "white" : colour);
  }
  const char *text = prose_shorten(chart->arena, step_words(chart->arena, step), LONGEST_LABEL);
  int half = widest_line(text) / 2 + CHARACTER;
  if (left > right) {
    add_label(chart, middle(chart), y, text, colour);
  } else if (left == right) {
    add_label(chart, left + half + CHARACTER, y, text, colour);
  } else {
    canvas_set(add_line(chart, left, y, right, y, colour), "style",
               is_internal ? "dashed" : "solid");
    add_label(chart, left + MAX(half, chart->spacing / 2), y - LINE + 3, text, colour);
  }
}

static void draw_divider(struct chart *chart, int y, const char *text, const char *colour) {
  canvas_set(add_line(chart, chart->spacing / 2, y, right_edge(chart), y, colour), "style",
             "dotted");
  add_label(chart, middle(chart), y, text, colour);
}

static bool touches_a_lane(struct chart *chart, const struct run_step *step) {
  for (size_t i = 0; i < step->participant_count; i++)
    if (lane_of(chart, step->participants[i].component)->is_shown) return true;
  return step->participant_count == 0;
}

/* Returns the new height. */
static int draw_gap(struct chart *chart, int y, size_t *left_out) {
  if (*left_out == 0) return y;
  draw_divider(chart, y + ROW,
               arena_format(chart->arena, "%zu step%s left out", *left_out, plural(*left_out)),
               FAINT);
  *left_out = 0;
  return y + ROW;
}

/* Returns the height that they reach. */
static int draw_steps(struct chart *chart, const struct counterexample *example, int y) {
  size_t count = chart->steps.count, candidates = 0;
  VEC_EACH (step, &chart->steps) candidates += touches_a_lane(chart, *step);
  size_t surplus = candidates > MOST_ROWS + 1 ? candidates - MOST_ROWS : 0;
  size_t number = 0, rank = 0, left_out = 0;
  for (size_t i = 0; i < count; i++) {
    const struct run_step *step = chart->steps.items[i];
    number += step->event != EVENT_TAU;
    if (i == example->steps.count) {
      y = draw_gap(chart, y, &left_out) + ROW;
      draw_divider(chart, y, "then for ever", ALARM);
    }
    bool is_candidate = touches_a_lane(chart, step);
    rank += is_candidate;
    if (!is_candidate || (rank > FIRST_ROWS && rank <= FIRST_ROWS + surplus)) {
      left_out++;
      continue;
    }
    y = draw_gap(chart, y, &left_out) + ROW;
    if (step->event != EVENT_TAU)
      add_text(chart, chart->spacing / 2 - LINE, y, arena_format(chart->arena, "%zu", number),
               FAINT);
    draw_step(chart, step, y, example->kind == VIOLATION_TRACE && i + 1 == count);
  }
  return draw_gap(chart, y, &left_out) + ROW;
}

static void draw_lanes(struct chart *chart, int bottom) {
  VEC_EACH (each, &chart->lanes) {
    const struct lane *lane = *each;
    if (!lane->is_shown) continue;
    add_line(chart, lane->x, 0, lane->x, bottom + LINE, PALE);
    add_box(chart, lane->x, 0, lane->name, "#e3ecf7");
    if (*lane->note)
      add_box(chart, lane->x, bottom + (int)prose_line_count(lane->note) * LINE / 2, lane->note,
              "#f6f7f9");
  }
}

static void add_events(struct arena *arena, struct text *title, const char *heading,
                       term_vec events) {
  text_add(title, heading);
  struct series series = {title, " ", .most = MOST_OFFERS};
  VEC_EACH (event, &events)
    if (series_next(&series))
      text_add(title, prose_shorten(arena, event_words(arena, *event), LONGEST_LABEL));
  series_end(&series);
  text_add(title, events.count ? ".\n" : " nothing.\n");
}

static void draw_title(struct chart *chart, const struct counterexample *example) {
  struct arena *arena = chart->arena;
  const struct finding *finding = chart->finding;
  struct text title = {.arena = arena};
  text_format(&title, "%s\n", prose_shorten(arena, finding->text, LONGEST_TITLE));
  const char *values = finding_values(arena, finding);
  if (*values) text_format(&title, "with %s\n", prose_shorten(arena, values, LONGEST_TITLE));
  text_format(&title, "%s\n", prose_shorten(arena, finding_summary(arena, finding), LONGEST_TITLE));
  bool is_refinement = finding->question->claim.kind == CLAIM_REFINES;
  if (is_refinement && example->kind == VIOLATION_REFUSAL)
    add_events(arena, &title, "It refuses", example->refused);
  if (is_refinement && example->kind == VIOLATION_TRACE)
    add_events(arena, &title, "The specification allows", example->allowed);
  if (chart->shown_lanes < chart->lanes.count)
    text_format(&title, "%zu of %zu components are shown.\n", chart->shown_lanes,
                chart->lanes.count);
  if (steps_visible_count(example->steps) < example->steps.count ||
      steps_visible_count(example->cycle) < example->cycle.count)
    text_add(&title, "Internal steps are hollow, and in brackets.\n");
  if (example->kind == VIOLATION_TRACE)
    text_add(&title, "At the foot, each component as it stands before the last event.\n");
  const char *lines = text_string(&title);
  canvas_set(add_text(chart, middle(chart), -ROW - (int)prose_line_count(lines) * (LINE + 2) / 2,
                      lines, INK),
             "fontsize", "13");
}

static Agraph_t *blank_chart(struct arena *arena) {
  static const char *const node_defaults[][2] = {
      {"label", ""},  {"fontname", "Helvetica"}, {"fontsize", "11"},
      {"width", "0"}, {"height", "0"},           {"margin", "0.02,0"},
      {"style", ""},  {"color", "transparent"},  {"fillcolor", "white"}};
  Agraph_t *canvas = canvas_new(arena);
  canvas_set(canvas, "layout", "nop2");
  canvas_set(canvas, "outputorder", "edgesfirst");
  canvas_set(canvas, "pad", "0.2");
  for (size_t i = 0; i < COUNT_OF(node_defaults); i++)
    canvas_set_default(canvas, AGNODE, node_defaults[i][0], node_defaults[i][1]);
  canvas_set_default(canvas, AGEDGE, "dir", "none");
  return canvas;
}

void chart_finding(struct arena *arena, struct text *out, const struct finding *finding,
                   const char *format) {
  const struct counterexample *example = finding->answer.result.counterexample;
  struct chart chart = {.arena = arena,
                        .canvas = blank_chart(arena),
                        .finding = finding,
                        .lane_by_name.arena = arena};
  VEC_EACH (step, &example->steps) VEC_PUSH(arena, &chart.steps, step);
  VEC_EACH (step, &example->cycle) VEC_PUSH(arena, &chart.steps, step);
  place_lanes(&chart, example->positions);
  draw_title(&chart, example);
  draw_lanes(&chart, draw_steps(&chart, example, LINE / 2));
  if (!canvas_write(out, chart.canvas, format, LAYOUT_LAYERED))
    fail(FAILURE_LIMIT, (struct span){}, "Graphviz could not paint the chart");
}
