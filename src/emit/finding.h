/* What came of one assertion, and its reports. */
#ifndef SYMCSP_EMIT_FINDING_H
#define SYMCSP_EMIT_FINDING_H

#include "emit/table.h"
#include "prove/prove.h"

struct json_t;

/* A constant that took each value in turn, from `first` to `last`. */
struct sizes {
  const char *name; /* null if there was none */
  int64_t first, last;
};

struct finding {
  const char *text;          /* of the assertion, after the word `assert` */
  struct span place;         /* none if it is not from the script */
  const struct source *home; /* the file whose places need no name */
  /* Of a refinement that is half of a comparison: what to call its two sides. Else null. */
  const char *process_name, *specification_name;
  const char *summary; /* of a run that breaks no claim. Else null */
  bool is_negated;
  enum verdict verdict;            /* of the assertion; the answer's is that of the claim */
  const struct question *question; /* null if it could not be put */
  struct answer answer;
  bool was_asked; /* an engine worked on it */
  double seconds;
  struct sizes sizes; /* it passed for all but the last, which the verdict is about */
};

/* What came of a `print` statement. */
struct printout {
  const char *text;
  struct span place;
  const struct source *home;
  const char *value; /* or else: */
  const struct failure *reason;
};

struct report_style {
  bool colour;
  bool in_full; /* long runs and long lists are not cut short */
};

/* finding.c: the words that all reports share. They hold no control characters. */

const char *verdict_name(enum verdict verdict);
/* "tau" and "tick" for those. */
const char *event_words(struct arena *arena, term event);
const char *value_words(struct arena *arena, term value);
const char *state_words(struct arena *arena, term state);
/* A long name or state with only the first items of its large sets. */
const char *brief_words(struct arena *arena, const char *text);
/* The rest of the script's line from where a state stands, or "". */
const char *state_source(struct arena *arena, term state);
/* "line 3", or "other.csp:3" as seen from home's folder, or "" for no place. */
const char *place_words(struct arena *arena, const struct source *home, struct span place);
/* The event, with the one behind it if it is hidden: "c.1", "(c.1)", "(terminates)", "(tau)". */
const char *step_words(struct arena *arena, const struct run_step *step);
size_t steps_visible_count(run_step_vec steps);
/* ", for all values of M, N where M < N", or "" if it has no parameters. */
const char *question_scope(struct arena *arena, const struct question *question);
/* The parameters of its counterexample, as "M = 1, N = 0". */
const char *finding_values(struct arena *arena, const struct finding *finding);
/* A sentence on what the counterexample shows. */
const char *finding_summary(struct arena *arena, const struct finding *finding);

/* report.c */

/* A table of steps, whose visible events are numbered on from `number`. */
void report_steps(struct arena *arena, struct text *out, const char *heading, run_step_vec steps,
                  size_t number, struct report_style style);
void report_finding(struct arena *arena, struct text *out, const struct finding *finding,
                    struct report_style style);
void report_printout(struct arena *arena, struct text *out, const struct printout *printout);

/* report_json.c: each adds one object, on one line. */

void report_finding_json(struct arena *arena, struct text *out, const struct finding *finding);
void report_printout_json(struct arena *arena, struct text *out, const struct printout *printout);

/* Adds the visible events as `key`, and all the steps as `key` and "_steps". */
void json_put_run(struct arena *arena, const struct source *home, struct json_t *object,
                  const char *key, run_step_vec steps);

/* chart.c: a finding that has a counterexample, as svg, png or pdf. */

void chart_finding(struct arena *arena, struct text *out, const struct finding *finding,
                   const char *format);

#endif
