/* Sequences are lists, so that `head` and `tail` cost nothing. The `size` of a TERM_CONS counts
 * the cells from it to the first tail that is no TERM_CONS. */
#ifndef SYMCSP_DATA_SEQUENCE_H
#define SYMCSP_DATA_SEQUENCE_H

#include "data/term.h"

term sequence_cons(term head, term tail);
term sequence_of(size_t count, const term *items);
term sequence_from_string(const char *utf8);
/* `high` is null for `<low..>`. */
term sequence_interval(term low, term high);
/* It does not force a TERM_SUSPENDED on the right. */
term sequence_concat(term left, term right);
/* `concat(sequences)` */
term sequence_flatten(term sequences);
/* The same sequence as a TERM_NIL or a TERM_CONS, if a description or a lazy part hides that. */
term sequence_expose(term sequence);
term sequence_length(term sequence);
term sequence_is_empty(term sequence);
term sequence_head(term sequence);
term sequence_tail(term sequence);
term sequence_contains(term sequence, term item);
/* The condition `prefix <= sequence`. */
term sequence_is_prefix(term prefix, term sequence);

/* Appends the items. Returns null, or the error that stopped it: an endless sequence, or one
 * whose length needs a value. */
term sequence_items(struct arena *arena, term sequence, term_vec *out);
/* Computes the lazy parts of any value, so that it has one term. One that proves too long to be
 * finite stays lazy. Small sets are listed, unless they are sets of events. Closures are left
 * alone. */
term term_force(term value);
/* The same, but it lists every finite set and sequence within the limit of size. */
term term_spell_out(term value);

#endif
