#include "api/equation.h"

static const struct question *put_as_given(struct arena *arena, const void *question) {
  return ARENA_COPY(arena, struct question, question, 1);
}

struct comparison equation_decide(struct job *job, struct arena *arena,
                                  const struct equation *equation,
                                  const struct prove_options *options) {
  static const enum model models[] = {MODEL_FD, MODEL_F};
  static const int badness[] = {
      [VERDICT_PASS] = 0, [VERDICT_UNKNOWN] = 1, [VERDICT_FAIL] = 2, [VERDICT_ERROR] = 3};
  struct comparison comparison = {};
  bool is_over[2] = {false, false};
  for (size_t i = 0; i < 2 * COUNT_OF(models); i++) {
    size_t way = i % 2;
    if (is_over[way]) continue;
    struct question question = equation->setting;
    question.claim = (struct claim){.kind = CLAIM_REFINES,
                                    .model = models[i / 2],
                                    .operand = equation->sides[way],
                                    .process = equation->sides[1 - way]};
    struct finding finding = {.text = arena_format(arena, "%s [%s= %s", equation->names[way],
                                                   model_letters(models[i / 2]),
                                                   equation->names[1 - way]),
                              .home = equation->home};
    job_decide(job, arena, &finding, options, put_as_given, &question);
    VEC_PUSH(arena, &comparison.findings, finding);
    if (finding.verdict == VERDICT_PASS) continue;
    if (equation->gives_up) break;
    is_over[way] =
        finding.verdict != VERDICT_UNKNOWN || finding.answer.result.reason->kind != FAILURE_LIMIT;
  }
  comparison.verdict = comparison.findings.items;
  VEC_EACH (finding, &comparison.findings)
    if (badness[finding->verdict] > badness[comparison.verdict->verdict])
      comparison.verdict = finding;
  return comparison;
}
