/* What `flow` and `slice` share: a claim becomes goals in a mesh, a method refutes or reaches each,
 * and a trace that reaches one is confirmed on the process itself. */
#ifndef SYMCSP_PROVE_FLOW_STUDY_H
#define SYMCSP_PROVE_FLOW_STUDY_H

#include "prove/engine.h"
#include "prove/flow_goal.h"
#include "prove/flow_survey.h"

struct study;

struct method {
  uint32_t most_bound; /* on the states of one component */
  size_t notes_size;
  /* If the effort runs out, it is called again in the next turn. */
  struct lead (*seek)(struct study *study, struct goal goal);
  /* Why the claim holds, once every goal has been refuted. */
  const char *(*conclude)(const struct study *study, struct arena *arena);
  const char *unsettled; /* why a goal may be so */
  /* What may stand in for a component that overflows, or null. It may itself be null. */
  term (*loosened)(struct arena *scratch, term process, struct oracle *oracle);
};

struct study {
  const struct method *method;
  struct turn *turn;
  struct oracle oracle;
  const struct network *network;

  /* These start afresh whenever the bound goes up. The mesh has a part for each component, and
   * perhaps one more for the claim. */
  struct arena *arena;
  const struct mesh *mesh;
  void *notes; /* the method's own, zeroed */

  /* Private. */
  struct arena *survey_arena;
  struct survey *survey;
  term *starts;   /* for each component, what stands in for it, or null */
  bool is_loose;  /* something does */
  bool is_strict; /* nothing may any more */
  uint32_t bound;
  size_t goals_tried, scoutings;
  bool is_unsettled;
};

/* Why neither method can decide the question, or null. */
const char *study_objection(const struct question *question);
/* Takes a prover's turn. */
void study_decide(const struct method *method, struct turn *turn, struct answer *answer);

#endif
