/* How a search is to run. */
#ifndef SYMCSP_EXPLORE_OPTIONS_H
#define SYMCSP_EXPLORE_OPTIONS_H

#include <stdint.h>

struct search_counts {
  uint64_t states, transitions;
  uint32_t depth; /* every trace with fewer visible events has been dealt with */
};

/* All zeroes is the default. The limits of base/budget.h hold as well. */
struct search_options {
  bool no_reduce;       /* visit every reachable state once */
  unsigned threads;     /* 0 for all cores */
  uint64_t most_states; /* give up beyond this many, with FAILURE_LIMIT; 0 for the budget's */
  /* Called often, while no other thread works, so it may make terms and even search. False ends the
   * search with FAILURE_LIMIT. May be null. */
  bool (*may_go_on)(void *scheduler);
  /* If not null, the search starts with a preview. Where that settles nothing, this is called like
   * `may_go_on`, before a move of so many instances is spelled out. */
  bool (*may_spell_out)(void *scheduler, uint32_t instances);
  void *scheduler;
};

#endif
