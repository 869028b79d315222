/* Whether two processes are equal in both F and FD. */
#ifndef SYMCSP_API_EQUATION_H
#define SYMCSP_API_EQUATION_H

#include "api/verdict.h"

struct equation {
  const char *names[2];
  term sides[2];
  struct question setting; /* its parameters and assumption */
  const struct source *home;
  bool gives_up; /* at the first refinement that does not pass */
};

struct comparison {
  VEC(struct finding) findings;  /* the claims that were checked */
  const struct finding *verdict; /* the first of those that are worst */
};

struct comparison equation_decide(struct job *job, struct arena *arena,
                                  const struct equation *equation,
                                  const struct prove_options *options);

#endif
