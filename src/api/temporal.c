#include "api/temporal.h"

#include "check/ltl.h"
#include "check/pattern.h"
#include "check/unseen.h"

struct name_scope {
  const struct script *script;
  struct program program; /* with the scope in which the assertion stands */
  binding_vec parameters;
};

static term read_name(struct name_scope *scope, struct node *node, struct diag *diag) {
  binding_vec used = scope->parameters;
  node = program_check_expression(&scope->program, node, EXPECT_EVENT_PREFIX, &used, diag);
  if (!node) raise_first_error(diag);
  refuse_new_parameter(scope->parameters, used);
  return evaluate(scope->script->evaluator, node);
}

static void read_names(void *data, struct span text, struct arena *arena, event_name_vec *out) {
  struct name_scope *scope = data;
  struct diag diag = {.arena = arena};
  struct node *list = parse_expressions(scope->script->arena, text, &diag);
  if (!list) raise_first_error(&diag);
  for (size_t i = 0; i < list->count; i++)
    VEC_PUSH(arena, out,
             (struct event_name){read_name(scope, list->kids[i], &diag), list->kids[i]->span});
}

void temporal_read(struct arena *arena, const struct script *script, const struct node *assertion,
                   struct claim *claim) {
  struct span string = assertion->kids[1]->span;
  if (claim->kind == CLAIM_CTL)
    fail(FAILURE_LIMIT, string,
         "CTL is not supported; |= LTL speaks of all runs, and :[never stuck] of what can still "
         "happen");
  const struct node *non_blocking = assertion_option(assertion, OPTION_NON_BLOCKING);
  if (non_blocking && !claim->is_fair)
    fail(FAILURE_INPUT, non_blocking->span, ":[non blocking] needs :[fair]");
  struct name_scope scope = {script, assertion_program(script->program, assertion),
                             assertion_parameters(script->program, assertion)};
  struct name_reader reader = {read_names, &scope};
  if (claim->kind == CLAIM_LTL)
    claim->formula = ltl_read(arena, string, &reader);
  else
    claim->pattern = pattern_read(arena, string, &reader);
}

static bool has_warned(const struct diag *diag, struct span span) {
  VEC_EACH (line, &diag->list)
    if (line->span.source == span.source && line->span.start == span.start) return true;
  return false;
}

void temporal_warn(struct arena *arena, const struct claim *claim, struct diag *diag) {
  if (!claim->pattern && !claim->formula) return;
  event_name_vec unseen = names_unseen(
      arena, claim->process, claim->pattern ? claim->pattern->names : claim->formula->names);
  VEC_EACH (name, &unseen)
    if (!has_warned(diag, name->span))
      diag_warning(diag, name->span,
                   "'%s' is no visible event of the process, so the verdict may mean little",
                   span_text(arena, name->span));
}

struct reading {
  struct job *job;
  const struct node *assertion;
};

static void read_claim(void *data) {
  const struct reading *reading = data;
  struct claim claim = {.kind = assertion_form(reading->assertion).claim,
                        .is_fair = assertion_option(reading->assertion, OPTION_FAIR) != nullptr};
  if (claim.kind == CLAIM_NEVER || claim.kind == CLAIM_ALWAYS || claim.kind == CLAIM_LTL)
    temporal_read(reading->job->arena, job_script(reading->job), reading->assertion, &claim);
}

/* What only ProB can check is no mistake. */
static void read_claims(struct job *job, const void *) {
  VEC_EACH (assertion, &job_script(job)->program->assertions) {
    struct failure failure;
    if (failure_try(read_claim, &(struct reading){job, *assertion}, &failure)) continue;
    if (failure.kind == FAILURE_INPUT) failure_report(&failure, &job->diag);
  }
}

enum symcsp_status symcsp_read_claims(struct symcsp *session) {
  return job_run(session, read_claims, nullptr);
}
