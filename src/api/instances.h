/* Small values to try in place of symbolic parameters. */
#ifndef SYMCSP_API_INSTANCES_H
#define SYMCSP_API_INSTANCES_H

#include "data/eval.h"

/* Each has a value for every parameter. */
typedef VEC(const term *) instance_vec;

/* A few that satisfy the assumption, which may be null; the same on every run. With no parameters
 * there is one. */
instance_vec instances_of(struct arena *arena, struct evaluator *evaluator, binding_vec parameters,
                          term assumption);
term instance_of(struct arena *arena, struct evaluator *evaluator, binding_vec parameters,
                 const term *values, term open);

#endif
