/* Graphs as text and as pictures. */
#ifndef SYMCSP_EMIT_EMIT_H
#define SYMCSP_EMIT_EMIT_H

#include "emit/subject.h"
#include "graph/graph.h"

enum detail {
  DETAIL_FULL,
  DETAIL_GUARDS, /* no assignments and no locations */
  DETAIL_EVENTS, /* nor guards and variables */
};

/* `format` is dot, svg, png or pdf. Raises FAILURE_LIMIT if the graph is too large to draw. */
void emit_picture(struct arena *arena, struct text *out, const struct subject *subject,
                  const struct graph *graph, const char *format, enum detail detail);
void emit_json(struct arena *arena, struct text *out, const struct subject *subject,
               const struct graph *graph);
/* The graph is concrete. */
void emit_aldebaran(struct arena *arena, struct text *out, const struct graph *graph);

/* The components and their channels; or, with `own_graphs`, each component's graph. The formats
 * are those of `emit_picture`, and json. */
void emit_structure(struct arena *arena, struct text *out, const struct subject *subject,
                    const char *format, bool own_graphs, enum detail detail);
/* An HTML page with the structure, the graph, its script and the source. */
void emit_page(struct arena *arena, struct text *out, const struct subject *subject,
               const struct graph *graph, enum detail detail);

#define SCRIPT_NAME "SEQ"

struct script_style {
  const char *name; /* if null, SCRIPT_NAME, with a number where that is taken */
  /* If not null the script includes this file for its declarations, and ends in assertions. */
  const char *beside;
};

/* Returns the name of its process. */
const char *emit_script(struct arena *arena, struct text *out, const struct subject *subject,
                        const struct graph *graph, const struct script_style *style);

#endif
