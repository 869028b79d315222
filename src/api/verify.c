#include "api/verify.h"

#include "api/equation.h"
#include "api/instances.h"
#include "api/question.h"
#include "api/twin.h"
#include "base/map.h"
#include "data/error.h"
#include "data/set.h"
#include "emit/nodes.h"
#include "explore/sample.h"

#include <glib.h>
#include <inttypes.h>

#include <string.h>

enum { STATES_OF_WHOLE = 1000 * 1000, STATES_OF_INSTANCE = 20 * 1000, LARGEST_WHOLE_FIELD = 16 };
static constexpr double SHARE_OF_PROOF = 0.4;

struct verifier {
  struct job *job;
  const struct subject *subject;
  const char *name;
  const struct source *written;
  string_vec inputs;       /* the channels on which it accepts infinitely many events */
  bool is_infinite;        /* it has parameters, or uses an infinite channel */
  struct script *marker;   /* declares an event that no other script has */
  const struct twin *twin; /* the written script beside the loaded one */

  const term *values; /* of the instance in hand */
  struct equation equation;

  struct text checked, skipped; /* the instances, for the summary */
  size_t checked_count;
  bool is_partial;
};

static bool has_endless_choice(const struct label *label) {
  for (size_t i = 0; i < label->choice_count; i++)
    if (set_size(label->choices[i].domain) == SET_UNCOUNTED) return true;
  return false;
}

static void survey_channels(struct verifier *verifier, const struct graph *graph) {
  struct map listed = {.arena = verifier->job->arena};
  VEC_EACH (state, &graph->states)
    VEC_EACH (transition, &state->transitions) {
      const struct label *label = &transition->label;
      if (!event_is_visible(label->event)) continue;
      const struct symbol *symbol = term_symbol(label->event);
      term channel = symbol_term(symbol);
      if (map_get(&listed, symbol) || set_size(set_productions(1, &channel)) != SET_UNCOUNTED)
        continue;
      verifier->is_infinite = true;
      if (!has_endless_choice(label)) continue;
      map_put(&listed, symbol, symbol);
      VEC_PUSH(listed.arena, &verifier->inputs, symbol->name);
    }
}

static struct script *read_script(struct job *job, const struct source *source) {
  struct script *first = job_script(job);
  struct diag diag = {.arena = job->diag.arena};
  struct node *tree = parse_declarations(first->arena, source, nullptr, &diag);
  if (tree) return script_companion(job, first, tree, (override_vec){}, false);
  job->diag = diag;
  job_abandon(job);
}

static const struct twin *read_twin(const struct verifier *verifier, const struct script *source) {
  struct job *job = verifier->job;
  return twin_new(job->arena, source, read_script(job, verifier->written),
                  verifier->subject->program->parameters.count > 0);
}

static term value_in(struct job *job, struct script *script, const char *text) {
  term value =
      evaluate(script->evaluator, script_expression(job, script, "<verify>", text, nullptr));
  if (term_is_error(value)) error_raise(value);
  return value;
}

static term written_process(const struct verifier *verifier, const struct twin *twin,
                            const term *arguments) {
  size_t count = verifier->subject->parameters.count;
  term start = evaluate_binding(twin->script->evaluator,
                                program_find(twin->script->program, verifier->name));
  return twin_process(twin, 1, count ? eval_apply(start, count, arguments) : start);
}

static term small_events(struct arena *arena, term channel) {
  const struct symbol *symbol = term_symbol(channel);
  term *fields = ARENA_ARRAY(arena, term, symbol->arity);
  for (size_t i = 0; i < symbol->arity; i++) {
    fields[i] = symbol_field(symbol, i);
    if (set_size(fields[i]) <= LARGEST_WHOLE_FIELD) continue;
    term_vec samples = set_samples(arena, fields[i]);
    fields[i] = set_of(samples.count, samples.items);
  }
  return set_alternative(symbol, symbol->arity, fields);
}

