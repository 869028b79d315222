/* Checking a script's assertions, one after another. */
#include "api/question.h"
#include "api/temporal.h"
#include "api/verdict.h"
#include "syntax/print.h"

#include <inttypes.h>

/* The term store is renewed once it has grown by this share of the memory that was left. */
enum { STORE_SHARE = 4 };

/* An assertion of the script, or else the text of one. */
struct task {
  size_t index;
  const char *text;
};
typedef VEC(struct task) task_vec;

struct checking {
  struct job *job;
  const struct symcsp_checking *request;
  struct script *script;
  VEC(struct script *) variants; /* one for each size so far */
  struct prove_options options;
  bool is_json;
  const char *separator; /* before the next item of a JSON list */
  size_t roomy_memory;   /* while no more is used, the store can stay */
  size_t tally[VERDICT_ERROR + 1];
  const struct task *remembered; /* the last whose counterexample was kept, or null */

  /* The assertion or statement in hand. */
  struct arena *arena;
  struct task task;
  struct finding *finding;
  struct printout printout;
  const struct node *node;
  struct script *instance;
  struct text report;
};

static bool covers_line(const struct node *assertion, uint64_t line) {
  struct span end = {assertion->span.source, assertion->span.end - 1, assertion->span.end};
  return span_line(assertion->span) <= line && line <= span_line(end);
}

/* A line is one of the script's own file, unless only an included file has an assertion there. */
static void select_line(const struct script *script, uint64_t line, bool *selected) {
  const node_vec *assertions = &script->program->assertions;
  bool found = false;
  for (int anywhere = 0; anywhere < 2 && !found; anywhere++)
    for (size_t i = 0; i < assertions->count; i++) {
      const struct node *assertion = assertions->items[i];
      if ((anywhere || assertion->span.source == script->files.items[0]) &&
          covers_line(assertion, line))
        found = selected[i] = true;
    }
  if (!found) fail(FAILURE_INPUT, (struct span){}, "there is no assertion at line %" PRIu64, line);
}

static bool takes_all(const struct symcsp_checking *request) {
  return request->number == 0 && request->line_count == 0 && request->assertions.count == 0;
}

static task_vec select_tasks(const struct checking *checking) {
  const struct symcsp_checking *request = checking->request;
  struct arena *arena = checking->job->arena;
  size_t count = checking->script->program->assertions.count;
  if (request->number > count)
    fail(FAILURE_INPUT, (struct span){}, "there is no assertion %zu; the script has %zu",
         request->number, count);
  bool *selected = ARENA_ARRAY(arena, bool, count);
  for (size_t i = 0; i < request->line_count; i++)
    select_line(checking->script, request->lines[i], selected);
  task_vec tasks = {};
  for (size_t i = 0; i < count; i++)
    if (selected[i] || i + 1 == request->number || takes_all(request))
      VEC_PUSH(arena, &tasks, (struct task){.index = i});
  for (size_t i = 0; i < request->assertions.count; i++)
    VEC_PUSH(arena, &tasks, (struct task){.text = request->assertions.items[i]});
  return tasks;
}

static void deliver(struct checking *checking, const char *text) {
  const struct symcsp_checking *request = checking->request;
  if (!request->write)
    text_add(checking->job->output, text);
  else if (!request->write(text, request->data))
    job_abandon(checking->job);
}

static void open_list(struct checking *checking, const char *opening) {
  if (checking->is_json) deliver(checking, opening);
  checking->separator = checking->is_json ? "\n  " : "";
}

/* Has `write` fill `checking->report`, and delivers that. */
static void deliver_report(struct checking *checking, void (*write)(void *),
                           const struct failure *reason) {
  job_insist(checking->job, write, checking);
  deliver(checking, checking->separator);
  deliver(checking, text_string(&checking->report));
  if (checking->is_json) checking->separator = ",\n  ";
  if (reason && reason->kind == FAILURE_INPUT) failure_report(reason, &checking->job->diag);
}

