#include "api/equation.h"

#include "emit/prose.h"

struct weighing {
  struct job *job;
  struct arena *arena;
  const struct equation *equation;
  const struct prove_options *options;
  struct comparison comparison;
  bool is_over[2]; /* another model would say nothing more about this direction */
};

static const struct question *put_as_given(struct arena *arena, const void *question) {
  return ARENA_COPY(arena, struct question, question, 1);
}

static void decide(const struct weighing *weighing, struct claim claim, struct finding *finding) {
  struct question question = weighing->equation->setting;
  question.claim = claim;
  finding->home = weighing->equation->home;
  job_decide(weighing->job, weighing->arena, finding, weighing->options, put_as_given, &question);
}

/* True if both refinements hold. */
static bool refine_both_ways(struct weighing *weighing, enum model model) {
  const struct equation *equation = weighing->equation;
  struct arena *arena = weighing->arena;
  size_t passes = 0;
  for (size_t way = 0; way < 2; way++) {
    if (weighing->is_over[way]) continue;
    const char *specification = equation->names[way], *process = equation->names[1 - way];
    struct finding finding = {
        .text = arena_format(arena, "%s [%s= %s", specification, model_letters(model), process),
        .process_name = prose_shorten(arena, process, SIZE_MAX),
        .specification_name = prose_shorten(arena, specification, SIZE_MAX)};
    decide(weighing,
           (struct claim){.kind = CLAIM_REFINES,
                          .model = model,
                          .operand = equation->sides[way],
                          .process = equation->sides[1 - way]},
           &finding);
    VEC_PUSH(arena, &weighing->comparison.findings, finding);
    passes += finding.verdict == VERDICT_PASS;
    if (finding.verdict == VERDICT_PASS) continue;
    weighing->is_over[way] =
        finding.verdict != VERDICT_UNKNOWN || finding.answer.result.reason->kind != FAILURE_LIMIT;
    if (equation->gives_up) weighing->is_over[0] = weighing->is_over[1] = true;
  }
  return passes == 2;
}

/* Without divergence, F tells no more apart than FD does. */
static bool never_diverges(struct weighing *weighing) {
  const struct equation *equation = weighing->equation;
  struct finding finding = {
      .text = arena_format(weighing->arena, "%s :[divergence free]", equation->names[1])};
  decide(weighing, (struct claim){.kind = CLAIM_DIVERGENCE_FREE, .process = equation->sides[1]},
         &finding);
  if (finding.verdict != VERDICT_PASS) return false;
  VEC_PUSH(weighing->arena, &weighing->comparison.findings, finding);
  return true;
}

struct comparison equation_decide(struct job *job, struct arena *arena,
                                  const struct equation *equation,
                                  const struct prove_options *options) {
  static const int badness[] = {
      [VERDICT_PASS] = 0, [VERDICT_UNKNOWN] = 1, [VERDICT_FAIL] = 2, [VERDICT_ERROR] = 3};
  struct weighing weighing = {.job = job, .arena = arena, .equation = equation, .options = options};
  if (!refine_both_ways(&weighing, MODEL_FD) || !never_diverges(&weighing))
    refine_both_ways(&weighing, MODEL_F);
  struct comparison comparison = weighing.comparison;
  comparison.verdict = comparison.findings.items;
  VEC_EACH (finding, &comparison.findings)
    if (badness[finding->verdict] > badness[comparison.verdict->verdict])
      comparison.verdict = finding;
  return comparison;
}
