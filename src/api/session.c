#include "api/session.h"

#include "base/progress.h"

#include <glib.h>
#include <string.h>

struct call {
  struct job job;
  job_work *work;
  const void *data;
};

const char *symcsp_version(void) { return PACKAGE_VERSION; }

enum symcsp_status symcsp_worst(enum symcsp_status first, enum symcsp_status second) {
  static const int rank[] = {
      [SYMCSP_OK] = 0, [SYMCSP_NO_ANSWER] = 1, [SYMCSP_REFUTED] = 2, [SYMCSP_BAD_INPUT] = 3};
  return rank[first] >= rank[second] ? first : second;
}

struct symcsp *symcsp_new(const struct symcsp_settings *settings) {
  struct symcsp *session = g_new0(struct symcsp, 1);
  if (settings) session->settings = *settings;
  session->reply = arena_new(nullptr);
  return session;
}

void symcsp_free(struct symcsp *session) {
  if (!session) return;
  if (session->script) arena_free(session->script->arena);
  arena_free(session->reply);
  g_free(session);
}

void symcsp_configure(struct symcsp *session, const struct symcsp_settings *settings) {
  session->settings = *settings;
}

const char *symcsp_output(const struct symcsp *session, size_t *length) {
  if (length) *length = session->output.length;
  return text_string(&session->output);
}

const char *symcsp_messages(const struct symcsp *session) {
  return text_string(&session->messages);
}

void symcsp_interrupt(void) { budget_interrupt(); }

void symcsp_resume(void) { budget_clear_interrupt(); }

struct limits job_limits(const struct job *job) {
  const struct symcsp_settings *settings = &job->session->settings;
  return (struct limits){settings->max_states, settings->max_memory, settings->timeout,
                         job->seconds_spent};
}

static void show_progress(void *data, uint64_t states, uint64_t depth) {
  const struct symcsp_settings *settings = data;
  settings->progress(
      &(struct symcsp_progress){states, depth, budget_memory_used(), budget_elapsed()});
}

void job_restart_progress(struct job *job) {
  struct symcsp_settings *settings = &job->session->settings;
  if (settings->progress) settings->progress(nullptr);
  progress_listen(settings->progress ? show_progress : nullptr, settings);
}

static void start_work(void *data) {
  struct call *call = data;
  struct limits limits = job_limits(&call->job);
  budget_start(&limits);
  budget_poll();
  call->work(&call->job, call->data);
}

static void start_deep(void *data) { budget_on_deep_stack(start_work, data); }

static void report_failure(struct job *job, const struct failure *failure) {
  job->output->length = 0;
  if (job->status == SYMCSP_OK) job->status = SYMCSP_NO_ANSWER;
  if (failure->kind == FAILURE_INPUT) job->status = SYMCSP_BAD_INPUT;
  if (failure->cause.message[0]) failure_report(failure, &job->diag);
  if (failure->kind == FAILURE_EXHAUSTED) budget_clear_interrupt();
}

enum symcsp_status job_run(struct symcsp *session, job_work *work, const void *data) {
  arena_clear(session->reply);
  session->output = session->messages = (struct text){.arena = session->reply};
  struct call call = {.work = work, .data = data};
  struct job *job = &call.job;
  *job = (struct job){.session = session,
                      .arena = arena_new(session->reply),
                      .diag.arena = session->reply,
                      .summary.arena = session->reply,
                      .output = &session->output};
  struct failure failure;
  job_restart_progress(job);
  bool finished = failure_catch(start_deep, &call, &failure);
  job_restart_progress(job);
  /* The messages are written whatever limit has been met. */
  budget_start(&(struct limits){.max_memory = UINT64_MAX});
  if (job->diag.error_count > 0) job->status = SYMCSP_BAD_INPUT;
  if (!finished) report_failure(job, &failure);
  diag_render(&job->diag, session->settings.colour, &session->messages);
  text_add(&session->messages, text_string(&job->summary));
  arena_free(job->arena);
  return job->status;
}

[[noreturn]] void job_abandon(struct job *job) {
  job->status = SYMCSP_BAD_INPUT;
  failure_raise(&(struct failure){.kind = FAILURE_INPUT});
}

struct script *job_script(const struct job *job) {
  if (!job->session->script) fail(FAILURE_INPUT, (struct span){}, "no script is loaded");
  return job->session->script;
}

unsigned job_choose(const struct job *job, const char *what, const char *const *words,
                    const char *given) {
  struct text known = {.arena = job->arena};
  for (unsigned i = 0; words[i]; i++) {
    if (!given || strcmp(words[i], given) == 0) return i;
    text_format(&known, "%s%s", i == 0 ? "" : words[i + 1] ? ", " : " or ", words[i]);
  }
  fail(FAILURE_INPUT, (struct span){}, "unknown %s '%s'; expected %s", what, given,
       text_string(&known));
}
