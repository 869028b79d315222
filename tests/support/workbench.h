/* A script in whose scope tests evaluate expressions. An undefined name is a parameter, and the
 * same one each time. */
#ifndef SYMCSP_TESTS_SUPPORT_WORKBENCH_H
#define SYMCSP_TESTS_SUPPORT_WORKBENCH_H

#include "data/eval.h"

struct workbench {
  struct arena *arena;
  struct program *program;
  struct evaluator *evaluator;
  binding_vec parameters;
};

/* It keeps the term store open until the arena goes. Bad text fails the test. */
struct workbench *workbench_new(struct arena *arena, const char *script);
term workbench_evaluate(struct workbench *bench, const char *expression);

#endif
