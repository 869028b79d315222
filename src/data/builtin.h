/* The built-in functions on data. */
#ifndef SYMCSP_DATA_BUILTIN_H
#define SYMCSP_DATA_BUILTIN_H

#include "data/term.h"
#include "types/builtins.h"

/* One of DATA_BUILTINS, with all its arguments. BUILTIN_COUNT stays a TERM_BUILTIN. */
term builtin_apply(enum builtin builtin, const term *arguments);
/* `(| key => value, ... |)`, from alternating keys and values. */
term finite_map_of(size_t pair_count, const term *items);
/* The condition `left <= right`, or `left < right`: a sub-map whose values are no greater. */
term finite_map_ordered(term left, term right, bool strict);
/* `term_rebuild` for the kinds of sequences, sets, maps and dots, and for TERM_BUILTIN. */
term collection_rebuild(term like, const term *kids);

#endif
