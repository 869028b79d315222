/* Making graphs smaller. */
#ifndef SYMCSP_REDUCE_REDUCE_H
#define SYMCSP_REDUCE_REDUCE_H

#include "graph/graph.h"

#define LAWS(X)                                                                                    \
  X(DROP, "Drop")                                                                                  \
  X(BYPASS, "Bypass")                                                                              \
  X(CONFLUENCE, "Confluence")                                                                      \
  X(SHARING, "Sharing")                                                                            \
  X(ABSORB, "Absorb")                                                                              \
  X(PULL_BACK, "Pull back")                                                                        \
  X(MERGE, "Merge")                                                                                \
  X(JOIN, "Join")                                                                                  \
  X(COMPOSE, "Compose")

#define AS_LAW_ID(id, name) LAW_##id,
enum law { LAWS(AS_LAW_ID) LAW_TOTAL };
#undef AS_LAW_ID
const char *law_name(enum law law);

/* What each law removed, for --explain. */
struct account;
struct account *account_new(struct arena *arena);
/* Notes that `law` removed a transition of this origin, and so many states. `account` and `origin`
 * may be null. */
void account_note(struct account *account, enum law law, const struct origin *origin,
                  size_t states);
void account_clear(struct account *account);
void account_print(struct text *out, const struct account *account);

struct reduction {
  enum fidelity fidelity;
  /* The graph is a part that others will be composed with: its initial arrows must stay
   * exclusive and choose nothing. */
  bool is_part;
  /* For tests of the tests: the laws, a bit each, that skip a side condition. */
  unsigned weakened;
  struct account *account; /* may be null */
};

static inline bool reduction_weakens(const struct reduction *reduction, enum law law) {
  return reduction->weakened >> law & 1;
}

/* Applies the laws that work on a finished graph, in place, until none helps. */
void graph_reduce(struct graph *graph, const struct reduction *reduction);

struct graph_request {
  struct reduction reduction;
  term assumption; /* about the parameters; may be null */
  uint64_t most_states;
  uint32_t depth;                /* as for `builder_run` */
  const struct network *network; /* the process, if it has been split already; may be null */
  /* As in `semantics_options`. */
  bool (*observes)(void *data, term process);
  void *data;
  bool shows_faults;
};

/* The whole job: splits `process` into a network, and builds, composes and reduces its graph. With
 * KEEP_EVERYTHING it is the plain product. Raises a failure rather than return null. */
struct graph *graph_of_process(struct arena *parent, term process,
                               const struct graph_request *request);
/* Adds a start in an error, for where working out `process` itself has a hazard. */
void graph_start_in_fault(struct graph *graph, term hazard, term process);

#endif
