/* Giving values to the choices of a move. */
#include "base/budget.h"
#include "base/effort.h"
#include "data/error.h"
#include "data/set.h"
#include "process/semantics.h"

static term add_unified(struct arena *arena, const struct move *move, term pattern, term value,
                        move_vec *out) {
  struct draft draft = draft_new(arena);
  term event = draft_add(&draft, &move->label, nullptr, 0, nullptr, 0);
  draft_unify(&draft, pattern, value);
  struct move instance = *move;
  term carried[] = {move->target, move->hidden}, error;
  if (!draft_finish(&draft, event, carried, COUNT_OF(carried), &instance.label, &error))
    return nullptr;
  instance.target = error ? error_at(error, origin_span(move->origin)) : carried[0];
  instance.hidden = error ? nullptr : carried[1];
  return move_instances(arena, &instance, out);
}

term move_accept(struct arena *arena, const struct move *move, term event, move_vec *out) {
  return add_unified(arena, move, move->label.event, event, out);
}

term move_instances(struct arena *arena, const struct move *move, move_vec *out) {
  if (!move->label.choice_count) {
    VEC_PUSH(arena, out, *move);
    return nullptr;
  }
  struct choice first = move->label.choices[0];
  const char *excess = set_excess(arena, first.domain);
  if (excess) {
    const char *purpose = arena_format(arena, "which move is taken, but it has %s", excess);
    return error_at(error_needs_value(term_name(first.name), purpose), origin_span(move->origin));
  }
  effort_spend(100 * set_size(first.domain));
  term values = set_listed(first.domain), error = term_is_error(values) ? values : nullptr;
  for (size_t i = 0; !error && i < term_count(values); i++) {
    budget_poll();
    error = add_unified(arena, move, term_chosen(0), term_kid(values, i), out);
  }
  return error;
}
