/* Fills in a net from the operational rules, as the search comes to need it. */
#ifndef SYMCSP_EXPLORE_TABULATE_H
#define SYMCSP_EXPLORE_TABULATE_H

#include "explore/attempt.h"
#include "explore/net.h"
#include "process/network.h"

struct tabulator {
  struct net *net;
  const struct network *network;
  struct semantics *semantics;
  struct labels *labels;
  size_t leaving_width; /* a component that holds a network this wide leaves the shape */
  size_t split_width;   /* and so does one that is itself a network this wide */
  size_t most_rows;     /* of one component */
  uint64_t work;        /* goes up by about one for each move */

  /* Private. */
  struct arena *scratch;
  struct wiring *wiring;
  struct map ports, closed_joints;
};

/* The caller has set `network` and the members after it. */
void tabulator_start(struct tabulator *tabulator, struct arena *arena);
uint32_t tabulator_row(struct tabulator *tabulator, uint32_t member, term process);
/* Meets a need of `net_fire`. It does not stand for an error. */
void tabulator_serve(struct tabulator *tabulator, struct need need, uint32_t demand);

enum completion { COMPLETE, OUT_OF_EFFORT, ENDLESS };
/* Works out all that each component could do alone, with the values that the others could give
 * it, and takes the work from `*effort`. */
enum completion tabulator_complete(struct tabulator *tabulator, struct attempt *attempt,
                                   uint64_t *effort);

#endif
