/* The built-in functions on sets of pairs. */
#ifndef SYMCSP_DATA_RELATION_H
#define SYMCSP_DATA_RELATION_H

#include "data/term.h"

term relation_transpose(term relation);
/* What `item` is related to, or with `inverse` what is related to it. */
term relation_image(term relation, term item, bool inverse);
/* `mtransclose`: each of `items` paired with the least of them that the relation connects it to. */
term relation_representatives(term relation, term items);
/* A tuple of alternating sides, as it is, or an error if it pairs one value with two others. */
term relation_one_to_one(term sides);

#endif
