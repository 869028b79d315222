/* Which configurations are one state of a product. */
#ifndef SYMCSP_GRAPH_KEYING_H
#define SYMCSP_GRAPH_KEYING_H

#include "graph/joint.h"

struct keying;

/* A key has the state of each part. If `spells_out`, it also has the value of each variable that
 * has only ever had a few known ones, such as a flag or a small counter. */
struct keying *keying_new(struct arena *arena, const struct assembly *assembly, bool spells_out);
/* Valid until the next call. */
const void *keying_pack(struct keying *keying, const struct configuration *at, size_t *bytes);
void keying_unpack(const struct keying *keying, const void *key, uint32_t *states);
/* Whether, since the last call, a variable that was in the keys has left them. A product during
 * which that happened must be built again. */
bool keying_take_change(struct keying *keying);

#endif
