/* Sets. Small ones are listed; `Int`, `{| c |}`, `Seq(S)`, large ranges and products, and their
 * unions and differences stay descriptions until someone asks for their items. */
#ifndef SYMCSP_DATA_SET_H
#define SYMCSP_DATA_SET_H

#include "data/term.h"

struct datatype;
struct symbol;

term set_of(size_t count, const term *items);
/* `high` is null for `{low..}`. */
term set_range(term low, term high);
term set_integers(void);
term set_booleans(void);
term set_datatype(const struct datatype *datatype);
/* `C.S1.S2` in a subtype. Fields that have no set here are filled in every possible way. */
term set_alternative(const struct symbol *constructor, size_t count, const term *sets);
term set_productions(size_t count, const term *prefixes);
term set_tuples(size_t count, const term *sets);
term set_dots(size_t count, const term *sets);

term set_union(term left, term right);
term set_union_all(size_t count, const term *sets);
term set_inter(term left, term right);
term set_diff(term left, term right);
/* A condition. Either operand may be open. The fields of an event or a constructor are taken to
 * lie in their declared sets, so `c.x` is in `{| c |}`. */
term set_member(term item, term set);
term set_is_empty(term set);
/* Conditions, on any two sets: open, described or infinite. */
term set_equal(term left, term right);
/* A result that is a TERM_ORDERED is between these very operands, so it can be made strict. */
term set_subset(term left, term right);

/* An integer, or an error if the set is infinite. */
term set_card(term set);
#define SET_UNCOUNTED UINT64_MAX
/* Without listing it where that can be done. SET_UNCOUNTED if it is open, infinite or larger than
 * that. */
uint64_t set_size(term set);
/* Null if the set is small enough to list. Otherwise how many items it has, in words. */
const char *set_excess(struct arena *arena, term set);
/* A TERM_SET of its items, remembered; or an error: it is infinite, or needs a value. An
 * open TERM_ITEMS needs one. Past the limit of size it raises a failure at once. */
term set_listed(term set);
/* A closed finite set that holds `set` whatever its variables are, given that they satisfy
 * nothing in particular: `{0..x % 3}` lies within `{0..2}`. Null if none is known. */
term set_envelope(term set);

#endif
