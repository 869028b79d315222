/* The moves of one component, as far as they are known: a row for each of its states. */
#ifndef SYMCSP_EXPLORE_TABLE_H
#define SYMCSP_EXPLORE_TABLE_H

#include "explore/successors.h"
#include "process/semantics.h"

/* What a move is to people. */
struct detail {
  term event, hidden, location;
  const struct origin *origin;
  const struct detail
      *alike; /* of a repeat of the move, by other threads or another hidden event */
};

struct local_move {
  uint32_t port, target;
  uint32_t label;        /* only in a context: what the move shows outside */
  struct detail *detail; /* null in a minimised table */
};
typedef VEC(struct local_move) local_move_vec;

/* A row's moves on one port. There may be none: the port is open, or is known to be refused. */
struct entry {
  uint32_t port; /* NO_NUMBER in an empty slot */
  uint32_t count;
  uint32_t target; /* of the first move; for an open port, about how many events it has */
  bool is_hasty;   /* confluent, and to be taken at once */
  const struct local_move *moves;
};

/* A joint that is tried from this row, and a first test of whether a partner is ready for it. */
struct anchor {
  uint32_t joint, partner, port;
};

struct open_move {
  uint32_t port;
  struct move move;
};

struct row {
  uint64_t summary; /* bit `port % 64` is set for each entry */
  struct entry *entries;
  uint32_t slot_count, entry_count;
  bool is_ready;
  bool leaves; /* a system with the component in this state has another shape */
  bool is_sampled;
  VEC(struct anchor) anchors;
  number_vec hasty_joints;
  VEC(struct open_move) open_moves;
  term state; /* an error for a row that is never ready; otherwise null in a minimised table */
  term sampled;
  /* The first move that led here from an earlier row, if `origin` is not null. */
  const struct origin *origin;
  uint32_t parent;
};

struct table {
  struct arena *arena;
  VEC(struct row) rows;
  struct map numbers; /* from states and their identities */
};

struct table table_new(struct arena *arena);
uint32_t table_add_row(struct table *table, term state);
/* The row of a closed process, which is settled first. It is new if the table has grown. */
uint32_t table_row_of(struct table *table, struct semantics *semantics, term process);

/* Makes room for so many more entries. */
void row_reserve(struct arena *arena, struct row *row, size_t more);
/* The port has no entry yet. The moves are copied. */
struct entry *row_add_entry(struct table *table, struct row *row, uint32_t port,
                            const struct local_move *moves, size_t count);
/* Sorts by port, and drops repeats. */
void local_moves_sort(local_move_vec *moves);
/* Of those from `start` on that have its port. */
size_t local_moves_run(const local_move_vec *moves, size_t start);
struct local_move local_move_of(struct table *table, uint32_t source, uint32_t port,
                                uint32_t target, const struct move *move);

INLINE bool row_may_have(const struct row *row, uint32_t port) {
  return row->summary >> port % 64 & 1;
}

INLINE struct entry *row_entry(const struct row *row, uint32_t port) {
  if (!row_may_have(row, port)) return nullptr;
  for (uint32_t index = port * 0x9E3779B1U >> 8;; index++) {
    struct entry *entry = &row->entries[index & (row->slot_count - 1)];
    if (entry->port == port) return entry;
    if (entry->port == NO_NUMBER) return nullptr;
  }
}

/* `sampled` is what `move_spell` returned. */
static inline void row_note_sample(struct row *row, term sampled) {
  if (!sampled) return;
  row->is_sampled = true;
  row->sampled = sampled;
}

static inline bool row_is_error(const struct row *row) {
  return row->state && term_is_error(row->state);
}

/* Raises an evaluation error that the search has reached. One that only lacks a value is a limit.
 */
[[noreturn]] void raise_reached(term error);

#endif
