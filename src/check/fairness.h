/* Fairness by location. A step that is enabled is owed a turn until it occurs, a component that it
 * needs is disturbed, or a priority withdraws it. The special steps are the non-blocking ones. */
#ifndef SYMCSP_CHECK_FAIRNESS_H
#define SYMCSP_CHECK_FAIRNESS_H

#include "check/survey.h"

/* The steps that are owed a turn. Whatever a cycle fails to pay is enabled all along it, so it is
 * enough to look at the debts of one of its states. */
struct debts {
  struct terrain *terrain;
  number_vec steps;
  number_vec seen; /* by step: the latest `round` in which it was taken */
  uint32_t round;
};

void debts_open(struct debts *debts, uint32_t state);
bool debts_would_shrink(const struct debts *debts, const struct hop *hop);
void debts_pay(struct debts *debts, const struct hop *hop);

/* Whether a run that takes all the cluster's hops for ever is fair. If not, no run within it is. */
bool cluster_is_fair(const struct cluster *cluster, struct debts *debts);

/* Whether the monitor cannot follow some step there, nor any that would disturb it. A fair run that
 * it accepts seldom comes this way, but a vast number of unfair ones may. */
bool owes_a_forbidden_step(const struct terrain *terrain, const struct monitor *monitor,
                           struct vertex vertex);

bool step_disturbs(const struct step *step, const struct step *other);

#endif
