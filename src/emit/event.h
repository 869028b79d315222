/* An event cut into its inputs and outputs, as in `c.1!x?y:S`. */
#ifndef SYMCSP_EMIT_EVENT_H
#define SYMCSP_EMIT_EVENT_H

#include "process/label.h"

/* A field of the channel, or the name or a field of a constructor that may hold an input. */
struct piece {
  term value;
  const struct symbol *holder; /* of a field, which has this index there; else null */
  size_t index;
  bool is_input;
};
typedef VEC(struct piece) piece_vec;

/* None unless the event is visible. A choice from `first` on is an input where it is first shown,
 * if it is a whole field. */
piece_vec event_pieces(struct arena *arena, const struct label *label, size_t first);
/* Whether an input may be any value that its field is declared to hold. */
bool input_is_unrestricted(const struct label *label, const struct piece *piece);

#endif
