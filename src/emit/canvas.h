/* A drawing that Graphviz holds, and its way into a file. */
#ifndef SYMCSP_EMIT_CANVAS_H
#define SYMCSP_EMIT_CANVAS_H

#include "base/text.h"

#include <cgraph.h>

/* From the best picture to the quickest. */
enum layout_method { LAYOUT_LAYERED, LAYOUT_HURRIED, LAYOUT_SPRINGS, LAYOUT_NONE };

/* It lasts as long as the arena. */
Agraph_t *canvas_new(struct arena *arena);
void canvas_set(void *object, const char *attribute, const char *value);
/* For what `kind`, such as AGNODE, has unless it says otherwise. */
void canvas_set_default(Agraph_t *canvas, int kind, const char *attribute, const char *value);
/* These three show any text as it is. Lines end in a newline. */
void canvas_set_label(struct arena *arena, void *object, const char *lines, bool flush_left);
/* A label that keeps clear of its arrow. */
void canvas_set_arrow_label(struct arena *arena, Agedge_t *edge, const char *lines);
void canvas_set_tooltip(struct arena *arena, void *object, const char *attribute,
                        const char *lines);

/* `format` is dot, svg, png or pdf. Steps down from `method` while a layout takes too long, and is
 * false if none is left. */
bool canvas_write(struct text *out, Agraph_t *canvas, const char *format,
                  enum layout_method method);

#endif
