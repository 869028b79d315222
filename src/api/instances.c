#include "api/instances.h"

#include "base/budget.h"
#include "base/map.h"
#include "base/random.h"
#include "data/arithmetic.h"
#include "data/sequence.h"
#include "data/set.h"
#include "data/substitute.h"
#include "explore/sample.h"
#include "types/type.h"

#include <glib.h>

enum {
  MOST_INSTANCES = 8,
  MOST_TRIES = 2000,
  DIAGONAL_TRIES = 4,
  MOST_LANDMARKS = 24,
  LONGEST_SAMPLE = 2
};

struct sampling {
  struct arena *arena;
  struct evaluator *evaluator;
  term_vec integers;
};

/* The values about the integers in a condition are those most likely to satisfy it. */
static void add_landmarks(struct sampling *sampling, term condition) {
  budget_descend((struct span){});
  if (term_kind(condition) == TERM_INT && sampling->integers.count < MOST_LANDMARKS)
    for (int64_t offset = -1; offset <= 1; offset++) {
      VEC_PUSH(sampling->arena, &sampling->integers, int_add(condition, term_small(offset)));
      VEC_PUSH(sampling->arena, &sampling->integers, int_subtract(term_small(offset), condition));
    }
  for (size_t i = 0; i < term_count(condition) && sampling->integers.count < MOST_LANDMARKS; i++)
    add_landmarks(sampling, term_kid(condition, i));
}

static term_vec samples_of_type(const struct sampling *sampling, const struct type *type);

static term_vec sample_tuples(const struct sampling *sampling, const struct type *type) {
  size_t width = type_part_count(type);
  term *items = ARENA_ARRAY(sampling->arena, term, width);
  term_vec tuples = {};
  for (size_t turn = 0; turn <= LONGEST_SAMPLE; turn++) {
    for (size_t i = 0; i < width; i++) {
      term_vec part = samples_of_type(sampling, type_part(type, i));
      if (part.count == 0) return tuples;
      items[i] = part.items[(turn + i) % part.count];
    }
    VEC_PUSH(sampling->arena, &tuples, term_tuple(width, items));
  }
  return tuples;
}

static term_vec sample_collections(const struct sampling *sampling, const struct type *type,
                                   term (*collect)(size_t count, const term *items)) {
  term_vec items = samples_of_type(sampling, type_part(type, 0));
  term_vec collections = {};
  for (size_t count = 0; count <= MIN(items.count, (size_t)LONGEST_SAMPLE); count++)
    VEC_PUSH(sampling->arena, &collections, collect(count, items.items));
  return collections;
}

static term_vec samples_of_type(const struct sampling *sampling, const struct type *type) {
  struct arena *arena = sampling->arena;
  term_vec samples = {};
  switch (type_kind(type)) {
  case TYPE_VARIABLE:
  case TYPE_INT: return sampling->integers;
  case TYPE_BOOL: return set_samples(arena, set_booleans());
  case TYPE_DATATYPE:
    return set_samples(arena, evaluate_binding(sampling->evaluator, type_datatype(type)));
  case TYPE_TUPLE: return sample_tuples(sampling, type);
  case TYPE_SEQUENCE: return sample_collections(sampling, type, sequence_of);
  case TYPE_SET: return sample_collections(sampling, type, set_of);
  case TYPE_CHAR: sequence_items(arena, sequence_from_string("ab"), &samples); break;
  case TYPE_MAP: VEC_PUSH(arena, &samples, term_make(TERM_MAP, 0, 0, nullptr)); break;
  default: break;
  }
  return samples;
}

term instance_of(struct arena *arena, struct evaluator *evaluator, binding_vec parameters,
                 const term *values, term open) {
  term *variables = ARENA_ARRAY(arena, term, parameters.count);
  for (size_t i = 0; i < parameters.count; i++)
    variables[i] = evaluate_binding(evaluator, parameters.items[i]);
  return term_substitute(
      open,
      &(struct substitution){.from = variables, .to = values, .pair_count = parameters.count});
}

instance_vec instances_of(struct arena *arena, struct evaluator *evaluator, binding_vec parameters,
                          term assumption) {
  static const int64_t smallest[] = {0, 1, 2, 3, -1};
  struct sampling sampling = {.arena = arena, .evaluator = evaluator};
  for (size_t i = 0; i < COUNT_OF(smallest); i++)
    VEC_PUSH(arena, &sampling.integers, term_small(smallest[i]));
  if (assumption) add_landmarks(&sampling, assumption);
  instance_vec instances = {};
  term_vec *samples = ARENA_ARRAY(arena, term_vec, parameters.count);
  for (size_t i = 0; i < parameters.count; i++) {
    samples[i] = samples_of_type(&sampling, parameters.items[i]->type);
    if (samples[i].count == 0) return instances;
  }
  GRand *random = random_new(arena, 0);
  struct map tried = {.arena = arena};
  term *values = ARENA_ARRAY(arena, term, parameters.count);
  /* First all the parameters take their first value, their second and so on; then any. */
  for (size_t try = 0; try < MOST_TRIES && instances.count < MOST_INSTANCES; try++) {
    for (size_t i = 0; i < parameters.count; i++)
      values[i] =
          samples[i].items[(try < DIAGONAL_TRIES ? try : g_rand_int(random)) % samples[i].count];
    term key = sequence_of(parameters.count, values);
    if (!map_add(&tried, key)) continue;
    if (!assumption || instance_of(arena, evaluator, parameters, values, assumption) == TERM_TRUE)
      VEC_PUSH(arena, &instances, ARENA_COPY(arena, term, values, parameters.count));
  }
  return instances;
}