static void write_finding(void *data) {
  struct checking *checking = data;
  struct report_style style = {checking->request->colour, checking->request->explain};
  checking->report = (struct text){.arena = checking->arena};
  if (checking->is_json)
    report_finding_json(checking->arena, &checking->report, checking->finding);
  else
    report_finding(checking->arena, &checking->report, checking->finding, style);
}

static void write_printout(void *data) {
  struct checking *checking = data;
  struct text expression = {.arena = checking->arena};
  print_node(&expression, checking->node->kids[0], nullptr);
  checking->printout.text = text_string(&expression);
  checking->report = (struct text){.arena = checking->arena};
  (checking->is_json ? report_printout_json : report_printout)(checking->arena, &checking->report,
                                                               &checking->printout);
}

static void evaluate_printout(void *data) {
  struct checking *checking = data;
  checking->printout.value =
      script_value_text(checking->arena, checking->script, checking->node->kids[0]);
}

/* Terms are never freed one by one, so those of a runaway would starve the assertions after it. */
static void keep_room(struct checking *checking) {
  if (budget_memory_used() <= checking->roomy_memory) return;
  script_renew(checking->script);
  VEC_EACH (variant, &checking->variants)
    (*variant)->evaluator = evaluator_new((*variant)->program);
}

static void run_print(struct checking *checking, const struct node *statement) {
  checking->arena = arena_new(checking->job->arena);
  checking->node = statement;
  checking->printout =
      (struct printout){.place = statement->span, .home = checking->script->files.items[0]};
  const struct failure *reason =
      job_attempt(checking->job, checking->arena, evaluate_printout, checking);
  checking->printout.reason = reason;
  deliver_report(checking, write_printout, reason);
  if (reason)
    job_note_verdict(checking->job,
                     reason->kind == FAILURE_INPUT ? VERDICT_ERROR : VERDICT_UNKNOWN);
  arena_free(checking->arena);
  keep_room(checking);
}

static const struct node *read_given(struct arena *arena, struct script *script, const char *text) {
  struct diag diag = {.arena = arena};
  struct node *node = parse_assertion(script->arena, script_text(script, "<assert>", text), &diag);
  if (!node || !program_check_assertion(script->program, node, &diag)) raise_first_error(&diag);
  return node;
}

static const struct question *put_question(struct arena *arena, const void *data) {
  const struct checking *checking = data;
  struct script *script = checking->instance;
  struct finding *finding = checking->finding;
  const struct node *node = checking->task.text
                                ? read_given(arena, script, checking->task.text)
                                : script->program->assertions.items[checking->task.index];
  finding->text = assertion_text(arena, node);
  finding->is_negated = assertion_form(node).negated;
  return question_of_assertion(arena, script, node);
}

static void name_finding(void *data) {
  struct checking *checking = data;
  struct finding *finding = checking->finding;
  finding->home = checking->script->files.items[0];
  finding->text = checking->task.text;
  if (finding->text) return;
  const struct node *node = checking->script->program->assertions.items[checking->task.index];
  finding->text = assertion_text(checking->arena, node);
  finding->place = node->span;
}

static void load_size(void *data) {
  struct checking *checking = data;
  const struct sizes *sizes = &checking->finding->sizes;
  uint64_t index = (uint64_t)sizes->last - (uint64_t)sizes->first;
  if (index == checking->variants.count) {
    const char *value = arena_format(checking->arena, "%s=%" PRId64, sizes->name, sizes->last);
    VEC_PUSH(checking->job->arena, &checking->variants,
             script_variant(checking->job, checking->script, (struct symcsp_list){&value, 1}));
  }
  checking->instance = checking->variants.items[index];
}

/* At each size in turn, until it does not pass. */
static void decide(struct checking *checking) {
  const struct symcsp_sizes *sizes = &checking->request->sizes;
  struct finding *finding = checking->finding;
  checking->instance = checking->script;
  if (sizes->name)
    finding->sizes = (struct sizes){name_intern(sizes->name), sizes->first, sizes->first};
  for (;; finding->sizes.last++) {
    if (sizes->name) job_insist(checking->job, load_size, checking);
    job_decide(checking->job, checking->arena, finding, &checking->options, put_question, checking);
    if (finding->verdict != VERDICT_PASS || !sizes->name || finding->sizes.last >= sizes->last)
      return;
  }
}

