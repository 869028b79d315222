/* Making a space's shapes, and finding a term's place among them. */
#ifndef SYMCSP_EXPLORE_LOCATE_H
#define SYMCSP_EXPLORE_LOCATE_H

#include "explore/space.h"

/* The place has been fitted. */
const struct place *space_locate(struct space *space, term process);
/* Makes room in packed states for all the watcher's nodes, all the shapes, and all the rows of
 * `shape`, which may be null. */
void space_fit(struct space *space, struct shape *shape);

#endif
