/* Unfolding calls, and noticing recursion that no event guards. */
#include "base/budget.h"
#include "data/error.h"
#include "data/eval.h"
#include "data/hazard.h"
#include "data/logic.h"
#include "process/rules.h"

#include <glib.h>

#define UNGUARDED "unguarded recursion: "

enum {
  MOST_UNFOLDINGS = 2000000,
  SUSPECT_UNFOLDINGS = 10000,
  MOST_OPEN_UNFOLDINGS = 4000,
  MOST_OPEN_REPEATS = 2,
  MOST_GIVEN = 32,
  /* Calls further down a chain are remembered, and compared to notice a cycle. */
  MOST_SKETCHED_UNFOLDINGS = 12,
};

static const char *definition_name(const struct unfolding *link) {
  for (const struct unfolding *each = link; each; each = each->outer)
    if (term_body(each->call)->function) return term_body(each->call)->function->name;
  const struct binding *owner = term_body(link->call)->owner;
  return owner ? owner->name : "this process";
}

static struct span definition_span(const struct unfolding *link) {
  for (const struct unfolding *each = link; each; each = each->outer)
    if (term_body(each->call)->function) return term_body(each->call)->span;
  return term_body(link->call)->span;
}

/* The known values are the same, and no open one has come nearer to an end. */
static bool makes_no_progress(term earlier, term later) {
  if (term_body(earlier) != term_body(later)) return false;
  for (size_t i = 0; i < term_count(later); i++) {
    term before = term_kid(earlier, i), after = term_kid(later, i);
    if (term_is_open(after) ? term_kind(before) == TERM_CONS && term_size(after) < term_size(before)
                            : before != after)
      return false;
  }
  return true;
}

static bool recurs_on_unknown_data(const struct unfolding *link) {
  if (!term_is_open(link->call) && !link->doubts) return false;
  if (link->depth > MOST_OPEN_UNFOLDINGS && link->doubts) return true;
  if (!term_body(link->call)->function || !link->doubts) return false;
  unsigned repeats = 0;
  for (const struct unfolding *each = link->outer; each; each = each->outer)
    repeats += each->doubts < link->doubts && makes_no_progress(each->call, link->call);
  return repeats > MOST_OPEN_REPEATS;
}

void context_watch(const struct context *context) {
  if (context->hazard) hazard_watch();
}

void context_take_hazard(const struct context *context) {
  if (!context->hazard) return;
  term hazard = logic_and(context->given, hazard_finish(nullptr));
  *context->hazard = logic_or(*context->hazard, hazard);
}

term unfold_call(struct context *context, term call, struct unfolding *link) {
  const struct unfolding *outer = context->unfolding;
  *link = (struct unfolding){call, outer, nullptr, outer ? outer->depth + 1 : 1, context->doubts};
  /* Brent's method: a cycle comes back to the latest call whose depth is a power of two. */
  if (outer) link->checkpoint = outer->depth & (outer->depth - 1) ? outer->checkpoint : outer;
  context->unfolding = link;
  context->sketches &= link->depth <= MOST_SKETCHED_UNFOLDINGS;
  context->span = term_body(call)->span;
  budget_descend(context->span);
  if (link->checkpoint && link->checkpoint->call == call)
    return error_at(
        error_new(UNGUARDED "'%s' calls itself before any event", definition_name(link)),
        definition_span(link));
  if (link->depth > MOST_UNFOLDINGS ||
      (link->depth > SUSPECT_UNFOLDINGS && budget_is_nearly_too_deep()))
    fail(FAILURE_INPUT, definition_span(link),
         UNGUARDED "'%s' is unfolded more than %u times before any event", definition_name(link),
         (link->depth - 1) / 2);
  if (recurs_on_unknown_data(link))
    return error_at(error_needs_value(context->given == TERM_TRUE ? call : context->given,
                                      arena_format(context->arena,
                                                   "how often '%s' calls itself before any event",
                                                   definition_name(link))),
                    definition_span(link));
  context_watch(context);
  term process = eval_process(context_sketches(context), call, 0, nullptr);
  context_take_hazard(context);
  return process;
}

bool process_is_unguarded(term error) { return g_str_has_prefix(error_message(error), UNGUARDED); }

struct context context_under(struct context context, term condition) {
  if (condition == TERM_TRUE) return context;
  /* To know less is safe, and keeps a long chain of conditionals from costing its square. */
  bool is_long = term_kind(context.given) == TERM_AND && term_count(context.given) > MOST_GIVEN;
  context.given = is_long ? condition : logic_and(context.given, condition);
  context.doubts++;
  return context;
}

struct context context_inside(struct context context, term process) {
  if (process_is(process, PROCESS_PRIORITISE) && context.fidelity == KEEP_FAILURES)
    context.fidelity = KEEP_BRANCHING;
  if (process_is(process, PROCESS_CHASE) || process_is(process, PROCESS_SPECIAL))
    context.fidelity = KEEP_EVERYTHING;
  return context;
}
