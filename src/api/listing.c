/* What a script declares: its names, their types, and its assertions. */
#include "api/enter.h"
#include "api/question.h"
#include "emit/finding.h"
#include "emit/prose.h"
#include "syntax/print.h"
#include "types/type.h"

#include <glib.h>
#include <string.h>

static void add_type(struct text *out, const struct type *type) {
  text_add(out, " :: ");
  type_print(out, type);
  text_add(out, "\n");
}

static void show_type(struct job *job, const void *text) {
  const struct node *expression = job_expression(job, PROMPT_ORIGIN, text, EXPECT_ANY, nullptr);
  print_node(job->output, expression, nullptr);
  add_type(job->output, expression->type);
}

enum symcsp_status symcsp_type(struct symcsp *session, const char *expression) {
  return job_run(session, show_type, expression);
}

/* Without those that a later declaration hides. */
static binding_vec globals_from(struct job *job, const char *prefix) {
  const struct program *program = job_script(job)->program;
  binding_vec found = {};
  VEC_EACH (global, &program->globals)
    if (g_str_has_prefix((*global)->name, prefix) &&
        program_find(program, (*global)->name) == *global)
      VEC_PUSH(job->arena, &found, *global);
  return found;
}

static void list_names(struct job *job, const void *prefix) {
  binding_vec globals = globals_from(job, prefix);
  VEC_EACH (global, &globals) text_format(job->output, "%s\n", (*global)->name);
  for (enum builtin builtin = 0; builtin < BUILTIN_TOTAL; builtin++)
    if (g_str_has_prefix(builtin_name(builtin), prefix))
      text_format(job->output, "%s\n", builtin_name(builtin));
}

enum symcsp_status symcsp_names(struct symcsp *session, const char *prefix) {
  return job_run(session, list_names, prefix);
}

static bool gives_process(const struct type *type) {
  while (type_kind(type) == TYPE_FUNCTION) type = type_part(type, type_part_count(type) - 1);
  return type_kind(type) == TYPE_PROC;
}

static void list_processes(struct job *job, const void *prefix) {
  binding_vec globals = globals_from(job, prefix);
  VEC_EACH (global, &globals) {
    if (!gives_process((*global)->type)) continue;
    text_add(job->output, (*global)->name);
    add_type(job->output, (*global)->type);
  }
}

enum symcsp_status symcsp_processes(struct symcsp *session, const char *prefix) {
  return job_run(session, list_processes, prefix);
}

static void list_assertions(struct job *job, const void *) {
  const struct script *script = job_script(job);
  const node_vec *assertions = &script->program->assertions;
  for (size_t i = 0; i < assertions->count; i++) {
    const struct node *node = assertions->items[i];
    text_format(job->output, "%3zu  %s: %s\n", i + 1,
                place_words(job->arena, script->files.items[0], node->span),
                prose_shorten(job->arena, assertion_text(job->arena, node), SIZE_MAX));
  }
}

enum symcsp_status symcsp_assertions(struct symcsp *session) {
  return job_run(session, list_assertions, nullptr);
}
