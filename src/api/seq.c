/* A process's sequential script. */
#include "api/verify.h"
#include "emit/emit.h"

#include <glib.h>
#include <stdlib.h>
#include <string.h>

struct seq_request {
  const struct symcsp_view *view;
  const struct symcsp_seq_style *style;
};

static const char *checked_name(struct job *job, const char *name) {
  if (!name) return nullptr;
  struct span text = script_text(job_script(job), "<name>", name);
  struct diag ignored = {.arena = job->arena};
  const struct node *node = parse_expression(job->arena, text, &ignored);
  if (!node || node->kind != NODE_NAME || strcmp(node->text, name) != 0 || strchr(name, ':'))
    fail(FAILURE_INPUT, text, "--name needs a name that CSPm allows, such as Flat");
  for (enum builtin builtin = 0; builtin < BUILTIN_TOTAL; builtin++)
    if (strcmp(builtin_name(builtin), name) == 0)
      fail(FAILURE_INPUT, text, "'%s' is built in; choose another --name", name);
  return name;
}

/* Absolute, with no links, and ending in a slash. */
static const char *folder_of(struct arena *arena, const char *path) {
  char *folder = g_path_get_dirname(path);
  arena_defer(arena, g_free, folder);
  char *real = realpath(folder, nullptr);
  if (!real) fail(FAILURE_INPUT, (struct span){}, "cannot find the folder '%s'", folder);
  arena_defer(arena, free, real);
  return arena_format(arena, "%s%s", real, real[1] ? "/" : "");
}

static const char *relative_path(struct arena *arena, const char *from_file, const char *to_file) {
  const char *from = folder_of(arena, from_file);
  const char *to = folder_of(arena, to_file);
  size_t shared = 0;
  for (size_t i = 0; from[i] && from[i] == to[i]; i++)
    if (from[i] == '/') shared = i + 1;
  struct text path = {.arena = arena};
  for (const char *at = from + shared; *at; at++)
    if (*at == '/') text_add(&path, "../");

  text_format(&path, "%s%s", to + shared, path_name(to_file));
  return text_string(&path);
}

static const char *path_to_include(struct job *job, const char *destination, const char *name) {
  const struct script *script = job_script(job);
  const char *path = script->files.items[0]->path;
  if (script->is_overridden)
    fail(FAILURE_INPUT, (struct span){},
         "--beside includes the script as it is, so it cannot be used with --set or --param");
  if (!g_file_test(path, G_FILE_TEST_IS_REGULAR))
    fail(FAILURE_INPUT, (struct span){}, "--beside needs a script that is a file");
  const struct binding *taken = name ? program_find(script->program, name) : nullptr;
  if (taken)
    fail(FAILURE_INPUT, taken->span, "the script defines '%s' already; choose another with --name",
         name);
  return destination ? relative_path(job->arena, destination, path) : path;
}

static void write_script(struct job *job, const void *data) {
  const struct seq_request *request = data;
  struct script_style style = {.name = checked_name(job, request->style->name)};
  if (request->style->beside && (request->view->part || request->view->reveal.count > 0))
    fail(FAILURE_INPUT, (struct span){},
         "--beside must name the process in CSPm, so it cannot be used with --part or --reveal");
  if (request->view->depth || request->view->keeps)
    fail(FAILURE_INPUT, (struct span){}, "a script must keep all that the process does");
  if (request->style->beside)
    style.beside = path_to_include(job, request->style->destination, style.name);
  struct subject *subject = view_subject(job, request->view);
  struct graph *graph = view_graph(job, request->view, subject, true);
  const char *name = emit_script(job->arena, job->output, subject, graph, &style);
  if (!style.name && strcmp(name, SCRIPT_NAME) != 0)
    text_format(&job->summary, "The process is called %s, since " SCRIPT_NAME " is taken.\n", name);
  const char *destination = request->style->destination;
  if (request->style->verify)
    verify_script(job, subject, graph, name, destination ? destination : "<sequential>");
}

static void write_script_or_advise(struct job *job, const void *data) {
  const struct seq_request *request = data;
  view_work(job, request->view, write_script, request);
}

enum symcsp_status symcsp_seq(struct symcsp *session, const struct symcsp_view *view,
                              const struct symcsp_seq_style *style) {
  static const struct symcsp_seq_style plain;
  return job_run(session, write_script_or_advise,
                 &(struct seq_request){view, style ? style : &plain});
}
