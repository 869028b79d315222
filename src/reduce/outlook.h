/* What the rest of a network could come to do while a step waits: the side condition of Sharing,
 * which is Confluence for steps that use shared variables. docs/composition.md has the argument. */
#ifndef SYMCSP_REDUCE_OUTLOOK_H
#define SYMCSP_REDUCE_OUTLOOK_H

#include "graph/joint.h"

struct outlook;

/* `ignores_outsiders` is unsound, to show that the tests notice. */
struct outlook *outlook_new(struct arena *arena, struct coupling *coupling, bool ignores_outsiders);
/* Whether a party of a joint stays in its state and keeps its values. */
bool joint_only_reads(const struct coupling *coupling, const struct configuration *at,
                      const struct joint *joint, size_t party);
/* Whether, where `guard` holds and until the joint happens, the parties that it changes can do
 * nothing else and the others can only be read. False for a joint that uses no shared variable. */
bool outlook_is_clear(struct outlook *outlook, const struct configuration *at,
                      const struct joint *joint, term guard);

#endif
