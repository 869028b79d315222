/* A process's graph, in one of the formats. */
#include "api/view.h"
#include "emit/emit.h"

enum format { FORMAT_DOT, FORMAT_SVG, FORMAT_PNG, FORMAT_PDF, FORMAT_JSON, FORMAT_AUT };
static const char *const formats[] = {"dot", "svg", "png", "pdf", "json", "aut", NULL};
static const char *const details[] = {
    [DETAIL_FULL] = "full", [DETAIL_GUARDS] = "guards", [DETAIL_EVENTS] = "events", NULL};

struct drawing_request {
  const struct symcsp_view *view;
  const struct symcsp_graph_style *style;
};

static void write_graph(struct job *job, const void *data) {
  const struct drawing_request *request = data;
  const struct symcsp_view *view = request->view;
  enum format format = job_choose(job, "format", formats, request->style->format);
  enum detail detail = job_choose(job, "detail", details, request->style->detail);
  if (format == FORMAT_AUT && !view->concrete && !view->minimise)
    fail(FAILURE_INPUT, (struct span){0}, "the format aut needs --concrete or --minimise");
  struct subject *subject = view_subject(job, view);
  struct graph *graph = view_graph(job, view, subject, format == FORMAT_AUT);
  if (format == FORMAT_AUT)
    emit_aldebaran(job->arena, job->output, graph);
  else if (format == FORMAT_JSON)
    emit_json(job->arena, job->output, subject, graph);
  else
    emit_picture(job->arena, job->output, subject, graph, formats[format], detail);
}

enum symcsp_status symcsp_graph(struct symcsp *session, const struct symcsp_view *view,
                                const struct symcsp_graph_style *style) {
  static const struct symcsp_graph_style plain;
  return job_run(session, write_graph, &(struct drawing_request){view, style ? style : &plain});
}
