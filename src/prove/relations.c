/* After Müller-Olm and Seidl, "A Note on Karr's Algorithm": sample values are sent along the
 * transitions, whatever their guards, for as long as they span something new. The equations that
 * all samples of a state satisfy are the guesses. The algebra is done modulo a prime. */
#include "prove/relations.h"

#include "data/arithmetic.h"
#include "data/number.h"
#include "prove/traits.h"

#include <stdlib.h>

enum {
  MOST_MULTIPLIED = 6, /* quantities whose products are tried too */
  MOST_COMPARED = 4,
  LARGEST_DENOMINATOR = 24,
  LARGEST_COEFFICIENT = 100 * 1000,
  LARGEST_GUESSED_VALUE = 40,
  SPARE_SAMPLES = 3,
};
static constexpr int64_t PRIME = 2147483647;

struct hull {
  term_vec quantities;
  term_vec monomials; /* 1 and the quantities, then any products */
  int64_t **rows;     /* for each monomial: the row, in reduced echelon form, that it leads */
  const int64_t *first;
  int64_t *strides; /* for each quantity: what divides all its changes */
};

struct sample {
  uint32_t state;
  const int64_t *values;
};

struct sampler {
  struct arena *arena;
  const struct graph *graph;
  struct oracle *oracle;
  struct hull *hulls;
  VEC(struct sample) pending;
  struct map known; /* the values of the step in hand */
  bool has_guessed;
  uint32_t seed;
};

static int64_t residue(int64_t value) { return (value % PRIME + PRIME) % PRIME; }

static int64_t inverse(int64_t value) {
  int64_t result = 1;
  for (int64_t exponent = PRIME - 2; exponent > 0; exponent /= 2, value = value * value % PRIME)
    if (exponent % 2) result = result * value % PRIME;
  return result;
}

static void subtract_row(size_t width, int64_t *row, const int64_t *other, size_t lead) {
  int64_t times = row[lead];
  for (size_t i = 0; times && i < width; i++) row[i] = residue(row[i] - times * other[i]);
}

/* False if the row depends on the others. */
static bool add_row(struct hull *hull, int64_t *row) {
  size_t width = hull->monomials.count, lead = 0;
  for (size_t i = 0; i < width; i++)
    if (hull->rows[i]) subtract_row(width, row, hull->rows[i], i);
  while (lead < width && row[lead] == 0) lead++;
  if (lead == width) return false;
  int64_t scale = inverse(row[lead]);
  for (size_t i = 0; i < width; i++) row[i] = row[i] * scale % PRIME;
  for (size_t i = 0; i < width; i++)
    if (hull->rows[i]) subtract_row(width, hull->rows[i], row, lead);
  hull->rows[lead] = row;
  return true;
}

/* False if a stride has not become finer. */
static bool refine_strides(struct hull *hull, const int64_t *values) {
  if (!hull->first) hull->first = values;
  bool is_finer = false;
  for (size_t i = 0; i < hull->quantities.count; i++) {
    term change = term_small(values[i] - hull->first[i]);
    int64_t stride = term_small_value(number_gcd(term_small(hull->strides[i]), change));
    is_finer |= stride != hull->strides[i];
    hull->strides[i] = stride;
  }
  return is_finer;
}

static void add_sample(struct sampler *sampler, struct sample sample) {
  struct hull *hull = &sampler->hulls[sample.state];
  size_t count = hull->quantities.count, width = hull->monomials.count, next = 0;
  oracle_spend(sampler->oracle, 1 + width * width / 64);
  int64_t *row = ARENA_ARRAY(sampler->arena, int64_t, width);
  row[next++] = 1;
  for (size_t i = 0; i < count; i++) row[next++] = residue(sample.values[i]);
  for (size_t i = 0; next < width; i++)
    for (size_t j = 0; j <= i; j++) row[next++] = row[1 + i] * row[1 + j] % PRIME;
  bool is_finer = refine_strides(hull, sample.values);
  if (add_row(hull, row) || is_finer) VEC_PUSH(sampler->arena, &sampler->pending, sample);
}

/* A number. What cannot be computed from the source's quantities gets an arbitrary one. */
static term value_of(struct sampler *sampler, term t) {
  term value = is_number(t) ? t : map_get(&sampler->known, t);
  if (value) return value;
  oracle_spend(sampler->oracle, 1);
  if (term_kind(t) == TERM_PRODUCT || term_is_linear_step(t)) {
    term *operands = ARENA_ARRAY(sampler->arena, term, term_count(t));
    for (size_t i = 0; i < term_count(t); i++) operands[i] = value_of(sampler, term_kid(t, i));
    value = term_rebuild(t, operands);
  }
  if (!value || !is_number(value)) {
    sampler->seed = sampler->seed * 1664525 + 1013904223;
    value = term_small((sampler->seed >> 16) % LARGEST_GUESSED_VALUE);
    sampler->has_guessed = true;
  }
  map_put(&sampler->known, t, value);
  return value;
}

static void send_once(struct sampler *sampler, struct passage passage, const int64_t *before) {
  sampler->known = (struct map){.arena = sampler->arena};
  for (size_t i = 0; before && i < sampler->hulls[passage.from].quantities.count; i++)
    map_put(&sampler->known, sampler->hulls[passage.from].quantities.items[i],
            term_small(before[i]));
  const term_vec *quantities = &sampler->hulls[passage.move->to].quantities;
  int64_t *after = ARENA_ARRAY(sampler->arena, int64_t, quantities->count);
  for (size_t i = 0; i < quantities->count; i++) {
    term value = value_of(sampler, passage_pull(sampler->graph, passage, quantities->items[i]));
    if (!term_is_small(value) || llabs(term_small_value(value)) > TERM_SMALL_MAX / 2) return;
    after[i] = term_small_value(value);
  }
  add_sample(sampler, (struct sample){passage.move->to, after});
}

