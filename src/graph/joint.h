/* The moves that the parts of an assembly make together. */
#ifndef SYMCSP_GRAPH_JOINT_H
#define SYMCSP_GRAPH_JOINT_H

#include "base/map.h"
#include "graph/assembly.h"

/* Where each part stands, and the terms that its variables have there. */
struct configuration {
  uint32_t *states;
  const term **values;
};

/* A rule with a transition for each party. It is worked out once, over the variables of the
 * parties' states, one party after another, and then serves every configuration that has them. */
struct joint {
  const struct rule *rule;
  const struct transition **transitions;
  struct label label;
  size_t variable_count;
  size_t value_count;
  term *values; /* for the parties' targets, one after another */
  term error;   /* if it cannot be evaluated */
  /* It is a tau that no observer sees, and all its parties can go on after it. */
  bool is_quiet;
  const struct origin *origin;
  term location, enabled; /* for `joint_location` and `joint_enabled` to remember */
  unsigned marks;         /* free for whoever steers the product */
};
typedef VEC(struct joint *) joint_vec;
typedef VEC(const struct rule *) rule_list;

struct joint_range {
  size_t first, count;
};

/* An assembly with its rules by port. Taus and ticks have rules here too, of one party. */
struct coupling {
  struct arena *arena;
  const struct assembly *assembly;
  rule_list **rules; /* by part, then by port */
  struct numbering keys;
  VEC(struct joint_range) ranges; /* by key */
  joint_vec joints;
  VEC(const void *) key;
  term_vec gathered;
};

struct coupling *coupling_new(struct arena *arena, const struct assembly *assembly);

static inline const struct part *coupling_part(const struct coupling *coupling, size_t part) {
  return coupling->assembly->parts.items[part];
}

static inline const struct state *coupling_state(const struct coupling *coupling,
                                                 const struct configuration *at, size_t part) {
  return &coupling_part(coupling, part)->graph->states.items[at->states[part]];
}

static inline const offer_vec *coupling_offers(const struct coupling *coupling,
                                               const struct configuration *at, size_t part) {
  return &coupling_part(coupling, part)->offers[at->states[part]];
}

/* What a party offers on its port, or null. */
static inline struct offer *coupling_offer(const struct coupling *coupling,
                                           const struct configuration *at,
                                           const struct party *party) {
  return part_offer(coupling_part(coupling, party->component), at->states[party->component],
                    party->port);
}

struct configuration configuration_copy(struct arena *arena, const struct coupling *coupling,
                                        const struct configuration *at);
bool configuration_is_done(const struct coupling *coupling, const struct configuration *at);
/* A term over one part's variables, with the values that they have. */
term configuration_apply(const struct coupling *coupling, const struct configuration *at,
                         size_t part, term t);

/* These append joints whose parties all stand ready, though their guards may be false. */
void joints_of_rule(struct coupling *coupling, struct arena *arena, const struct configuration *at,
                    const struct rule *rule, joint_vec *out);
void joints_of_part(struct coupling *coupling, struct arena *arena, const struct configuration *at,
                    size_t part, joint_vec *out);
void joints_of_all(struct coupling *coupling, struct arena *arena, const struct configuration *at,
                   joint_vec *out);

term joint_location(struct joint *joint);
term joint_enabled(struct coupling *coupling, const struct configuration *at, struct joint *joint);
/* Moves the parties of a joint that chooses nothing, whatever its guard. */
void joint_take(struct coupling *coupling, struct arena *arena, struct configuration *at,
                const struct joint *joint);
/* Moves the parties of any joint, under a further condition, and gives its label in `at`. It
 * returns, and sets `*error`, as `draft_finish` does. */
bool joint_fire(struct coupling *coupling, struct arena *arena, struct configuration *at,
                const struct joint *joint, term condition, struct label *label, term *error);

#endif
