/* Working ahead of the search pays only if the search is large. So a search is tried with little
 * of it, and starts again with more each time that it outgrows its trial. */
#ifndef SYMCSP_EXPLORE_ATTEMPT_H
#define SYMCSP_EXPLORE_ATTEMPT_H

#include "explore/labels.h"
#include "explore/options.h"
#include "explore/team.h"

/* What earlier tries have learnt. */
struct plan {
  size_t split_width; /* a component that becomes so many in parallel is split into them */
  uint64_t specification_states; /* a specification with no more is minimised first */
};

/* What the spaces of one try share. */
struct attempt {
  struct arena *arena;
  const struct search_options *options;
  struct labels *labels;
  struct team *team;
  struct search_counts counts;

  uint64_t effort;       /* about how many moves to work out ahead; 0 at first */
  uint64_t trial_states; /* it is outgrown beyond these, if more effort might help */
  uint64_t late_work;    /* the moves worked out during the search, which count as states too */
  uint64_t unpaused;     /* the work since the other engines could last take a turn */
  struct plan plan;
  bool wants_effort;
  bool is_outgrown, has_new_plan;
  bool out_of_states; /* it ended at the options' `most_states` */

  /* An input in the hole of a parallel is spelled out though its partner would have narrowed it,
   * so if that fails the search starts again without. */
  bool enters_networks, has_entered;
  struct map parts; /* what each compression became */
  uint64_t part_states;
};

/* Calls `work` with `attempt` set afresh, as often as it takes, and passes on its last failure.
 * Afterwards only `counts` and `out_of_states` mean anything. */
void attempt_run(struct attempt *attempt, struct arena *parent,
                 const struct search_options *options, bool starts_lazily,
                 void (*work)(struct attempt *attempt, void *data), void *data);
/* Polls the budget, and gives the other engines their turn. `states` are those found since the last
 * call. */
void attempt_poll(struct attempt *attempt, uint64_t states);
/* Starts again, after a change of `plan`. */
[[noreturn]] void attempt_restart(struct attempt *attempt);

#endif