/* A module may keep it private, so it need not be in scope. */
static term channel_named(const struct script *script, const char *name) {
  VEC_EACH (global, &script->program->globals)
    if ((*global)->kind == BINDING_CHANNEL && (*global)->name == name)
      return evaluate_binding(script->evaluator, *global);
  fail(FAILURE_LIMIT, (struct span){}, "the script does not declare the channel '%s'", name);
}

/* Puts both sides beside a partner that offers only a few values. Since that never terminates,
 * their own termination is shown by an event. */
static void limit_inputs(struct verifier *verifier, const struct script *source) {
  struct job *job = verifier->job;
  term_vec channels = {};
  term offered = set_of(0, nullptr);
  VEC_EACH (name, &verifier->inputs) {
    term channel = channel_named(source, *name);
    VEC_PUSH(job->arena, &channels, channel);
    offered = set_union(offered, small_events(job->arena, channel));
  }
  term ending = value_in(job, verifier->marker, "has_terminated -> STOP");
  for (term *side = verifier->equation.sides; side < verifier->equation.sides + 2; side++)
    *side = PROCESS_OF(PROCESS_PARALLEL, PROCESS_OF(PROCESS_THEN, *side, ending),
                       PROCESS_OF(PROCESS_RUN, offered),
                       set_productions(channels.count, channels.items));
}

static const char *setting_text(const struct verifier *verifier, size_t index) {
  struct arena *arena = verifier->job->arena;
  return arena_format(arena, "%s = %s", verifier->subject->parameters.items[index]->name,
                      value_words(arena, verifier->values[index]));
}

/* Channels and definitions can depend on a constant that was made symbolic, so for those the source
 * is read again. The values then pass into it as text. */
static void set_up_variant(struct verifier *verifier) {
  struct job *job = verifier->job;
  const struct subject *subject = verifier->subject;
  string_vec constants = {};
  struct text locals = {.arena = job->arena};
  for (size_t i = 0; i < subject->parameters.count; i++) {
    bool is_constant = false;
    VEC_EACH (constant, &subject->program->parameters)
      is_constant |= *constant == subject->parameters.items[i];
    if (is_constant)
      VEC_PUSH(job->arena, &constants, setting_text(verifier, i));
    else
      text_format(&locals, "let %s within ", setting_text(verifier, i));
  }
  struct script *source =
      script_variant(job, job_script(job), (struct symcsp_list){constants.items, constants.count});
  const struct twin *twin = read_twin(verifier, source);
  term *arguments = ARENA_ARRAY(job->arena, term, subject->parameters.count);
  for (size_t i = 0; i < subject->parameters.count; i++)
    arguments[i] = value_in(job, source, value_words(job->arena, verifier->values[i]));
  text_add(&locals, subject->text);
  verifier->equation.sides[0] = twin_process(twin, 0, value_in(job, source, text_string(&locals)));
  verifier->equation.sides[1] = written_process(verifier, twin, arguments);
  if (verifier->inputs.count > 0) limit_inputs(verifier, source);
}

static void set_up_instance(void *data) {
  struct verifier *verifier = data;
  const struct subject *subject = verifier->subject;
  /* A part, or a process with events revealed, has no text that could be read again. */
  bool is_named = strcmp(subject->text, tree_text(verifier->job->arena, subject->expression)) == 0;
  if (subject->program->parameters.count > 0 && is_named) {
    set_up_variant(verifier);
    return;
  }
  term process = instance_of(verifier->job->arena, subject->evaluator, subject->parameters,
                             verifier->values, subject->process);
  if (term_is_error(process)) error_raise(process);
  verifier->equation.sides[0] = twin_process(verifier->twin, 0, process);
  verifier->equation.sides[1] = written_process(verifier, verifier->twin, verifier->values);
  if (verifier->inputs.count > 0) limit_inputs(verifier, job_script(verifier->job));
}

