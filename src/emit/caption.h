/* The words on a picture's arrows, and in its tooltips. */
#ifndef SYMCSP_EMIT_CAPTION_H
#define SYMCSP_EMIT_CAPTION_H

#include "emit/emit.h"
#include "emit/wording.h"

enum { MOST_TOOLTIP_LINES = 24 };

enum locations { NO_LOCATIONS, LOCATIONS_AS_BITS, LOCATIONS_AS_NAMES };

/* The parts of `choose z:S  event [guard] / assignments @ location`. Any may be empty. */
struct caption {
  const char *choices, *event, *guard, *assignments, *location;
};

/* Bits while they are few enough to read. `*key` is then the location with names for bits. */
enum locations locations_for(struct arena *arena, const struct graph *graph, const char **key);

struct caption caption_of(const struct scene *scene, const struct transition *move,
                          enum locations locations);
/* Lines, each ended by a newline. */
const char *caption_label(struct arena *arena, const struct caption *caption, enum detail detail);
/* Adds all of it, who takes part, and the lines of the script that it comes from. */
void caption_explain(struct text *tooltip, const struct caption *caption,
                     const struct transition *move);

void label_add_wrapped(struct text *label, const char *text);
void tooltip_add_line(struct text *tooltip, const char *text);

#endif
