/* Fills in page.html, where `@@name@@` stands for a part that is made here. */
#include "base/map.h"
#include "emit/emit.h"
#include "emit/json_value.h"
#include "emit/marks.h"
#include "emit/prose.h"
#include "process/network.h"

#include <glib.h>
#include <string.h>

static const unsigned char page_template[] = {
#embed "page.html" suffix(, 0)
};

struct page {
  struct arena *arena;
  struct text *out;
  const struct subject *subject;
  const struct graph *graph;
  enum detail detail;
};

static void add_escaped(const struct page *page, const char *text, size_t length) {
  char *escaped = g_markup_escape_text(text, (gssize)length);
  arena_defer(page->arena, g_free, escaped);
  text_add(page->out, escaped);
}

static void add_prose(const struct page *page, const char *text) {
  text = prose_shorten(page->arena, text, SIZE_MAX);
  add_escaped(page, text, strlen(text));
}

static void add_svg(const struct page *page, const struct text *svg) {
  text_add(page->out, strstr(text_string(svg), "<svg"));
}

/* A `<` can only be inside a string, and there it could end the element. */
static void add_json(const struct page *page, const struct text *json) {
  for (const char *at = text_string(json); *at; at++) {
    if (*at == '<')
      text_add(page->out, "\\u003c");
    else
      text_add_bytes(page->out, at, 1);
  }
}

static void write_title(void *data) {
  const struct page *page = data;
  add_prose(page, page->subject->text);
  if (page->subject->keeps_only_traces) text_add(page->out, " (only its traces)");
}

static void write_graph(void *data) {
  const struct page *page = data;
  struct text svg = {.arena = page->arena};
  emit_picture(page->arena, &svg, page->subject, page->graph, "svg", page->detail);
  add_svg(page, &svg);
}

static void write_structure(void *data) {
  const struct page *page = data;
  struct text svg = {.arena = page->arena};
  emit_structure(page->arena, &svg, page->subject, "svg", false, page->detail);
  add_svg(page, &svg);
}

static void write_source(const struct page *page, const struct source *source) {
  text_add(page->out, "<h3>");
  add_prose(page, source->path);
  text_add(page->out, "</h3><pre data-file=\"");
  add_prose(page, source->path);
  text_add(page->out, "\">");
  for (uint32_t i = 0; i < source->line_count; i++) {
    const char *line = source->text + source->line_starts[i];
    text_add(page->out, "<span>");
    add_escaped(page, line, strcspn(line, "\r\n"));
    text_add(page->out, "\n</span>");
  }
  text_add(page->out, "</pre>");
}

static void write_sources(void *data) {
  const struct page *page = data;
  struct map written = {.arena = page->arena};
  struct arena *scratch = arena_new(page->arena);
  VEC_EACH (state, &page->graph->states) {
    VEC_EACH (transition, &state->transitions) {
      span_vec spans = transition_sources(scratch, transition, MOST_SOURCES);
      VEC_EACH (span, &spans) {
        if (map_add(&written, span->source)) write_source(page, span->source);
      }
      arena_clear(scratch);
    }
  }
}

static void write_script(void *data) {
  const struct page *page = data;
  if (page->subject->keeps_only_traces || graph_first_of_kind(page->graph, STATE_FRONTIER))
    fail(FAILURE_INPUT, (struct span){}, "this graph shows only some of what the process does");
  struct text script = {.arena = page->arena};
  emit_script(page->arena, &script, page->subject, page->graph, &(struct script_style){});
  add_escaped(page, script.bytes, script.length);
}

static void write_data(void *data) {
  const struct page *page = data;
  struct text json = {.arena = page->arena};
  emit_json(page->arena, &json, page->subject, page->graph);
  add_json(page, &json);
}

static void write_components(void *data) {
  const struct page *page = data;
  const struct network *outline = network_outline(page->arena, page->subject->whole);
  json_t *names = json_owned(page->arena, json_array());
  VEC_EACH (component, &outline->components) json_append(names, json_string(component->name));
  struct text json = {.arena = page->arena};
  json_write(page->arena, &json, names, 0);
  add_json(page, &json);
}

static const struct part {
  const char *name;
  void (*write)(void *page);
  bool may_fail; /* the page then says why, in its place */
} parts[] = {
    {"title", write_title, false},           {"graph", write_graph, false},
    {"structure", write_structure, true},    {"sources", write_sources, false},
    {"script", write_script, true},          {"data", write_data, false},
    {"components", write_components, false},
};

static void write_part(struct page *page, const struct part *part) {
  struct failure failure;
  if (failure_try(part->write, page, &failure)) return;
  if (!part->may_fail) failure_raise(&failure);
  text_format(page->out, "<p>There is no %s: ", part->name);
  add_prose(page, failure.cause.message);
  text_add(page->out, ".</p>");
}

void emit_page(struct arena *arena, struct text *out, const struct subject *subject,
               const struct graph *graph, enum detail detail) {
  static const char bracket[] = "@@";
  struct page page = {arena, out, subject, graph, detail};
  const char *at = (const char *)page_template;
  for (const char *start; (start = strstr(at, bracket));) {
    text_add_bytes(out, at, (size_t)(start - at));
    const char *name = start + strlen(bracket);
    for (size_t i = 0; i < COUNT_OF(parts); i++)
      if (g_str_has_prefix(name, parts[i].name)) write_part(&page, &parts[i]);
    at = strstr(name, bracket) + strlen(bracket);
  }
  text_add(out, at);
}
