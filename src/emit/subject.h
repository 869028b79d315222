/* The process that a graph stands for. */
#ifndef SYMCSP_EMIT_SUBJECT_H
#define SYMCSP_EMIT_SUBJECT_H

#include "data/eval.h"

struct subject {
  const struct program *program;
  struct evaluator *evaluator;
  struct node *expression; /* checked; the options' hiding is part of it */
  const char *text;        /* the expression and the way into it, on one line */
  term process;
  term whole; /* the same before any trace has been followed, for its structure */
  /* In order of first appearance, and then the other constants that were made symbolic. */
  binding_vec parameters;
  term assumption; /* about the parameters */
  bool keeps_only_traces;
};

#endif
