/* From the text of a process to its term, and on to its graph. */
#ifndef SYMCSP_API_VIEW_H
#define SYMCSP_API_VIEW_H

#include "api/session.h"
#include "emit/subject.h"
#include "graph/graph.h"

/* subject.c */

/* Reads all that says which process is meant. Abandons the job after errors. */
struct subject *view_subject(struct job *job, const struct symcsp_view *view);
/* Adds conditions on its parameters to its assumption. */
void view_assume(struct job *job, struct subject *subject, struct symcsp_list where);
/* In order of first appearance, and then the other constants that were made symbolic. */
void expression_parameters(struct arena *arena, const struct program *program,
                           const struct node *expression, binding_vec *out);

/* part.c */

struct named_part {
  const char *name;
  term process;
  size_t width; /* in components */
  bool is_component;
};
typedef VEC(struct named_part) part_vec;

/* Its subsystems, and then its components. */
part_vec parts_of(struct arena *arena, term process);
/* Abandons the job unless just one part has that name. */
struct named_part view_part(struct job *job, term process, const char *name);

/* view.c */

enum { DEFAULT_MOST_STATES = 200 * 1000 };

/* `bare` is as in `concrete_request`. */
struct graph *view_build(struct job *job, const struct symcsp_view *view,
                         const struct subject *subject, bool bare);
/* The same, and it raises the first error that is reached under no guard, warns of the others, and
 * adds the sizes and the parameters to the summary. */
struct graph *view_graph(struct job *job, const struct symcsp_view *view,
                         const struct subject *subject, bool bare);
/* A process that behaves as the subject's and is its reduced graph, or null if that is large. */
term view_shortcut(struct job *job, const struct subject *subject);

/* advice.c */

/* Adds the largest components, and commands that give small graphs, to the summary. Its effort is
 * counted, and it starts the budget anew, with half the job's time limit. */
void view_advise(struct job *job, const struct symcsp_view *view);

/* Runs `work` in an arena of its own, and gives that advice if it meets a limit. */
void view_work(struct job *job, const struct symcsp_view *view, job_work *work, const void *data);

#endif
