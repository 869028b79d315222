/* The states of a closed process, numbered as they are found, and their moves.
 *
 * A packed state is a node of a watcher, the number of a shape, and that shape's fields. Finding
 * moves only reads the space, so threads may do it at once. What is missing is worked out by
 * `space_prepare` while they stand still, which may change how every state is packed. */
#ifndef SYMCSP_EXPLORE_SPACE_H
#define SYMCSP_EXPLORE_SPACE_H

#include "explore/attempt.h"
#include "explore/lts.h"
#include "explore/shape.h"
#include "graph/growth.h"

enum { SPELL_OUT = 64 }; /* see `semantics_options` */

/* Each does all that those before it do. */
enum shrinking {
  SHRINK_NOTHING,
  SHRINK_BY_CONFLUENCE, /* each edge is still a run of the process */
  SHRINK_BY_MINIMISING, /* this too keeps divergence-preserving branching bisimilarity */
  /* These two also hide events, and keep only whether there is a deadlock or an error, */
  SHRINK_TO_SAFE_DEADLOCK, /* or a divergence */
  SHRINK_TO_DEADLOCK,
};

enum finding {
  FOUND_NOTHING,
  FOUND_UNPREPARED,
  FOUND_BAD_MOVE,
  FOUND_BAD_STATE,
  FOUND_DIVERGENCE, /* only a search finds this */
};

/* A deterministic automaton that runs beside the process, and stands still during its taus. */
struct watcher {
  /* Looks at the latest state's moves. It sets `node` in each target, drops the visible moves that
   * are not to be followed, and may clear `may_diverge`. A bad move is dropped too, and its label
   * becomes `bad_label`. Threads call this at once. */
  enum finding (*judge)(const struct watcher *watcher, const struct field *node,
                        struct successors *moves);
  /* Works out what `judge` lacked for these moves. */
  void (*prepare)(struct watcher *watcher, uint32_t node, const struct successors *moves);
  uint32_t node_count; /* so far; it starts in node 0 */
  number_vec demands;  /* empty, or for each node the `demand` of its states */
  bool has_bad_states, forbids_divergence;
};

/* A state, unpacked. */
struct place {
  struct shape *shape; /* null once the process has terminated */
  const uint32_t *values;
  term network; /* as it stands there */
};

struct space {
  struct arena *arena;
  struct attempt *attempt;
  struct watcher *watcher; /* may be null */
  enum shrinking shrinking;
  term process;
  struct semantics *semantics;
  struct store *store;
  struct field node_field, shape_field;
  VEC(struct shape *) shapes; /* the first is null, and is that of termination */
  const struct place *start;

  uint64_t most_states;  /* a bound of the caller's own; passing it raises FAILURE_LIMIT */
  term sampled;          /* set once a state has had only a sample of its moves followed */
  bool is_abstract;      /* something has been minimised, so its states are not the process's */
  bool hides_events;     /* some of its taus are events of the process */
  uint32_t demand;       /* unless the watcher has its own */
  struct successors own; /* for the calling thread */

  /* Private. */
  struct arena *scratch;
  struct map places, shapes_by_key;
  struct numbering exit_keys;
  VEC(const struct place *) exits;
  struct growth growth;
  uint64_t effort, sampled_at, watched_at, polled_at;
};

/* State 0 is the start. */
struct space *space_new(struct arena *parent, struct attempt *attempt, term process,
                        enum shrinking shrinking, struct watcher *watcher);

/* Appends a state's moves, which the watcher has judged unless `judged` is false. It appends none
 * if the state is unprepared. */
enum finding space_expand(const struct space *space, uint32_t state, bool judged,
                          struct successors *out);
/* Leaves the state's moves alone in `own`. Raises an evaluation error that the state has. */
enum finding space_prepare(struct space *space, uint32_t state, bool judged);
/* Prepares a state, and appends its edges in order and without repeats. Their targets are stored,
 * with this state as the parent of those that are new. */
enum finding space_edges(struct space *space, uint32_t state, bool taus_only, struct arena *arena,
                         edge_vec *out);
/* All of it, numbered breadth first. Raises a failure if it has only a sample of some moves. */
struct lts space_lts(struct space *space, struct arena *arena);
/* The edges from the start to a state, by the parents. */
edge_vec space_path(struct space *space, struct arena *arena, uint32_t state);

[[noreturn]] void fail_to_retrace(void);

/* Raises a failure if there are too many states. */
void space_poll(struct space *space);
void space_note_sample(struct space *space, term sampled);
uint32_t space_node(const struct space *space, uint32_t state);

/* For those who take an edge apart. A move goes through `shape_fire`, then to another shape if it
 * has left its own, and then through `shape_hasten`. */
INLINE struct shape *space_shape(const struct space *space, const uint64_t *state) {
  return space->shapes.items[field_get(&space->shape_field, state)];
}
/* Puts the state's moves in `out`, as `shape_fire` gives them, and in `own` as they end up. */
void space_both_moves(struct space *space, uint32_t state, struct successors *out);
/* Where a move of a prepared state has gone, or null if it is still in `shape`. */
const struct place *space_destination(const struct space *space, const struct shape *shape,
                                      struct action action, const uint64_t *target);
/* Keeps the watcher's node. */
void space_pack(const struct space *space, const struct place *place, uint64_t *state);

#endif
