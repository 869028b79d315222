/* A process's graph or structure, in one of the formats. */
#include "api/view.h"
#include "emit/emit.h"
#include "prove/assurance.h"

enum { MOST_STATES_TO_READ = 80, MOST_STATES_TO_PROVE_UNSTUCK = 2000 };

enum format {
  FORMAT_DOT,
  FORMAT_SVG,
  FORMAT_PNG,
  FORMAT_PDF,
  FORMAT_HTML,
  FORMAT_JSON,
  FORMAT_AUT
};
static const char *const formats[] = {"dot", "svg", "png", "pdf", "html", "json", "aut", nullptr};
static const char *const details[] = {
    [DETAIL_FULL] = "full", [DETAIL_GUARDS] = "guards", [DETAIL_EVENTS] = "events", nullptr};

struct drawing_request {
  const struct symcsp_view *view;
  const struct symcsp_graph_style *style;
  bool *is_hard_to_read;
};

static void write_graph(struct job *job, const void *data) {
  const struct drawing_request *request = data;
  const struct symcsp_view *view = request->view;
  enum format format = job_choose(job, "format", formats, request->style->format);
  enum detail detail = job_choose(job, "detail", details, request->style->detail);
  struct subject *subject = view_subject(job, view);
  if (format == FORMAT_AUT && !view->concrete && !view->minimise && !subject->keeps_only_traces)
    fail(FAILURE_INPUT, (struct span){},
         "the format aut needs --concrete, --minimise or --view traces");
  if (format == FORMAT_AUT && view->depth)
    fail(FAILURE_INPUT, (struct span){}, "the format aut cannot mark the frontier of --depth");
  struct graph *graph = view_graph(job, view, subject, format == FORMAT_AUT);
  if (graph->states.count <= MOST_STATES_TO_PROVE_UNSTUCK) graph_prove_unstuck(graph);
  if (format == FORMAT_AUT)
    emit_aldebaran(job->arena, job->output, graph);
  else if (format == FORMAT_JSON)
    emit_json(job->arena, job->output, subject, graph);
  else if (format == FORMAT_HTML)
    emit_page(job->arena, job->output, subject, graph, detail);
  else
    emit_picture(job->arena, job->output, subject, graph, formats[format], detail);
  bool is_drawn = format > FORMAT_DOT && format < FORMAT_JSON;
  *request->is_hard_to_read = is_drawn && graph->states.count > MOST_STATES_TO_READ;
}

static void write_graph_or_advise(struct job *job, const void *data) {
  struct drawing_request request = *(const struct drawing_request *)data;
  bool is_hard_to_read = false;
  request.is_hard_to_read = &is_hard_to_read;
  view_work(job, request.view, write_graph, &request);
  if (!is_hard_to_read) return;
  text_add(&job->summary, "That is too large to read well.\n");
  view_advise(job, request.view);
}

static void write_structure(struct job *job, const void *data) {
  const struct drawing_request *request = data;
  enum format format = job_choose(job, "format", formats, request->style->format);
  enum detail detail = job_choose(job, "detail", details, request->style->detail);
  if (format == FORMAT_AUT) fail(FAILURE_INPUT, (struct span){}, "a structure has no format aut");
  if (format == FORMAT_HTML)
    write_graph_or_advise(job, request);
  else
    emit_structure(job->arena, job->output, view_subject(job, request->view), formats[format],
                   request->style->own_graphs, detail);
}

static enum symcsp_status draw(struct symcsp *session, job_work *work,
                               const struct symcsp_view *view,
                               const struct symcsp_graph_style *style) {
  static const struct symcsp_graph_style plain;
  return job_run(session, work, &(struct drawing_request){view, style ? style : &plain, nullptr});
}

enum symcsp_status symcsp_graph(struct symcsp *session, const struct symcsp_view *view,
                                const struct symcsp_graph_style *style) {
  return draw(session, write_graph_or_advise, view, style);
}

enum symcsp_status symcsp_structure(struct symcsp *session, const struct symcsp_view *view,
                                    const struct symcsp_graph_style *style) {
  return draw(session, write_structure, view, style);
}
