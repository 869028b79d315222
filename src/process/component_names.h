/* Naming the parts of a network after the calls that made them. */
#ifndef SYMCSP_PROCESS_COMPONENT_NAMES_H
#define SYMCSP_PROCESS_COMPONENT_NAMES_H

#include "process/network.h"

/* Those that have no name yet. */
void name_components(struct arena *scratch, struct network *network);
/* A component that `plain`, the split of the same process, has too keeps the name that it has
 * there, which is the one on transitions. */
void name_outline(struct arena *scratch, struct network *outline, const struct network *plain);

#endif
