/* Grows a graph from its initial arrows. A state is a control key with slots for data. A slot stays
 * a constant while every arrival brings the same one, and otherwise becomes a variable, after which
 * the state is expanded again. */
#ifndef SYMCSP_GRAPH_BUILDER_H
#define SYMCSP_GRAPH_BUILDER_H

#include "graph/graph.h"

struct builder;

/* A move to a state that may be new. Its terms are over the source's slots as `expand` had them. */
struct arrival {
  struct label label;
  term location;
  const struct origin *origin;
  enum state_kind kind;
  term error; /* for STATE_ERROR. Neither that nor STATE_DONE has a key, slots or description */
  const void *key;
  size_t key_bytes;
  size_t slot_count;
  const term *slots;
};

struct builder_client {
  /* Calls `builder_arrive` for each move. Each slot is a `term_variable`, or a constant, which may
   * mention parameters. `scratch` is cleared afterwards. */
  void (*expand)(void *data, struct builder *builder, struct arena *scratch, const void *key,
                 const term *slots, size_t slot_count);
  /* Once the graph is complete: fills in the name of each slot, and the state's standing and
   * observation. The state's variables are those of `slots`, in order. */
  void (*describe)(void *data, struct arena *arena, const void *key, const term *slots,
                   size_t slot_count, const char **slot_names, struct state *state);
  void *data;
};

struct builder *builder_new(struct arena *arena, const struct builder_client *client);
/* Before `builder_run` it adds an initial arrow. It copies what it keeps. */
void builder_arrive(struct builder *builder, const struct arrival *arrival);
/* From `expand`: makes `builder_run` return null. */
void builder_give_up(struct builder *builder);
/* The tidy graph, owned by `parent`, or null as soon as there are more than `most_states`. States
 * that are `depth` steps from the start are left as frontier; 0 is no bound. */
struct graph *builder_run(struct builder *builder, struct arena *parent, uint64_t most_states,
                          uint32_t depth);

#endif
