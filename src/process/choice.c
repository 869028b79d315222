/* The rules that choose a value: inputs, replicated choices, RUN and CHAOS. The value stays a
 * chosen variable unless what follows needs to know it. */
#include "data/collection.h"
#include "data/dot.h"
#include "data/error.h"
#include "data/eval.h"
#include "data/logic.h"
#include "data/set.h"
#include "data/substitute.h"
#include "process/rules.h"
#include "process/sample.h"

static const char *variable_name(term process) {
  if (!process_is(process, PROCESS_INPUT) && !process_is(process, PROCESS_EACH)) return "x";
  const struct body *body = term_body(term_kid(process, process_is(process, PROCESS_EACH) ? 1 : 2));
  return body->names[body->capture_count + body->argument_count - 1];
}

static term find_samples(struct context context, term process, uint64_t spell_out,
                         sample_vec *samples) {
  struct sampler sampler = {context.arena, context.outer, variable_name(process), spell_out};
  if (!process_is(process, PROCESS_INPUT))
    return sample_set(&sampler, term_kid(process, 0), samples);
  if (term_count(process) > 3) return sample_set(&sampler, term_kid(process, 3), samples);
  return sample_fields(&sampler, term_kid(process, 0), term_kid(process, 1) == TERM_TRUE, samples);
}

static term apply_branch(struct arena *sketches, term process, term value) {
  if (process_is(process, PROCESS_EACH))
    return eval_process(sketches, term_kid(process, 1), 1, &value);
  if (!process_is(process, PROCESS_INPUT)) return PROCESS_OF(PROCESS_PREFIX, value, process);
  return eval_process(sketches, term_kid(process, 2), 2,
                      (term[]){dot(term_kid(process, 0), value), value});
}

static term process_for(const struct context *context, term process, term value) {
  context_watch(context);
  term branch = apply_branch(context_sketches(context), process, value);
  context_take_hazard(context);
  return branch;
}

static bool needs_choice_of(const struct label *sample, size_t outer, term target) {
  term needed = error_needed(target);
  for (size_t i = 0; needed && i < sample->choice_count; i++)
    if (term_mentions(needed, term_chosen(outer + i))) return true;
  return false;
}

/* False if one of its moves needs to know the sample's values. */
static bool add_sample_moves(struct context context, term process, const struct label *sample,
                             struct move_list *out) {
  if (!sample->choice_count && sample->guard == TERM_TRUE) {
    add_moves(context, process_for(&context, process, sample->event), out);
    return true;
  }
  struct context inner = context;
  inner.outer += sample->choice_count;
  term hazard = TERM_FALSE;
  if (inner.hazard) inner.hazard = &hazard;
  struct move_list list = {};
  add_moves(inner, process_for(&inner, process, sample->event), &list);
  add_hazard(inner, hazard, &list);
  VEC_EACH (move, &list.moves) {
    if (needs_choice_of(sample, context.outer, move->target)) return false;
    struct draft draft = draft_within(context);
    for (size_t i = 0; i < sample->choice_count + move->label.choice_count; i++) {
      struct choice choice = i < sample->choice_count
                                 ? sample->choices[i]
                                 : move->label.choices[i - sample->choice_count];
      draft_choose(&draft, choice.name, choice.domain);
    }
    draft_require(&draft, logic_and(sample->guard, move->label.guard));
    add_drafted(context, &draft, *move, out);
  }
  return true;
}

/* A tau of one branch leaves the others open, so they must all be there. */
static term spelled_choice(struct context context, term process, const sample_vec *samples) {
  term_vec branches = {};
  VEC_EACH (sample, samples) {
    if (sample->choice_count) return nullptr;
    struct context allowed = context_under(context, sample->guard);
    term branch = process_for(&allowed, process, sample->event);
    if (sample->guard != TERM_TRUE)
      branch = term_if(sample->guard, branch, process_constant(PROCESS_STOP));
    VEC_PUSH(context.arena, &branches, branch);
  }
  return process_make(PROCESS_EXTERNAL, branches.count, branches.items);
}

static bool try_samples(struct context context, term process, const sample_vec *samples,
                        struct move_list *out) {
  size_t count_before = out->moves.count, internal_before = out->internal_count;
  bool succeeded = true;
  for (size_t i = 0; succeeded && i < samples->count; i++)
    succeeded = add_sample_moves(context, process, &samples->items[i], out) &&
                out->internal_count == internal_before;
  if (succeeded) return true;
  bool has_taus = out->internal_count != internal_before;
  out->moves.count = count_before;
  out->internal_count = internal_before;
  term choice = has_taus ? spelled_choice(context, process, samples) : nullptr;
  if (choice) add_moves(context, choice, out);
  return choice != nullptr;
}

static term cannot_spell(term process, const sample_vec *samples) {
  VEC_EACH (sample, samples)
    for (size_t i = 0; i < sample->choice_count; i++) {
      term domain = sample->choices[i].domain;
      if (term_is_open(domain)) return error_needs_value(domain, "which branches a choice has");
      if (set_size(domain) != SET_UNCOUNTED) collection_refuse(domain);
    }
  return error_needs_value(term_name(variable_name(process)),
                           "what follows it, but it has infinitely many");
}

/* A choice from it stays one move if it can, so that a partner or a sample may narrow it. */
static bool is_wide(term set) {
  uint64_t size = term_is_error(set) ? 0 : set_size(set);
  return size > SMALL_COLLECTION && size != SET_UNCOUNTED;
}

static void add_chosen_moves(struct context context, term process, struct move_list *out) {
  uint64_t spell_out = context.semantics->options.spell_out;
  if (spell_out && process_is(process, PROCESS_EACH) && !is_wide(term_kid(process, 0)))
    spell_out = UINT64_MAX;
  for (;; spell_out = UINT64_MAX) {
    sample_vec samples = {};
    term error = find_samples(context, process, spell_out, &samples);
    if (!error && try_samples(context, process, &samples, out)) return;
    if (!error && spell_out == UINT64_MAX) error = cannot_spell(process, &samples);
    if (error) {
      add_error(context, error, out);
      return;
    }
  }
}

static void add_pick_moves(struct context context, term pick, struct move_list *out) {
  struct move_list list = {};
  add_moves(context, term_kid(pick, 0), &list);
  term_vec conditions = {};
  VEC_EACH (move, &list.moves) {
    VEC_PUSH(context.arena, &conditions, label_enabled_within(&move->label, context.outer));
    move->label.event = EVENT_TAU;
    add_move(context, *move, out);
  }
  term is_empty = logic_not(logic_any(conditions.count, conditions.items));
  if (is_empty == TERM_FALSE || term_is_error(is_empty)) return;
  add_error(context, error_new("an internal choice has nothing to choose from"), out);
  out->moves.items[out->moves.count - 1].label.guard = is_empty;
}

void add_choice_moves(struct context context, term process, struct move_list *out) {
  if (process_is(process, PROCESS_PICK)) {
    add_pick_moves(context, process, out);
    return;
  }
  if (process_is(process, PROCESS_CHAOS))
    add_step(context, EVENT_TAU, process_constant(PROCESS_STOP), out);
  bool has_set = !process_is(process, PROCESS_INPUT) || term_count(process) > 3;
  if (has_set)
    add_fault(context, term_kid(process, process_is(process, PROCESS_INPUT) ? 3 : 0), out);
  add_chosen_moves(context, process, out);
}
