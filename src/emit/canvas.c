#include "emit/canvas.h"

#include "base/budget.h"
#include "base/isolation.h"

#include <gvc.h>
#include <stdio.h>
#include <string.h>
#include <sys/resource.h>

enum { MOST_LAYOUT_SECONDS = 6 };

static void close_canvas(void *canvas) { agclose(canvas); }

/* Graphviz orders subgraphs by their numbers, which by default are the addresses of their names. If
 * a name is refused, it counts up instead and keeps the name itself. */
static long number_object(void *state, int kind, char *name, IDTYPE *number, int creates) {
  return kind == AGRAPH && name ? 0 : AgIdDisc.map(state, kind, name, number, creates);
}

Agraph_t *canvas_new(struct arena *arena) {
  Agiddisc_t *numbering = ARENA_COPY(arena, Agiddisc_t, &AgIdDisc, 1);
  numbering->map = number_object;
  Agraph_t *canvas = agopen("symcsp", Agdirected, &(Agdisc_t){.id = numbering});
  arena_defer(arena, close_canvas, canvas);
  return canvas;
}

void canvas_set(void *object, const char *attribute, const char *value) {
  agsafeset(object, (char *)attribute, (char *)value, "");
}

void canvas_set_default(Agraph_t *canvas, int kind, const char *attribute, const char *value) {
  agattr(canvas, kind, (char *)attribute, (char *)value);
}

static const char *escape(struct arena *arena, const char *lines, const char *line_end,
                          const char *backslash) {
  struct text text = {.arena = arena};
  for (const char *at = lines; *at; at++) {
    size_t plain = strcspn(at, "\n\\&");
    text_add_bytes(&text, at, plain);
    at += plain;
    if (!*at) break;
    text_add(&text, *at == '\n' ? line_end : *at == '&' ? "&amp;" : backslash);
  }
  return text_string(&text);
}

void canvas_set_label(struct arena *arena, void *object, const char *lines, bool flush_left) {
  canvas_set(object, "label", escape(arena, lines, flush_left ? "\\l" : "\\n", "\\\\"));
}

/* A browser drops a plain space, and the text would touch the line. */
void canvas_set_arrow_label(struct arena *arena, Agedge_t *edge, const char *lines) {
  struct text padded = {.arena = arena};
  for (const char *end; (end = strchr(lines, '\n')); lines = end + 1)
    text_format(&padded, "\u00a0%.*s \n", (int)(end - lines), lines);
  canvas_set_label(arena, edge, text_string(&padded), true);
}

/* Graphviz reads the escapes of a tooltip twice. */
void canvas_set_tooltip(struct arena *arena, void *object, const char *attribute,
                        const char *lines) {
  if (*lines) canvas_set(object, attribute, escape(arena, lines, "\\n", "\\\\\\\\"));
}

static void choose_method(Agraph_t *canvas, enum layout_method method) {
  if (method == LAYOUT_LAYERED) return;
  canvas_set(canvas, "splines", "line");
  if (method == LAYOUT_HURRIED) {
    canvas_set(canvas, "nslimit", "1");
    canvas_set(canvas, "nslimit1", "1");
    canvas_set(canvas, "mclimit", "0.1");
  } else {
    canvas_set(canvas, "layout", "sfdp");
    canvas_set(canvas, "overlap", "prism");
    canvas_set(canvas, "sep", "+30");
    canvas_set(canvas, "outputorder", "edgesfirst");
  }
}

/* A failure cannot unwind through Graphviz, so it waits here while the write is refused. */
struct outlet {
  struct text *out;
  const char *bytes;
  size_t length;
  struct failure failure;
};

static void append(void *data) {
  const struct outlet *outlet = data;
  budget_poll();
  text_add_bytes(outlet->out, outlet->bytes, outlet->length);
}

static ssize_t pour(void *data, const char *bytes, size_t length) {
  struct outlet *outlet = data;
  outlet->bytes = bytes;
  outlet->length = length;
  bool is_written = !outlet->failure.kind && failure_catch(append, outlet, &outlet->failure);
  return is_written ? (ssize_t)length : 0;
}

static void write_dot(struct text *out, Agraph_t *canvas, enum layout_method method) {
  choose_method(canvas, method);
  struct outlet outlet = {.out = out};
  FILE *stream = fopencookie(&outlet, "w", (cookie_io_functions_t){.write = pour});
  if (!stream) fail(FAILURE_EXHAUSTED, (struct span){}, "out of memory while writing DOT");
  agwrite(canvas, stream);
  fclose(stream);
  if (outlet.failure.kind) failure_raise(&outlet.failure);
}

struct painting {
  Agraph_t *canvas;
  const char *format;
  enum layout_method method;
};

/* In a process of its own, which frees nothing. It writes nothing if it has no renderer. */
static void paint(void *data, struct text *out) {
  const struct painting *painting = data;
  setrlimit(RLIMIT_CPU, &(struct rlimit){MOST_LAYOUT_SECONDS, MOST_LAYOUT_SECONDS});
  agseterr(AGMAX);
  GVC_t *context = gvContext();
  if (gvLayout(context, painting->canvas, painting->method == LAYOUT_SPRINGS ? "sfdp" : "dot") != 0)
    fail(FAILURE_LIMIT, (struct span){}, "Graphviz found no layout");
  char *bytes;
  unsigned length;
  if (gvRenderData(context, painting->canvas, painting->format, &bytes, &length) == 0)
    text_add_bytes(out, bytes, length);
}

/* Graphviz does not say why it could not load a plugin. */
[[noreturn]] static void fail_to_render(const char *format) {
  struct rlimit space;
  if (getrlimit(RLIMIT_AS, &space) == 0 && space.rlim_cur != RLIM_INFINITY)
    fail(FAILURE_EXHAUSTED, (struct span){},
         "Graphviz cannot load its writer of %s, perhaps for the limit on memory", format);
  fail(FAILURE_INPUT, (struct span){}, "this installation of Graphviz cannot write %s", format);
}

static bool try_method(struct text *out, Agraph_t *canvas, const char *format,
                       enum layout_method method) {
  choose_method(canvas, method);
  size_t before = out->length;
  enum isolation_outcome outcome =
      isolation_run(paint, &(struct painting){canvas, format, method}, out);
  if (outcome == ISOLATION_NOT_STARTED)
    fail(FAILURE_EXHAUSTED, (struct span){},
         "cannot start drawing: the system is short of processes, files or memory");
  if (outcome == ISOLATION_FINISHED && out->length == before) fail_to_render(format);
  return outcome == ISOLATION_FINISHED;
}

/* So that every run gives the same bytes. Spaces keep the file's offsets right. */
static void blank_creation_date(struct text *pdf) {
  static const char key[] = "/CreationDate (";
  char *start = memmem(pdf->bytes, pdf->length, key, strlen(key));
  char *end = start ? strchr(start, ')') : nullptr;
  if (end) memset(start, ' ', (size_t)(end + 1 - start));
}

bool canvas_write(struct text *out, Agraph_t *canvas, const char *format,
                  enum layout_method method) {
  if (strcmp(format, "dot") == 0) {
    write_dot(out, canvas, method);
    return true;
  }
  /* In inches. A larger bitmap is scaled down. */
  if (strcmp(format, "png") == 0) canvas_set(canvas, "size", "60,60");
  while (method < LAYOUT_NONE && !try_method(out, canvas, format, method)) method++;
  if (method == LAYOUT_NONE) return false;
  if (strcmp(format, "pdf") == 0) blank_creation_date(out);
  return true;
}