static void warn_of_names(void *data) {
  const struct checking *checking = data;
  temporal_warn(checking->arena, &checking->finding->question->claim, &checking->job->diag);
}

static struct finding *find_out(struct checking *checking, const struct task *task) {
  checking->arena = arena_new(checking->job->arena);
  checking->task = *task;
  checking->finding = ARENA_NEW(checking->arena, struct finding);
  job_insist(checking->job, name_finding, checking);
  decide(checking);
  return checking->finding;
}

static void remember_or_free(struct checking *checking, const struct task *task, bool is_wanted) {
  if (!is_wanted || !checking->finding->answer.result.counterexample) {
    arena_free(checking->arena);
    return;
  }
  script_remember(checking->script, checking->arena, checking->finding, checking->instance);
  checking->remembered = task;
  checking->script->is_just_refuted = true;
}

static void run_task(struct checking *checking, const struct task *task) {
  const struct finding *finding = find_out(checking, task);
  if (finding->verdict <= VERDICT_FAIL)
    job_attempt(checking->job, checking->arena, warn_of_names, checking);
  deliver_report(checking, write_finding, finding->answer.result.reason);
  job_note_verdict(checking->job, finding->verdict);
  checking->tally[finding->verdict]++;
  /* The witness of an assertion that holds is of less interest than a failure. */
  remember_or_free(checking, task, !finding->is_negated || checking->tally[VERDICT_FAIL] == 0);
}

static void recover_counterexample(struct checking *checking) {
  if (!checking->remembered || checking->script->refuted) return;
  keep_room(checking);
  find_out(checking, checking->remembered);
  remember_or_free(checking, checking->remembered, true);
}

static void summarise(const struct checking *checking, size_t total) {
  static const char *const words[] = {[VERDICT_PASS] = "passed",
                                      [VERDICT_FAIL] = "failed",
                                      [VERDICT_UNKNOWN] = "unknown",
                                      [VERDICT_ERROR] = "in error"};
  struct text *out = &checking->job->summary;
  if (checking->job->is_interrupted) text_add(out, "interrupted; ");
  text_format(out, "%zu assertion%s", total, plural(total));
  const char *separator = ":";
  for (size_t verdict = 0; verdict < COUNT_OF(words); verdict++) {
    if (checking->tally[verdict] == 0) continue;
    text_format(out, "%s %zu %s", separator, checking->tally[verdict], words[verdict]);
    separator = ",";
  }
  text_add(out, total ? "\n" : "; --assert gives one, such as 'P :[deadlock free]'\n");
}

static void check_all(struct job *job, const void *data) {
  const struct symcsp_checking *request = data;
  struct checking checking = {.job = job,
                              .request = request,
                              .script = job_script(job),
                              .options = job_prove_options(job, request),
                              .is_json = job_wants_json(job, request->format),
                              .roomy_memory =
                                  budget_memory_used() + budget_memory_left() / STORE_SHARE};
  if (request->sizes.name && request->sizes.first > request->sizes.last)
    fail(FAILURE_INPUT, (struct span){}, "the range of '%s' is empty", request->sizes.name);
  checking.script->is_just_refuted = false;
  task_vec tasks = select_tasks(&checking);
  bool has_prints = takes_all(request) && checking.script->program->prints.count > 0;
  if (has_prints) {
    open_list(&checking, "{\"prints\": [");
    VEC_EACH (statement, &checking.script->program->prints) run_print(&checking, *statement);
  }
  open_list(&checking, has_prints ? "],\n \"results\": [" : "{\"results\": [");
  for (size_t i = 0; i < tasks.count; i++) {
    if (i > 0) keep_room(&checking);
    run_task(&checking, &tasks.items[i]);
  }
  if (checking.is_json) deliver(&checking, "]}\n");
  summarise(&checking, tasks.count);
  if (request->keeps_counterexample) recover_counterexample(&checking);
}

enum symcsp_status symcsp_check(struct symcsp *session, const struct symcsp_checking *checking) {
  static const struct symcsp_checking plain;
  return job_run(session, check_all, checking ? checking : &plain);
}
