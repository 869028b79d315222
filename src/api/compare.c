/* Whether two processes, perhaps of two scripts, are equal. */
#include "api/equation.h"
#include "api/question.h"
#include "api/twin.h"
#include "api/view.h"
#include "data/error.h"
#include "emit/prose.h"
#include "syntax/print.h"

#include <string.h>

struct comparing {
  const struct symcsp_view *view;
  const char *path, *process;
  const struct symcsp_checking *style;
};

struct work {
  struct job *job;
  const struct comparing *request;
  struct equation equation;
  struct comparison comparison;
  bool is_json;
};

static bool is_same_script(const struct script *script, const char *path) {
  return !path || strcmp(path, script->files.items[0]->path) == 0;
}

/* The other version of a script, or its sequential form, may lack a constant. */
static override_vec overrides_for(struct job *job, const struct node *tree) {
  struct script *first = job_script(job);
  override_vec overrides = {};
  if (first->overrides.count == 0) return overrides;
  const struct script *plain =
      script_companion(job, first, node_clone(first->arena, tree), overrides, false);
  VEC_EACH (override, &first->overrides)
    if (program_find(plain->program, override->name->text))
      VEC_PUSH(job->arena, &overrides, *override);
  return overrides;
}

static struct script *read_second(struct job *job, const char *path) {
  struct script *first = job_script(job);
  source_vec files = {};
  struct node *tree = parse_file(first->arena, path, &files, &job->diag);
  if (!tree) job_abandon(job);
  struct script *second = script_companion(job, first, tree, overrides_for(job, tree), true);
  second->files = files;
  return second;
}

/* A parameter of the second process is that of the first which has its name. */
static term evaluate_second(struct work *work, const struct subject *subject,
                            const struct twin *twin, const struct node *expression,
                            binding_vec parameters) {
  struct arena *arena = work->job->arena;
  const struct script *script = twin->script;
  VEC_EACH (parameter, &parameters)
    VEC_EACH (known, &subject->parameters)
      if (*known != *parameter && (*known)->name == (*parameter)->name)
        twin_share_parameter(twin, arena, subject->evaluator, *known, *parameter);
  question_add_parameters(arena, &work->equation.setting, script->evaluator, parameters);
  question_add_parameters(arena, &work->equation.setting, script->evaluator,
                          script->program->parameters);
  term process = evaluate(script->evaluator, expression);
  if (term_is_error(process)) error_raise(process);
  return process;
}

static const char *side_name(struct arena *arena, const char *process,
                             const struct script *script) {
  return arena_format(arena, "%s (%s)", process, script->files.items[0]->path);
}

static void set_up(struct work *work) {
  struct job *job = work->job;
  const struct comparing *request = work->request;
  struct equation *equation = &work->equation;
  struct script *first = job_script(job);
  const struct subject *subject = view_subject(job, request->view);
  question_add_parameters(job->arena, &equation->setting, first->evaluator, subject->parameters);
  equation->setting.assumption = subject->assumption;
  const struct twin *twin = &(struct twin){.script = first};
  if (!is_same_script(first, request->path))
    twin = twin_new(job->arena, first, read_second(job, request->path), false);
  binding_vec parameters = {};
  const struct node *expression =
      script_expression(job, twin->script, "<process>", request->process, &parameters);
  term second = evaluate_second(work, subject, twin, expression, parameters);
  equation->sides[0] = twin_process(twin, 0, subject->process);
  equation->sides[1] = twin_process(twin, 1, second);
  struct text text = {.arena = job->arena};
  print_node(&text, expression, nullptr);
  bool is_one = twin->script == first;
  equation->home = is_one ? first->files.items[0] : nullptr;
  equation->names[0] = is_one ? subject->text : side_name(job->arena, subject->text, first);
  equation->names[1] =
      is_one ? text_string(&text) : side_name(job->arena, text_string(&text), twin->script);
}

static void write_text(const struct work *work, struct text *out) {
  static const char *const endings[] = {[VERDICT_PASS] = "are equal in F and FD",
                                        [VERDICT_FAIL] = "differ",
                                        [VERDICT_UNKNOWN] = "may or may not be equal",
                                        [VERDICT_ERROR] = "cannot be compared"};
  struct arena *arena = work->job->arena;
  const struct equation *equation = &work->equation;
  const struct symcsp_checking *style = work->request->style;
  enum verdict verdict = work->comparison.verdict->verdict;
  text_format(out, "%s and %s %s%s.\n", prose_shorten(arena, equation->names[0], SIZE_MAX),
              prose_shorten(arena, equation->names[1], SIZE_MAX), endings[verdict],
              verdict == VERDICT_PASS ? question_scope(arena, &equation->setting) : "");
  if (verdict == VERDICT_PASS && !style->explain) return;
  text_add(out, "\n");
  VEC_EACH (finding, &work->comparison.findings)
    report_finding(arena, out, finding, (struct report_style){style->colour, style->explain});
}

static void write_json(const struct work *work, struct text *out) {
  text_format(out, "{\"verdict\": \"%s\",\n \"results\": [",
              verdict_name(work->comparison.verdict->verdict));
  VEC_EACH (finding, &work->comparison.findings) {
    text_add(out, finding == work->comparison.findings.items ? "\n  " : ",\n  ");
    report_finding_json(work->job->arena, out, finding);
  }
  text_add(out, "]}\n");
}

static void write_comparison(void *data) {
  const struct work *work = data;
  struct text *out = work->job->output;
  *out = (struct text){.arena = out->arena};
  (work->is_json ? write_json : write_text)(work, out);
}

static void compare(struct job *job, const void *data) {
  const struct comparing *request = data;
  const struct symcsp_checking *style = request->style;
  struct work work = {
      .job = job, .request = request, .is_json = job_wants_json(job, style->format)};
  struct prove_options options = job_prove_options(job, style);
  set_up(&work);
  work.comparison = equation_decide(job, job->arena, &work.equation, &options);
  job_insist(job, write_comparison, &work);
  const struct finding *verdict = work.comparison.verdict;
  if (verdict->verdict == VERDICT_ERROR) failure_report(verdict->answer.result.reason, &job->diag);
  job_note_verdict(job, verdict->verdict);
}

enum symcsp_status symcsp_compare(struct symcsp *session, const struct symcsp_view *first,
                                  const char *path, const char *second,
                                  const struct symcsp_checking *style) {
  static const struct symcsp_checking plain;
  return job_run(session, compare,
                 &(struct comparing){first, path, second, style ? style : &plain});
}
