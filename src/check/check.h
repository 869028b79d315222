/* Deciding a claim about closed processes by exhaustive search. */
#ifndef SYMCSP_CHECK_CHECK_H
#define SYMCSP_CHECK_CHECK_H

#include "explore/options.h"
#include "process/semantics.h"
#include "syntax/assertion.h"

/* `assert not` is the caller's business: the counterexample is then its witness. */
struct claim {
  enum claim_kind kind;
  enum model model; /* MODEL_DEFAULT is FD */
  term process;     /* of a refinement, the implementation */
  /* The specification of CLAIM_REFINES, the sequence of events of CLAIM_HAS_TRACE, or the events
   * that do not count for CLAIM_NEVER_STUCK. */
  term operand;
  term tau_priority;                   /* the set of `:[tau priority over]`, or null */
  const struct event_pattern *pattern; /* of CLAIM_NEVER and CLAIM_ALWAYS */
  const struct ltl *formula;           /* of CLAIM_LTL */
  bool is_fair;
  term non_blocking; /* a set of events, or null */
};

enum verdict { VERDICT_PASS, VERDICT_FAIL, VERDICT_UNKNOWN, VERDICT_ERROR };

/* One component's share in a step. */
struct participant {
  const char *component;
  term event;                  /* as the component has it, before hiding and renaming */
  const struct origin *origin; /* the prefixes of the script; may be null */
};

struct run_step {
  term event;  /* visible, EVENT_TAU or EVENT_TICK */
  term hidden; /* the event behind a tau, or null if it is an internal choice or the like */
  term state;  /* of the whole process after it */
  size_t participant_count;
  const struct participant *participants;
};
typedef VEC(struct run_step) run_step_vec;

/* Where a component stands. `process_describe` and `process_span` put its state into words. */
struct position {
  const char *component;
  term state;      /* PROCESS_DONE once it has terminated */
  term_vec offers; /* what it is ready for; an input may show as a prefix of its events */
};
typedef VEC(struct position) position_vec;

/* What goes wrong after the steps, and the name of each kind in reports. */
#define VIOLATIONS(X)                                                                              \
  X(DEADLOCK, "deadlock")             /* nothing can happen */                                     \
  X(DIVERGENCE, "divergence")         /* `cycle` repeats for ever */                               \
  X(TRACE, "trace")                   /* the last step, which shows `event`, is not allowed */     \
  X(REFUSAL, "refusal")               /* it can settle on `offers`, which is too little */         \
  X(NONDETERMINISM, "nondeterminism") /* it refuses `event`, which it can also perform */          \
  X(INVARIANT, "invariant")           /* the invariant is false at `positions` */                  \
  X(PREFIX, "prefix")                 /* a pattern or formula is false, whatever follows */        \
  X(RUN, "run")                       /* the formula is false if `cycle`, or nothing, follows */   \
  X(STUCK, "stuck")                   /* those in `starved` can never move again */                \
  X(MISSING, "missing")               /* has trace: it cannot go on with `event` */

#define AS_VIOLATION_ID(id, name) VIOLATION_##id,
enum violation { VIOLATIONS(AS_VIOLATION_ID) };
#undef AS_VIOLATION_ID
const char *violation_name(enum violation violation);

/* How a component is left behind, and the name of each way in reports. */
#define PLIGHTS(X)                                                                                 \
  X(BLOCKED, "blocked")     /* no partner is ever ready for `events` */                            \
  X(IGNORED, "ignored")     /* `events` stay possible; only an unfair run passes them over */      \
  X(DISTURBED, "disturbed") /* `events` become possible, but `disturbances` get in first */        \
  X(SPINNING, "spinning")   /* it moves, but takes part in no event that the formula names */

#define AS_PLIGHT_ID(id, name) PLIGHT_##id,
enum plight { PLIGHTS(AS_PLIGHT_ID) };
#undef AS_PLIGHT_ID

struct starvation {
  const char *component;
  enum plight plight;
  term_vec events;
  run_step_vec disturbances; /* steps of the cycle */
};

/* A run of the unreduced process, with the fewest visible events. Sets of events are in
 * `term_compare` order, and may hold EVENT_TICK. */
struct counterexample {
  enum violation kind;
  run_step_vec steps; /* internal ones included: the trace is those that are no EVENT_TAU */
  run_step_vec cycle; /* leads from the end of `steps` back to it */
  term event;         /* see VIOLATIONS; else null */
  term_vec offers;    /* of the whole process at the end, or before a step that is not allowed */
  term_vec refused;   /* for a refusal: the events of `acceptances` that are not on offer */
  position_vec positions; /* at the same moment as `offers` */
  VEC(struct starvation) starved;

  /* Of a refinement: the specification after the same trace, without a step that is not allowed. */
  term_vec allowed;              /* the events that it can perform */
  VEC(term_vec) acceptances;     /* for a refusal: it must offer all of one of these */
  term_vec specification_states; /* a few of those that it may be in, for `process_describe` */
  run_step_vec performing_steps; /* for nondeterminism: a run with the same trace, then `event` */
};

struct check_result {
  enum verdict verdict;
  struct search_counts counts; /* how far it got, whatever the verdict */
  /* Why the verdict is unknown or an error; else null. FAILURE_INPUT goes with an error. After
   * FAILURE_LIMIT another engine may succeed; after FAILURE_EXHAUSTED none will. */
  const struct failure *reason;
  bool out_of_states; /* the reason is `most_states`, so a larger share may decide the claim */
  const struct counterexample *counterexample; /* of a fail; else null */
};

/* Makes it the error or the unknown that `reason` stands for. */
static inline void check_result_give_up(struct check_result *result, const struct failure *reason) {
  result->verdict = reason->kind == FAILURE_INPUT ? VERDICT_ERROR : VERDICT_UNKNOWN;
  result->reason = reason;
}

/* Raises nothing. The caller has started the budget. The result lives in `arena`; all else is
 * freed, and every thread has ended, when it returns. */
struct check_result check_claim(struct arena *arena, const struct claim *claim,
                                const struct search_options *options);

/* The same, but it looks only at the runs that show `trace` or a prefix of it, so it never passes.
 * This is how a prover's trace becomes a counterexample. */
struct check_result check_along(struct arena *arena, const struct claim *claim, term_vec trace,
                                const struct search_options *options);

/* Calls `search` as a preview if the options or a trace ask for one, and again if that spared it a
 * move and settled nothing. */
struct check_result check_with_preview(struct check_result (*search)(const void *data),
                                       const void *data, const struct search_options *options,
                                       bool is_along_trace);

#endif