static struct prove_options unreduced_search(const struct verifier *verifier) {
  struct prove_options options =
      job_prove_options(verifier->job, &(struct symcsp_checking){.no_reduce = true});
  options.engine = ENGINE_EXPLICIT;
  if (!verifier->job->session->settings.max_states)
    options.search.most_states = verifier->is_infinite ? STATES_OF_INSTANCE : STATES_OF_WHOLE;
  return options;
}

/* Runs that meet an evaluation error are outside the promise, if the error is the source's own. */
static bool source_errs(struct verifier *verifier) {
  struct equation alone = verifier->equation;
  alone.sides[1] = alone.sides[0];
  alone.gives_up = true;
  struct prove_options options = unreduced_search(verifier);
  return equation_decide(verifier->job, verifier->job->arena, &alone, &options).verdict->verdict ==
         VERDICT_ERROR;
}

static void refute(struct verifier *verifier, const struct finding *finding, const char *instance) {
  struct job *job = verifier->job;
  text_format(&job->summary, "NOT verified: %s differs from %s%s%s, so it is not written.\n",
              verifier->name, verifier->subject->text, *instance ? " for " : "", instance);
  report_finding(job->arena, &job->summary, finding,
                 (struct report_style){.colour = job->session->settings.colour});
  job->output->length = 0;
  job->status = SYMCSP_REFUTED;
}

/* How many events deep all its searches have come. 0 if one stopped at an error or for lack of
 * time. */
static uint32_t covered_depth(const struct comparison *comparison) {
  uint32_t depth = UINT32_MAX;
  VEC_EACH (finding, &comparison->findings) {
    const struct check_result *result = &finding->answer.result;
    if (finding->verdict != VERDICT_PASS)
      depth = MIN(depth, result->reason->kind == FAILURE_LIMIT ? result->counts.depth : 0);
  }
  return depth;
}

static void note_instance(struct text *list, const char *instance, const char *remark) {
  text_format(list, "%s%s%s%s", list->length ? "; " : "", instance, *instance && *remark ? " " : "",
              remark);
}

static void check_instance(struct verifier *verifier) {
  struct job *job = verifier->job;
  struct text name = {.arena = job->arena};
  for (size_t i = 0; i < verifier->subject->parameters.count; i++)
    text_format(&name, "%s%s", i ? ", " : "", setting_text(verifier, i));
  const char *instance = text_string(&name);
  const struct failure *reason = job_attempt(job, job->arena, set_up_instance, verifier);
  uint32_t depth = 0;
  if (!reason) {
    struct prove_options options = unreduced_search(verifier);
    struct comparison comparison = equation_decide(job, job->arena, &verifier->equation, &options);
    const struct finding *worst = comparison.verdict;
    if (worst->verdict == VERDICT_FAIL ||
        (worst->verdict == VERDICT_ERROR && !source_errs(verifier))) {
      refute(verifier, worst, instance);
      return;
    }
    reason = worst->answer.result.reason;
    depth = covered_depth(&comparison);
  }
  if (reason && depth == 0) {
    note_instance(&verifier->skipped, instance,
                  arena_format(job->arena, "(%s)", reason->cause.message));
    return;
  }
  verifier->checked_count++;
  verifier->is_partial |= reason != nullptr;
  note_instance(&verifier->checked, instance,
                reason ? arena_format(job->arena, "(in part, to a depth of %" PRIu32 ")", depth)
                       : "");
}

static void set_up_whole(void *data) {
  struct verifier *verifier = data;
  const struct subject *subject = verifier->subject;
  struct arena *arena = verifier->job->arena;
  struct equation *equation = &verifier->equation;
  question_add_parameters(arena, &equation->setting, subject->evaluator, subject->parameters);
  equation->setting.assumption = subject->assumption;
  equation->gives_up = true;
  term_vec variables = {};
  VEC_EACH (parameter, &equation->setting.parameters)
    VEC_PUSH(arena, &variables, parameter->variable);
  equation->sides[0] = twin_process(verifier->twin, 0, subject->process);
  equation->sides[1] = written_process(verifier, verifier->twin, variables.items);
}

