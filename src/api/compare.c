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
  struct arena *arena; /* of what a counterexample refers to */
  const struct comparing *request;
  const struct subject *subject;
  const struct twin *twin;
  const struct node *second;
  binding_vec second_parameters;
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

/* Null if the first process has no parameter of that name. */
static const struct binding *namesake_in_first(const struct work *work,
                                               const struct binding *parameter) {
  VEC_EACH (known, &work->subject->parameters)
    if ((*known)->name == parameter->name) return *known;
  return nullptr;
}

/* A parameter of the second process is that of the first which has its name. */
static void share_parameters(const struct work *work) {
  VEC_EACH (parameter, &work->second_parameters) {
    const struct binding *known = namesake_in_first(work, *parameter);
    if (known && known != *parameter)
      twin_share_parameter(work->twin, work->arena, work->subject->evaluator, known, *parameter);
  }
}

static term side_of(const struct twin *twin, size_t side, struct evaluator *evaluator,
                    const struct node *expression) {
  term process = evaluate(evaluator, expression);
  if (term_is_error(process)) error_raise(process);
  return twin_process(twin, side, process);
}

static struct script *script_copy(struct arena *arena, const struct script *script) {
  struct script *copy = ARENA_COPY(arena, struct script, script, 1);
  copy->evaluator = evaluator_new(copy->program);
  return copy;
}

static const struct question *reread(struct arena *arena, const struct question *question,
                                     const term *values, term_vec *trace) {
  const struct work *work = question->source;
  struct script *first = script_copy(arena, job_script(work->job));
  question_fix_parameters(question, values, work->subject->parameters, work->subject->evaluator,
                          first->evaluator);
  const struct twin *twin = &(struct twin){.script = first};
  if (work->twin->matcher)
    twin = twin_new(arena, first, script_copy(arena, work->twin->script), false);
  struct evaluator *second = twin->script->evaluator;
  /* The values and the trace may hold the symbols of either script. */
  if (twin->matcher)
    VEC_EACH (global, &first->program->globals)
      evaluator_share(second, *global, first->evaluator, *global);
  question_fix_parameters(question, values, work->second_parameters, work->twin->script->evaluator,
                          second);
  trace->items = ARENA_COPY(arena, term, trace->items, trace->count);
  VEC_EACH (event, trace) *event = evaluator_adopt(second, *event);
  term sides[] = {side_of(twin, 0, first->evaluator, work->subject->expression),
                  side_of(twin, 1, second, work->second)};
  size_t side = question->claim.process == work->equation.sides[1];
  struct question instance = {.claim = question->claim, .evaluator = first->evaluator};
  instance.claim.process = sides[side];
  if (instance.claim.operand) instance.claim.operand = sides[1 - side];
  return ARENA_COPY(arena, struct question, &instance, 1);
}

static bool is_plain(const struct symcsp_view *view) {
  return !view->part && !view->after && !view->hide.count && !view->focus.count &&
         !view->reveal.count;
}

/* A condition may name the parameters of either process. */
static term assumption_of_both(const struct work *work) {
  struct subject both = *work->subject;
  both.parameters = (binding_vec){};
  VEC_APPEND(work->job->arena, &both.parameters, &work->subject->parameters);
  VEC_EACH (parameter, &work->second_parameters) {
    if (namesake_in_first(work, *parameter)) continue;
    evaluator_share(both.evaluator, *parameter, work->twin->script->evaluator, *parameter);
    VEC_PUSH(work->job->arena, &both.parameters, *parameter);
  }
  view_assume(work->job, &both, work->request->view->where);
  return both.assumption;
}

static void read_sides(struct work *work) {
  struct job *job = work->job;
  const struct comparing *request = work->request;
  struct question *setting = &work->equation.setting;
  struct script *first = job_script(job);
  struct symcsp_view view = *request->view;
  view.where = (struct symcsp_list){};
  const struct subject *subject = work->subject = view_subject(job, &view);
  question_add_parameters(work->arena, setting, first->evaluator, subject->parameters);
  setting->evaluator = first->evaluator;
  const struct twin *twin = work->twin =
      is_same_script(first, request->path)
          ? ARENA_COPY(job->arena, struct twin, &(struct twin){.script = first}, 1)
          : twin_new(job->arena, first, read_second(job, request->path), false);
  struct evaluator *second = twin->script->evaluator;
  work->second =
      script_expression(job, twin->script, "<process>", request->process, &work->second_parameters);
  share_parameters(work);
  question_add_parameters(work->arena, setting, second, work->second_parameters);
  question_add_parameters(work->arena, setting, second, twin->script->program->parameters);
  setting->assumption = assumption_of_both(work);
  if (setting->parameters.count > 0 && is_plain(request->view)) {
    setting->reread = reread;
    setting->source = work;
  }
  work->equation.sides[0] = twin_process(twin, 0, subject->process);
  work->equation.sides[1] = side_of(twin, 1, second, work->second);
}

static void name_sides(struct work *work) {
  struct equation *equation = &work->equation;
  const struct script *scripts[] = {job_script(work->job), work->twin->script};
  struct text second = {.arena = work->job->arena};
  print_node(&second, work->second, nullptr);
  const char *texts[] = {work->subject->text, text_string(&second)};
  equation->home = scripts[0] == scripts[1] ? scripts[0]->files.items[0] : nullptr;
  for (size_t side = 0; side < 2; side++)
    equation->names[side] = equation->home ? arena_format(work->arena, "%s", texts[side])
                                           : arena_format(work->arena, "%s (%s)", texts[side],
                                                          scripts[side]->files.items[0]->path);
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
  out->length = 0;
  (work->is_json ? write_json : write_text)(work, out);
}

static void compare(struct job *job, const void *data) {
  const struct comparing *request = data;
  const struct symcsp_checking *style = request->style;
  struct work work = {
      .job = job, .request = request, .is_json = job_wants_json(job, style->format)};
  struct prove_options options = job_prove_options(job, style);
  work.arena = arena_new(job->arena);
  read_sides(&work);
  name_sides(&work);
  job_keep_one_clock(job);
  work.comparison = equation_decide(job, work.arena, &work.equation, &options);
  job_insist(job, write_comparison, &work);
  const struct finding *verdict = work.comparison.verdict;
  if (verdict->verdict == VERDICT_ERROR) failure_report(verdict->answer.result.reason, &job->diag);
  job_note_verdict(job, verdict->verdict);
  if (verdict->verdict == VERDICT_FAIL)
    script_remember(job_script(job), work.arena, verdict, job_script(job));
}

enum symcsp_status symcsp_compare(struct symcsp *session, const struct symcsp_view *first,
                                  const char *path, const char *second,
                                  const struct symcsp_checking *style) {
  static const struct symcsp_checking plain;
  return job_run(session, compare,
                 &(struct comparing){first, path, second, style ? style : &plain});
}
