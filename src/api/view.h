/* From the text of a process to its term, and on to its graph. */
#ifndef SYMCSP_API_VIEW_H
#define SYMCSP_API_VIEW_H

#include "api/session.h"
#include "emit/subject.h"
#include "graph/graph.h"

/* Reads `process`, `hide`, `focus` and `where`. Abandons the job after errors. */
struct subject *view_subject(struct job *job, const struct symcsp_view *view);

/* Raises the first error that is reached under no guard, warns of the others, and adds the sizes
 * and the parameters to the summary. `bare` is as in `concrete_request`. */
struct graph *view_graph(struct job *job, const struct symcsp_view *view,
                         const struct subject *subject, bool bare);

#endif