static void send(struct sampler *sampler, struct passage passage, const int64_t *before) {
  sampler->has_guessed = false;
  for (int spare = SPARE_SAMPLES; spare > 0;) {
    size_t count = sampler->pending.count;
    send_once(sampler, passage, before);
    if (!sampler->has_guessed) return;
    spare -= sampler->pending.count == count;
  }
}

static struct hull hull_new(struct arena *arena, const trait_vec *traits, bool has_products) {
  struct hull hull = {};
  VEC_PUSH(arena, &hull.monomials, NUMBER_ONE);
  VEC_EACH (trait, traits) {
    if (trait->is_test || term_kind(trait->value) == TERM_PRODUCT) continue;
    VEC_PUSH(arena, &hull.quantities, trait->value);
    VEC_PUSH(arena, &hull.monomials, trait->value);
  }
  const term *quantities = hull.quantities.items;
  size_t count = hull.quantities.count;
  for (size_t i = 0; has_products && count <= MOST_MULTIPLIED && i < count; i++)
    for (size_t j = 0; j <= i; j++)
      VEC_PUSH(arena, &hull.monomials, int_multiply(quantities[i], quantities[j]));
  hull.rows = ARENA_ARRAY(arena, int64_t *, hull.monomials.count);
  hull.strides = ARENA_ARRAY(arena, int64_t, count);
  return hull;
}

/* That `denominator` times a monomial that leads no row is a sum of those that do. Null unless the
 * coefficients come out small. */
static term equation_for(const struct hull *hull, size_t column, int64_t denominator) {
  term sum = int_multiply(term_small(-denominator), hull->monomials.items[column]);
  for (size_t i = 0; i < column; i++) {
    int64_t coefficient = hull->rows[i] ? hull->rows[i][column] * denominator % PRIME : 0;
    if (coefficient > PRIME / 2) coefficient -= PRIME;
    if (llabs(coefficient) > LARGEST_COEFFICIENT) return nullptr;
    sum = int_add(sum, int_multiply(term_small(coefficient), hull->monomials.items[i]));
  }
  return int_zero(sum);
}

static void guess_from(struct guesses *guesses, uint32_t state, const struct hull *hull) {
  size_t count = hull->quantities.count;
  /* A product with a quantity that the others determine says nothing new. */
  bool *is_implied = ARENA_ARRAY(guesses->arena, bool, hull->monomials.count);
  for (size_t i = 0, next = 1 + count; next < hull->monomials.count; i++)
    for (size_t j = 0; j <= i; j++) is_implied[next++] = !hull->rows[1 + i] || !hull->rows[1 + j];
  for (size_t column = 1; column < hull->monomials.count; column++) {
    term equation = nullptr;
    for (int64_t denominator = 1; !hull->rows[column] && !is_implied[column] && !equation &&
                                  denominator <= LARGEST_DENOMINATOR;
         denominator++)
      equation = equation_for(hull, column, denominator);
    if (equation) guesses_add(guesses, state, equation);
  }
  for (size_t i = 0; i < count; i++) {
    if (hull->strides[i] < 2) continue;
    term stride = term_small(hull->strides[i]);
    guesses_add(guesses, state,
                int_equal(int_modulo(hull->quantities.items[i], stride),
                          int_modulo(term_small(hull->first[i]), stride)));
  }
}

/* That `sum`, with or without plus or minus each later quantity, never falls below its start. */
static void guess_floors(struct guesses *guesses, uint32_t state, const struct hull *hull,
                         size_t index, term sum) {
  if (index == hull->quantities.count) {
    guesses_add(guesses, state, int_nonnegative(sum));
    return;
  }
  term change = int_subtract(hull->quantities.items[index], term_small(hull->first[index]));
  guess_floors(guesses, state, hull, index + 1, sum);
  if (!hull->rows[1 + index]) return;
  guess_floors(guesses, state, hull, index + 1, int_add(sum, change));
  guess_floors(guesses, state, hull, index + 1, int_subtract(sum, change));
}

void guess_relations(struct guesses *guesses, const struct graph *graph, bool with_inequalities,
                     struct oracle *oracle) {
  struct arena *arena = guesses->arena;
  size_t count = graph->states.count;
  const trait_vec *traits = traits_of(arena, graph, oracle);
  bool has_products = false;
  for (size_t state = 0; state < count; state++)
    VEC_EACH (trait, &traits[state]) has_products |= term_kind(trait->value) == TERM_PRODUCT;
  struct sampler sampler = {.arena = arena,
                            .graph = graph,
                            .oracle = oracle,
                            .hulls = ARENA_ARRAY(arena, struct hull, count)};
  for (size_t state = 0; state < count; state++)
    sampler.hulls[state] = hull_new(arena, &traits[state], has_products);
  VEC_EACH (arrow, &graph->initial) send(&sampler, (struct passage){GRAPH_START, arrow}, nullptr);
  for (size_t i = 0; i < sampler.pending.count; i++) {
    struct sample sample = sampler.pending.items[i];
    VEC_EACH (move, &graph->states.items[sample.state].transitions)
      send(&sampler, (struct passage){sample.state, move}, sample.values);
  }
  for (uint32_t state = 0; state < count; state++) {
    const struct hull *hull = &sampler.hulls[state];
    if (!hull->first) continue;
    guess_from(guesses, state, hull);
    if (with_inequalities && hull->quantities.count <= MOST_COMPARED)
      guess_floors(guesses, state, hull, 0, NUMBER_ZERO);
  }
}
