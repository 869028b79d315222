/* A place is a state of a graph with a term for each of its variables. Those terms are over the
 * variables of some other state, the outset. */
#ifndef SYMCSP_PROVE_PLACE_H
#define SYMCSP_PROVE_PLACE_H

#include "prove/alarm.h"
#include "prove/oracle.h"

struct outset {
  struct arena *arena;
  struct oracle *oracle;
  term facts;
  size_t variable_count;
  size_t most_places; /* that a specification may be in at once */
};

#define FAULTY UINT32_MAX

static inline term place_make(uint32_t state, size_t count, const term *values) {
  return term_make(TERM_TUPLE, state, count, values);
}
static inline uint32_t place_state(term place) { return (uint32_t)term_number(place); }
static inline term place_after(const struct graph *graph, const struct transition *move) {
  return place_make(move->to, transition_width(graph, move), move->values);
}
/* A term over the variables of its state, as one over those of the outset. */
term place_apply(term place, term t);

/* The alarm that such a move leads to, or null. */
const struct state *alarm_after(const struct graph *graph, const struct transition *move);
/* A tau that leads to the place, with nothing asked or chosen. */
struct transition place_entry(term place);
/* False if the label is proved never to be enabled at the outset. */
bool outset_allows(const struct outset *outset, const struct label *label);
/* Appends what `first` followed by each move of its target comes to, or, if it is null, the initial
 * arrows. A move that fails to evaluate leads to FAULTY, which is no state. */
void moves_after(const struct outset *outset, const struct graph *graph,
                 const struct transition *first, transition_vec *out);
/* Appends the move with each value for those of its choices that have at most so many. */
void move_spell_out(const struct outset *outset, const struct graph *graph, struct transition move,
                    size_t most_values, transition_vec *out);

#endif
