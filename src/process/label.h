/* What a move shows: `choose z:S, ... event [guard]`. It is enabled if some chosen values satisfy
 * its guard. */
#ifndef SYMCSP_PROCESS_LABEL_H
#define SYMCSP_PROCESS_LABEL_H

#include "data/operator.h"

struct choice {
  const char *name;
  term domain; /* may mention earlier choices */
};

struct label {
  size_t choice_count;
  const struct choice *choices; /* choice i is `term_chosen(i)` */
  term guard;
  term event; /* EVENT_TAU, EVENT_TICK or a complete TERM_SYMBOL */
};

/* The condition, free of chosen variables, under which it is enabled. */
term label_enabled(const struct label *label);
/* The same inside `outer` enclosing choices, which its own then follow. */
term label_enabled_within(const struct label *label, size_t outer);
/* Its guard, and that each chosen value lies in its domain. */
term label_facts(const struct label *label);
/* Whether they choose from the same sets. */
bool labels_choose_alike(const struct label *one, const struct label *other);

/* Joins labels into one. Start with `draft_new`. */
struct draft {
  struct arena *arena;
  size_t outer; /* chosen variables below this belong to an enclosing choice and are left alone */
  VEC(struct choice) choices;
  term guard;
  term_vec fixed;   /* for each choice, the value that it has been found to have, or null */
  term_vec outputs; /* the events so far, whose output fields lie in their declared sets */
};

struct draft draft_new(struct arena *arena);
/* Adds a label's choices, after those that are there, and its guard. Its state variables become
 * `values`, which may mention the draft's choices; null leaves them. `carried` are terms in the
 * label's own scope, such as its assignments, and are rewritten likewise. Returns its event. */
term draft_add(struct draft *draft, const struct label *label, const term *values,
               size_t value_count, term *carried, size_t carried_count);
/* A new choice. `domain` is null if an equation is sure to fix its value. */
term draft_choose(struct draft *draft, const char *name, term domain);
void draft_require(struct draft *draft, term condition);
/* Requires two events to be the same. */
void draft_unify(struct draft *draft, term left, term right);
/* Removes each choice that an equation fixes or that nothing uses, and rewrites `carried` to
 * match. False if the guard came out false. The event is EVENT_TAU if it came out an error, and
 * `*error` is then set; so too if the guard or a domain did. Otherwise `*error` is null. */
bool draft_finish(struct draft *draft, term event, term *carried, size_t carried_count,
                  struct label *label, term *error);

#endif
