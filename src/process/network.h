/* A process as components and the rules by which they synchronise. */
#ifndef SYMCSP_PROCESS_NETWORK_H
#define SYMCSP_PROCESS_NETWORK_H

#include "process/semantics.h"

/* The tree of parallel, hiding, renaming and restricting operators. */
struct junction {
  term process; /* a TERM_PROCESS for an operator; for a component, its unsettled start */
  term call;    /* the outermost named call that unfolded to this, or null */
  struct junction *parent, *kids[2]; /* a unary operator has one kid, a component none */
  uint32_t first, count;             /* the components beneath it */
};

struct component {
  const char *name; /* unique, such as "Square" or "Diner(3)" */
  struct junction *junction;
};

/* A named call on the way from the whole to a component. */
struct subsystem {
  const char *name; /* unique, among the components too */
  term call;
  const struct junction *junction;
};

struct network {
  struct junction *root;
  VEC(struct component) components; /* from left to right */
  /* The network terminates by its components' ticks: under a parallel each is a tau that leaves its
   * component PROCESS_DONE, and the whole ticks when all are. Otherwise it has one component, whose
   * tick is its own. */
  bool is_parallel;
  VEC(struct subsystem) subsystems; /* only of an outline; outer ones first */
  term hazard;                      /* see `network_split_watched` */
};

/* Unfolds `process`, settled or not, down to the first operators that are not of those kinds; so
 * there may be only one component. It looks through compressions unless `keep_compressions`. A
 * subterm that cannot be built is a component whose start is the error. */
struct network *network_split(struct arena *arena, term process, bool keep_compressions);
/* For proofs: it also finds the condition under which what it unfolds fails to evaluate. */
struct network *network_split_watched(struct arena *arena, term process);
/* For people only: it also looks into a network beneath `prioritise`, before `;`, or to the left of
 * an interrupt or the like, and leaves those operators out. */
struct network *network_outline(struct arena *arena, term process);
/* The network's process with each component in the given state. */
term network_assemble(const struct network *network, const term *states);
/* The location, in the whole, of a component's move whose own location is `inner`. */
term network_location(const struct network *network, uint32_t component, term inner);
/* Whether it is a parallel composition, perhaps beneath hiding and renaming. */
bool process_is_network(term process);

/* A port is a pattern of one component's visible events. Its holes are chosen variables, numbered
 * from 0, each used once; a closed event is a port too. */
struct party {
  uint32_t component;
  uint32_t port; /* as `wiring_add` numbered it */
  term event;    /* what the component must do, over the rule's holes */
};

/* For any values of its holes that satisfy its guard, the parties together give `event`. */
struct rule {
  size_t hole_count;
  term guard;  /* over holes and parameters */
  term event;  /* visible, EVENT_TAU, or an error, as when a renaming leaves a channel's type */
  term hidden; /* the event behind a tau */
  size_t party_count;
  const struct party *parties; /* by component */
};
typedef VEC(struct rule) rule_vec;

/* Works out rules as ports become known, so components can be tabulated lazily. */
struct wiring;
struct wiring *wiring_new(struct arena *arena, const struct network *network);
/* Adds a port, which the caller numbers as it likes, and appends to `out` the rules that it
 * completes. A component's internal steps and ticks need no rule. */
void wiring_add(struct wiring *wiring, uint32_t component, uint32_t port, term pattern,
                struct arena *arena, rule_vec *out);

/* The event with a hole for each open field. */
term port_of_event(term event);
/* False if no event is both, whatever their variables are. */
bool ports_may_match(term first, term second);
/* The most specific port that covers both, if some event matches both; else null. */
term port_overlap(term first, term second);

#endif
