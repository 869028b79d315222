/* The built-in functions on data. */
#ifndef SYMCSP_DATA_BUILTIN_H
#define SYMCSP_DATA_BUILTIN_H

#include "data/term.h"
#include "types/builtins.h"

/* One of DATA_BUILTINS, with all its arguments. BUILTIN_COUNT stays a TERM_BUILTIN. */
term builtin_apply(enum builtin builtin, const term *arguments);
/* `(| key => value, ... |)`, from alternating keys and values. */
term finite_map_of(size_t pair_count, const term *items);

#endif
