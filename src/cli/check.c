#include "base/vec.h"
#include "cli/cli.h"

#include <glib.h>
#include <string.h>

static bool read_lines(struct invocation *invocation) {
  uint64_t *lines = ARENA_ARRAY(invocation->arena, uint64_t, invocation->lines.count);
  invocation->check.lines = lines;
  invocation->check.line_count = invocation->lines.count;
  for (size_t i = 0; i < invocation->lines.count; i++) {
    if (!read_count(invocation->lines.items[i], UINT32_MAX, &lines[i])) {
      console_error("--line needs a whole number above 0, found '%s'", invocation->lines.items[i]);
      return false;
    }
  }
  return true;
}

/* NAME=2..6 */
static bool read_sizes(struct arena *arena, const char *text, struct symcsp_sizes *out) {
  char *name = arena_format(arena, "%s", text);
  char *equals = strchr(name, '=');
  char *dots = equals ? strstr(equals, "..") : nullptr;
  if (!dots) return false;
  *equals = *dots = '\0';
  out->name = g_strstrip(name);
  return g_ascii_string_to_signed(g_strstrip(equals + 1), 10, -INT64_MAX, INT64_MAX, &out->first,
                                  nullptr) &&
         g_ascii_string_to_signed(g_strstrip(dots + 2), 10, -INT64_MAX, INT64_MAX, &out->last,
                                  nullptr);
}

/* The script is loaded at the first size, so that a wrong name is reported before any verdict. */
static bool take_sizes(struct invocation *invocation) {
  struct symcsp_list *values = &invocation->overrides.values;
  const char **items = ARENA_COPY(invocation->arena, const char *, values->items, values->count);
  values->items = items;
  for (size_t i = 0; i < values->count; i++) {
    struct symcsp_sizes sizes;
    if (!read_sizes(invocation->arena, items[i], &sizes)) continue;
    if (invocation->check.sizes.name) {
      console_error("only one --set can be a range");
      return false;
    }
    invocation->check.sizes = sizes;
    items[i] = arena_format(invocation->arena, "%s=%" G_GINT64_FORMAT, sizes.name, sizes.first);
  }
  return true;
}

const struct symcsp_checking *check_style(struct invocation *invocation) {
  struct symcsp_checking *check = &invocation->check;
  check->format = invocation->format;
  check->no_reduce = invocation->view.no_reduce;
  check->explain = invocation->view.explain;
  check->colour = console_output_has_colour();
  check->write = console_write;
  return check;
}

/* The verdicts go to standard output as they come, so the request's result is the chart. */
static enum symcsp_status request(struct symcsp *session, struct invocation *invocation) {
  invocation->check.keeps_counterexample = invocation->output || invocation->is_loaded;
  enum symcsp_status status = symcsp_check(session, check_style(invocation));
  if (!invocation->output) return status;
  console_report(session, status);
  const char *format = output_format_of_name(invocation->arena, invocation->output);
  return symcsp_worst(status, symcsp_chart(session, format));
}

static bool can_draw(struct invocation *invocation) {
  const char *format = output_format_of_name(invocation->arena, invocation->output);
  if (format && g_strv_contains((const char *[]){"svg", "png", "pdf", nullptr}, format))
    return true;
  console_error("--draw needs a file that ends in .svg, .png or .pdf");
  return false;
}

static enum symcsp_status request_dead(struct symcsp *session, struct invocation *invocation) {
  const struct symcsp_list *operands = &invocation->operands;
  return symcsp_dead(session, operands->count > 1 ? operands->items[1] : nullptr,
                     check_style(invocation));
}

static enum symcsp_status run_dead(struct symcsp *session, struct invocation *invocation) {
  if (invocation->output || invocation->lines.count || invocation->check.assertions.count ||
      invocation->check.engine)
    return console_error("--dead cannot be used with --draw, --line, --assert or --engine; to look "
                         "at one process, name it after the file");
  return output_load_and_request(session, invocation, request_dead);
}

static enum symcsp_status run(struct symcsp *session, struct invocation *invocation) {
  if (invocation->dead) return run_dead(session, invocation);
  if (invocation->operands.count > 1)
    return console_error("too many operands; an assertion goes after --assert");
  if (!read_lines(invocation) || !take_sizes(invocation)) return SYMCSP_BAD_INPUT;
  if (invocation->output && !can_draw(invocation)) return SYMCSP_BAD_INPUT;
  return output_load_and_request(session, invocation, request);
}

const struct command check_command = {
    .name = "check",
    .operands = "FILE",
    .summary = "check the assertions of a script",
    .example = "symcsp check philosophers.csp --assert 'Table(5, false) :[deadlock free]'",
    .least_operands = 1,
    .most_operands = 2,
    .run = run,
};
