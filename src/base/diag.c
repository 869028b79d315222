#include "base/diag.h"

#include <glib.h>
#include <string.h>

/* A longer line is shown as a window around the start of the span. */
enum { WINDOW_CHARACTERS = 120, LEAD_CHARACTERS = 60 };

#define BOLD "\033[1m"
#define GREEN "\033[1;32m"
#define PLAIN "\033[0m"
#define INDENT "  "
#define TAB "    "
#define ELLIPSIS "..."

static const struct {
  const char *name, *colour;
} severities[] = {
    [SEVERITY_ERROR] = {"error", "\033[1;31m"},
    [SEVERITY_WARNING] = {"warning", "\033[1;35m"},
    [SEVERITY_NOTE] = {"note", "\033[1;36m"},
};

[[gnu::format(printf, 4, 0)]] static void record(struct diag *diag, enum severity severity,
                                                 struct span span, const char *format,
                                                 va_list arguments) {
  const char *message = arena_vformat(diag->arena, format, arguments);
  VEC_PUSH(diag->arena, &diag->list, (struct diagnostic){severity, span, message});
  diag->error_count += severity == SEVERITY_ERROR;
}

void diag_error(struct diag *diag, struct span span, const char *format, ...) {
  va_list arguments;
  va_start(arguments, format);
  record(diag, SEVERITY_ERROR, span, format, arguments);
  va_end(arguments);
}

void diag_warning(struct diag *diag, struct span span, const char *format, ...) {
  va_list arguments;
  va_start(arguments, format);
  record(diag, SEVERITY_WARNING, span, format, arguments);
  va_end(arguments);
}

void diag_note(struct diag *diag, struct span span, const char *format, ...) {
  va_list arguments;
  va_start(arguments, format);
  record(diag, SEVERITY_NOTE, span, format, arguments);
  va_end(arguments);
}

/* Adds the character at `at` in a form that cannot disturb a terminal, and returns its width. */
static size_t add_character(struct text *out, const char *at) {
  gunichar character = g_utf8_get_char(at);
  if (character == '\t') {
    text_add(out, TAB);
    return strlen(TAB);
  }
  if (g_unichar_iscntrl(character) || g_unichar_type(character) == G_UNICODE_FORMAT) {
    size_t before = out->length;
    text_format(out, "<U+%04X>", character);
    return out->length - before;
  }
  text_add_bytes(out, at, (size_t)(g_utf8_next_char(at) - at));
  if (g_unichar_iszerowidth(character)) return 0;
  return g_unichar_iswide(character) ? 2 : 1;
}

static void add_printable(struct text *out, const char *string) {
  char *valid = g_utf8_make_valid(string, -1);
  arena_defer(out->arena, g_free, valid);
  for (const char *at = valid; *at; at = g_utf8_next_char(at)) {
    if (*at == '\n')
      text_add(out, "\n");
    else
      add_character(out, at);
  }
}

static void add_style(struct text *out, bool colour, const char *style) {
  if (colour) text_add(out, style);
}

static void add_heading(struct text *out, bool colour, const struct diagnostic *diagnostic) {
  struct span span = diagnostic->span;
  add_style(out, colour, BOLD);
  add_printable(out, span.source ? span.source->path : "symcsp");
  if (span.source) text_format(out, ":%u:%u", span_line(span), span_column(span));
  text_add(out, ": ");
  add_style(out, colour, severities[diagnostic->severity].colour);
  text_format(out, "%s:", severities[diagnostic->severity].name);
  add_style(out, colour, PLAIN);
  text_add(out, " ");
  add_printable(out, diagnostic->message);
  text_add(out, "\n");
}

static bool ends_line(const char *at) { return !*at || *at == '\n' || *at == '\r'; }

static const char *window_start(const char *line, const char *marked) {
  const char *at = line;
  for (int i = 0; i < WINDOW_CHARACTERS && !ends_line(at); i++) at = g_utf8_next_char(at);
  if (ends_line(at)) return line;
  at = marked;
  for (int i = 0; i < LEAD_CHARACTERS && at > line; i++) at = g_utf8_prev_char(at);
  return at;
}

/* In terminal columns. */
struct marker {
  size_t offset, width;
};

static struct marker add_line(struct text *out, struct span span) {
  const char *text = span.source->text;
  const char *line = text + span.source->line_starts[span_line(span) - 1];
  const char *at = window_start(line, text + span.start);
  const char *lead = at == line ? INDENT : INDENT ELLIPSIS;
  struct marker marker = {.offset = strlen(lead)};
  text_add(out, lead);
  for (int i = 0; i < WINDOW_CHARACTERS && !ends_line(at); i++, at = g_utf8_next_char(at)) {
    size_t width = add_character(out, at);
    if (at < text + span.start)
      marker.offset += width;
    else if (at < text + span.end)
      marker.width += width;
  }
  text_add(out, ends_line(at) ? "\n" : ELLIPSIS "\n");
  return marker;
}

static void add_marker(struct text *out, bool colour, struct marker marker) {
  text_format(out, "%*s", (int)marker.offset, "");
  add_style(out, colour, GREEN);
  text_add(out, "^");
  for (size_t i = 1; i < marker.width; i++) text_add(out, "~");
  add_style(out, colour, PLAIN);
  text_add(out, "\n");
}

void diag_render(const struct diag *diag, bool colour, struct text *out) {
  VEC_EACH (diagnostic, &diag->list) {
    add_heading(out, colour, diagnostic);
    if (diagnostic->span.source) add_marker(out, colour, add_line(out, diagnostic->span));
  }
}
