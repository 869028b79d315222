/* The worst-case response of a process. */
#include "emit/bound.h"

#include "api/verdict.h"
#include "api/view.h"
#include "data/error.h"
#include "data/set.h"
#include "types/type.h"

struct request {
  const struct symcsp_view *view;
  const struct symcsp_response *response;
  const struct symcsp_checking *style;
};

/* A set of events, or a prefix that stands for its events. A tree can be checked only once. */
static term read_item(struct job *job, struct node *item) {
  struct script *script = job_script(job);
  bool is_set = type_kind(job_check(job, script, item, EXPECT_ANY, nullptr)->type) == TYPE_SET;
  struct node *again = job_parse(job, script, item->span, parse_expression);
  term value =
      script_value(script, job_check(job, script, again,
                                     is_set ? EXPECT_EVENT_SET : EXPECT_EVENT_PREFIX, nullptr));
  return is_set ? value : set_productions(1, &value);
}

static term read_events(struct job *job, const char *option, const char *text) {
  if (!text) fail(FAILURE_INPUT, (struct span){}, "bound needs --%s SET", option);
  struct script *script = job_script(job);
  struct span place = script_text(script, arena_format(script->arena, "<%s>", option), text);
  struct node *list = job_parse(job, script, place, parse_expressions);
  term events = set_of(0, nullptr);
  for (size_t i = 0; i < list->count; i++)
    events = set_union(events, read_item(job, list->kids[i]));
  return events;
}

/* So that the stepper can open it. */
static void remember_run(struct job *job, struct arena *arena, const struct subject *subject,
                         const struct bound *bound) {
  struct counterexample *run = ARENA_NEW(arena, struct counterexample);
  *run = (struct counterexample){.kind = VIOLATION_RUN, .cycle = bound->cycle};
  VEC_APPEND(arena, &run->steps, &bound->opening);
  VEC_APPEND(arena, &run->steps, &bound->waiting);
  struct question *question = ARENA_NEW(arena, struct question);
  *question = (struct question){.claim.process = bound->process, .evaluator = subject->evaluator};
  struct finding *finding = ARENA_NEW(arena, struct finding);
  *finding =
      (struct finding){.text = arena_format(arena, "%s", subject->text),
                       .summary = bound->cycle.count ? "The wait for a response has no bound."
                                                     : "This is the longest wait for a response.",
                       .question = question,
                       .answer = {.result.counterexample = run, .instance = question}};
  script_remember(job_script(job), arena, finding, job_script(job));
}

static void find_bound(struct job *job, const void *data) {
  const struct request *request = data;
  const struct symcsp_checking *style = request->style;
  bool is_json = job_wants_json(job, style->format);
  const struct subject *subject = view_subject(job, request->view);
  if (subject->parameters.count > 0)
    fail(FAILURE_INPUT, subject->parameters.items[0]->span, "bound needs a value for '%s'",
         subject->parameters.items[0]->name);
  struct bound_question question = {.process = subject->process};
  question.counted = read_events(job, "count", request->response->count);
  question.requests = read_events(job, "from", request->response->from);
  question.responses = read_events(job, "to", request->response->to);
  struct search_options options = job_prove_options(job, style).search;
  struct arena *arena = arena_new(job->arena);
  struct bound bound = bound_find(arena, &question, &options);
  if (!bound.has_request)
    diag_warning(&job->diag, (struct span){}, "the process never performs an event of --from");
  if (is_json)
    report_bound_json(job->arena, job->output, &bound, job_script(job)->files.items[0]);
  else
    report_bound(job->arena, job->output, &bound,
                 (struct report_style){style->colour, style->explain});
  if (bound.has_request) remember_run(job, arena, subject, &bound);
}

enum symcsp_status symcsp_bound(struct symcsp *session, const struct symcsp_view *view,
                                const struct symcsp_response *response,
                                const struct symcsp_checking *style) {
  static const struct symcsp_checking plain;
  return job_run(session, find_bound, &(struct request){view, response, style ? style : &plain});
}
