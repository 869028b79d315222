/* Putting terms for variables. Results are in normal form again. */
#ifndef SYMCSP_DATA_SUBSTITUTE_H
#define SYMCSP_DATA_SUBSTITUTE_H

#include "data/term.h"

/* Simultaneous. A position past the count, or a null value, is left alone. */
struct substitution {
  const term *variables;
  size_t variable_count;
  const term *chosen;
  size_t chosen_count;
  /* Any other variables, such as parameters. */
  const term *from, *to;
  size_t pair_count;
};

term term_substitute(term t, const struct substitution *substitution);
/* In place, sharing the work. Null items stay null. */
void terms_substitute(term *items, size_t count, const struct substitution *substitution);
term term_replace(term t, term variable, term value);

/* The operator of `like` applied to other kids, in normal form. */
term term_rebuild(term like, const term *kids);

/* `variable` may be any open term. */
bool term_mentions(term t, term variable);
/* Calls `visit` on `t` and the subterms that have one of `flags`, parents first, until it returns
 * true, and says whether it did. A shared subterm is seldom visited twice. */
bool term_search(term t, unsigned flags, bool (*visit)(term t, void *data), void *data);
/* Appends the variables of the kinds in `flags` that `out` lacks, in order of first appearance. */
void term_collect_variables(struct arena *arena, term t, unsigned flags, term_vec *out);
/* Sets `used[position]` for each TERM_VARIABLE, or each TERM_CHOSEN, as `flag` says. */
void term_mark_used(term t, enum term_flag flag, bool *used);

#endif
