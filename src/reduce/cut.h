/* Cutting a subset of parts out of an assembly. */
#ifndef SYMCSP_REDUCE_CUT_H
#define SYMCSP_REDUCE_CUT_H

#include "graph/assembly.h"

/* A rule that gives a tau within the subset stays inside. Any other is split in two, which meet at
 * a label: an event of a private channel that carries the rule's data. */
struct cut {
  rule_vec inside;  /* its parties are numbered by their position in the subset */
  rule_vec outside; /* the last party of each is the subset as a whole */
  uint32_t port_count;
};

struct subset {
  size_t count;
  const uint32_t *members;
  uint32_t whole; /* the number that they will have together */
};

/* `rules` are all those in which a member is a party. `ignores_outsiders` is unsound, to show that
 * the tests notice. */
struct cut cut_rules(struct arena *arena, const struct subset *subset, const rule_vec *rules,
                     bool ignores_outsiders);
/* The port of a label, as a `port_finder`. */
uint32_t cut_port(const void *unused, term label);

#endif
