/* Drawing graphs on a sheet, one alone or several side by side. */
#ifndef SYMCSP_EMIT_PICTURE_H
#define SYMCSP_EMIT_PICTURE_H

#include "emit/canvas.h"
#include "emit/caption.h"

struct sheet {
  struct arena *arena;
  Agraph_t *canvas;
  enum detail detail;
  bool has_tooltips;
  /* For the legend. */
  unsigned marks_used;
  bool has_data;
  enum locations locations;
  const char *location_key;
};

struct sheet sheet_new(struct arena *arena, const char *format, enum detail detail);
/* `place` is the canvas or a cluster of it. In SVG a state's id is `prefix`, "s" and its number. An
 * arrow's has "t", or "i" if it is initial, and the positions of its transitions joined by "_".
 * The second half of a loop that is drawn in two has "r". */
void sheet_draw(struct sheet *sheet, Agraph_t *place, const char *prefix,
                const struct subject *subject, const struct graph *graph);
/* A title, and then `lines` or, if that is null, what the labels and marks that were drawn mean. */
void sheet_legend(const struct sheet *sheet, const char *title, const char *lines);

#endif