/* True if it is proved. */
static bool prove_whole(struct verifier *verifier, bool is_optional) {
  struct job *job = verifier->job;
  if (job_attempt(job, job->arena, set_up_whole, verifier)) return false;
  struct prove_options options = job_prove_options(job, &(struct symcsp_checking){});
  if (verifier->is_infinite) options.engine = ENGINE_SYMBOLIC;
  options.is_optional = is_optional;
  const struct finding *worst =
      equation_decide(job, job->arena, &verifier->equation, &options).verdict;
  if (worst->verdict == VERDICT_FAIL) refute(verifier, worst, "");
  return worst->verdict == VERDICT_PASS;
}

static void summarise_proof(const struct verifier *verifier) {
  struct job *job = verifier->job;
  const char *scope = question_scope(job->arena, &verifier->equation.setting);
  text_format(&job->summary, "verified: %s equals %s in F and FD%s\n", verifier->name,
              verifier->subject->text,
              *scope || !verifier->is_infinite ? scope : ", for all values");
}

static void summarise_instances(const struct verifier *verifier, bool is_enough) {
  struct text *out = &verifier->job->summary;
  if (verifier->checked_count > 0) {
    text_format(out, "%s: %s equals the unreduced %s in F and FD",
                is_enough ? "verified" : "partly verified", verifier->name,
                verifier->subject->text);
    if (verifier->checked.length > 0)
      text_format(out, "%s %s", verifier->subject->parameters.count ? " for" : "",
                  text_string(&verifier->checked));
    VEC_EACH (name, &verifier->inputs)
      text_format(out, "%s%s",
                  name == verifier->inputs.items ? ", with a few small values on " : ", ", *name);
    text_add(out, "\n");
  }
  if (verifier->skipped.length > 0)
    text_format(out, "not checked unreduced: %s\n", text_string(&verifier->skipped));
}

void verify_script(struct job *job, const struct subject *subject, const struct graph *graph,
                   const char *name, const char *path) {
  struct script *script = job_script(job);
  struct verifier verifier = {
      .job = job,
      .subject = subject,
      .name = name,
      .written = script_text(script, path, text_string(job->output)).source,
      .is_infinite = subject->parameters.count > 0,
      .equation = {.names = {subject->text, name}, .home = script->files.items[0]},
      .checked.arena = job->arena,
      .skipped.arena = job->arena};
  survey_channels(&verifier, graph);
  verifier.twin = read_twin(&verifier, script);
  verifier.marker =
      read_script(job, script_text(script, "<verify>", "channel has_terminated").source);
  verifier.marker->evaluator = evaluator_new(verifier.marker->program);
  instance_vec instances =
      instances_of(job->arena, subject->evaluator, subject->parameters, subject->assumption);
  job_keep_one_clock(job);
  /* Time is kept back for the proof, which may succeed where the unreduced search does not end. */
  double reserve = MAX(job_limits(job).timeout - job->seconds_spent, 0) * SHARE_OF_PROOF;
  job->seconds_spent += reserve;
  for (size_t i = 0; i < instances.count && job->status == SYMCSP_OK; i++) {
    verifier.values = instances.items[i];
    check_instance(&verifier);
  }
  job->seconds_spent -= reserve;
  if (job->status != SYMCSP_OK) return;
  bool is_enough = verifier.checked_count > 0 && (verifier.is_infinite || !verifier.is_partial);
  bool is_proved = (!is_enough || verifier.is_infinite) && prove_whole(&verifier, is_enough);
  if (job->status != SYMCSP_OK) return;
  if (job->is_interrupted) {
    text_format(&job->summary, "interrupted, so %s is not verified and not written\n", name);
    job->output->length = 0;
    job->status = SYMCSP_NO_ANSWER;
    return;
  }
  summarise_instances(&verifier, is_enough);
  if (is_proved) summarise_proof(&verifier);
  if (is_proved || is_enough) return;
  text_format(&job->summary, "%s is neither verified nor shown to be wrong\n", name);
  job->status = SYMCSP_NO_ANSWER;
}
