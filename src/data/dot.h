/* Channels, constructors and dotted values. */
#ifndef SYMCSP_DATA_DOT_H
#define SYMCSP_DATA_DOT_H

#include "data/term.h"

struct binding;

struct datatype {
  const char *name;
  const struct binding *binding;
  bool is_recursive;
  size_t count;
  const struct symbol **constructors;
};

struct symbol {
  const char *name;
  const struct binding *binding;
  uint32_t order; /* of declaration */
  uint32_t arity;
  const struct datatype *datatype; /* null for a channel */
  term *fields;                    /* for `symbol_field` to remember; starts null */
};

/* The declared set of a field, or an error. Declared sets of dotted values count as several. */
term symbol_field(const struct symbol *symbol, size_t index);
static inline const struct symbol *term_symbol(term t) { return term_pointer(t); }
term symbol_term(const struct symbol *symbol);

/* `left.right`. A closed field outside its declared set is an error as soon as it is complete. */
term dot(term left, term right);
/* False only while a channel or constructor waits for fields. */
bool dot_is_complete(term value);
/* The values that can fill the next field of an incomplete `prefix`, that of its innermost
 * unfinished symbol, so that it can still be completed. */
term dot_next_values(term prefix);
/* `extensions(prefix)`: all that completes it. */
term dot_extensions(term prefix);
/* The condition that `value` begins with `prefix`. If it can hold, `rest` is given what follows,
 * so that dotting it onto `prefix` gives `value`. Either may be open. */
term dot_match_prefix(struct arena *arena, term value, term prefix, term_vec *rest);

/* For patterns, on a complete value that may be open. */
term dot_is(term value, const struct symbol *constructor);
term dot_field(term value, const struct symbol *constructor, size_t index);
/* That each field of `event` lies in its declared set, as a conjunction of `set_member`s. */
term dot_well_formed(term event);

#endif
