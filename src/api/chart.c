/* Drawing the last counterexample. */
#include "api/session.h"
#include "emit/finding.h"
#include "emit/prose.h"

static void draw_chart(struct job *job, const void *format) {
  static const char *const formats[] = {"svg", "png", "pdf", nullptr};
  const char *chosen = formats[job_choose(job, "format of chart", formats, format)];
  const struct script *script = job_script(job);
  const struct finding *finding = script->is_just_refuted ? script->refuted : nullptr;
  if (!finding) {
    text_add(&job->summary, "there is no counterexample to draw\n");
    return;
  }
  chart_finding(job->arena, job->output, finding, chosen);
  text_format(&job->summary, "the chart shows %s\n",
              prose_shorten(job->arena, finding->text, SIZE_MAX));
}

enum symcsp_status symcsp_chart(struct symcsp *session, const char *format) {
  return job_run(session, draw_chart, format);
}
