#include "process/sample.h"

#include "base/budget.h"
#include "data/collection.h"
#include "data/dot.h"
#include "data/error.h"
#include "data/express.h"
#include "data/logic.h"
#include "data/set.h"
#include "types/builtins.h"

static const struct label nothing_yet = {.guard = TERM_TRUE};

static struct sampler after(const struct sampler *sampler, const struct label *sample) {
  struct sampler next = *sampler;
  next.outer += sample->choice_count;
  return next;
}

static struct label extended(struct arena *arena, const struct label *first,
                             const struct label *second, term value) {
  struct label both = {first->choice_count + second->choice_count, first->choices,
                       logic_and(first->guard, second->guard), value};
  if (!second->choice_count) return both;
  struct choice *choices = ARENA_ARRAY(arena, struct choice, both.choice_count);
  for (size_t i = 0; i < both.choice_count; i++)
    choices[i] =
        i < first->choice_count ? first->choices[i] : second->choices[i - first->choice_count];
  both.choices = choices;
  return both;
}

static term add_completions(const struct sampler *sampler, const struct label *so_far, term prefix,
                            bool to_the_end, sample_vec *out) {
  budget_descend((struct span){});
  struct sampler next = after(sampler, so_far);
  sample_vec fields = {};
  term error = sample_set(&next, dot_next_values(prefix), &fields);
  for (size_t i = 0; i < fields.count && !error; i++) {
    term field = fields.items[i].event, longer = to_the_end ? dot(prefix, field) : nullptr;
    struct label sample = extended(sampler->arena, so_far, &fields.items[i],
                                   so_far->event ? dot(so_far->event, field) : field);
    if (longer && term_is_error(longer)) return longer;
    if (longer && !dot_is_complete(longer))
      error = add_completions(sampler, &sample, longer, true, out);
    else
      VEC_PUSH(sampler->arena, out, sample);
  }
  return error;
}

term sample_fields(const struct sampler *sampler, term prefix, bool to_the_end, sample_vec *out) {
  if (dot_is_complete(prefix))
    return error_new("%s has no field left to input", term_brief(prefix));
  return add_completions(sampler, &nothing_yet, prefix, to_the_end, out);
}

static term add_items(const struct sampler *sampler, term items, sample_vec *out) {
  if (term_is_error(items)) return items;
  for (size_t i = 0; i < term_count(items); i++)
    VEC_PUSH(sampler->arena, out, (struct label){.guard = TERM_TRUE, .event = term_kid(items, i)});
  return nullptr;
}

static term add_productions(const struct sampler *sampler, term set, sample_vec *out) {
  term error = nullptr;
  for (size_t i = 0; i < term_count(set) && !error; i++) {
    struct label start = {.guard = TERM_TRUE, .event = term_kid(set, i)};
    if (dot_is_complete(start.event))
      VEC_PUSH(sampler->arena, out, start);
    else
      error = add_completions(sampler, &start, start.event, true, out);
  }
  return error;
}

/* Those values of `wider` that lie in `set`. */
static term add_members(const struct sampler *sampler, term wider, term set, sample_vec *out) {
  sample_vec candidates = {};
  term error = sample_set(sampler, wider, &candidates);
  for (size_t i = 0; i < candidates.count && !error; i++) {
    struct label sample = candidates.items[i];
    sample.guard = logic_and(sample.guard, set_member(sample.event, set));
    if (term_is_error(sample.guard)) return sample.guard;
    if (sample.guard != TERM_FALSE) VEC_PUSH(sampler->arena, out, sample);
  }
  return error;
}

static term add_products(const struct sampler *sampler, term set, const struct label *so_far,
                         term *parts, size_t index, sample_vec *out) {
  if (index == term_count(set)) {
    struct label sample = *so_far;
    sample.event = term_kind(set) == TERM_TUPLES ? term_tuple(index, parts) : parts[0];
    for (size_t i = 1; term_kind(set) == TERM_DOTS && i < index; i++)
      sample.event = dot(sample.event, parts[i]);
    VEC_PUSH(sampler->arena, out, sample);
    return term_is_error(sample.event) ? sample.event : nullptr;
  }
  struct sampler next = after(sampler, so_far);
  sample_vec values = {};
  term error = sample_set(&next, term_kid(set, index), &values);
  for (size_t i = 0; i < values.count && !error; i++) {
    struct label longer = extended(sampler->arena, so_far, &values.items[i], nullptr);
    parts[index] = values.items[i].event;
    error = add_products(sampler, set, &longer, parts, index + 1, out);
  }
  return error;
}

static term add_structural(const struct sampler *sampler, term set, sample_vec *out) {
  if (term_kind(set) == TERM_PRODUCTIONS) return add_productions(sampler, set, out);
  if (term_kind(set) == TERM_ITEMS) return add_items(sampler, set, out);
  if (term_kind(set) == TERM_DOTS || term_kind(set) == TERM_TUPLES)
    return add_products(sampler, set, &nothing_yet,
                        ARENA_ARRAY(sampler->arena, term, term_count(set)), 0, out);
  if (term_is_builtin(set, BUILTIN_DIFF) || term_is_builtin(set, BUILTIN_INTER))
    return add_members(sampler, term_kid(set, 0), set, out);
  if (!term_is_builtin(set, BUILTIN_UNION)) return add_items(sampler, set_listed(set), out);
  term error = nullptr;
  for (size_t i = 0; i < term_count(set) && !error; i++)
    error = sample_set(sampler, term_kid(set, i), out);
  return error;
}

term sample_set(const struct sampler *sampler, term set, sample_vec *out) {
  if (term_is_error(set)) return set;
  budget_descend((struct span){});
  if (term_has(set, TERM_IS_STRUCTURAL)) return add_structural(sampler, set, out);
  uint64_t size = set_size(set);
  if (size <= 1 || (size <= LISTING_LIMIT && size <= sampler->spell_out))
    return add_items(sampler, set_listed(set), out);
  term envelope =
      sampler->spell_out == UINT64_MAX && term_is_open(set) ? set_envelope(set) : nullptr;
  if (envelope) return add_members(sampler, envelope, set, out);
  struct choice choice = {sampler->name, set};
  VEC_PUSH(sampler->arena, out,
           (struct label){1, ARENA_COPY(sampler->arena, struct choice, &choice, 1), TERM_TRUE,
                          term_chosen(sampler->outer)});
  return nullptr;
}
