#include "process/priority.h"

#include "data/error.h"
#include "data/logic.h"
#include "data/set.h"
#include "process/reveal.h"

enum { WITH_TAU, HIGHER, LOWER };

static term is_higher(term precedence, term event) {
  bool is_internal = !event_is_visible(event) || reveal_is_twin(event);
  return is_internal ? term_kid(precedence, WITH_TAU)
                     : set_member(event, term_kid(precedence, HIGHER));
}

static term is_lower(term precedence, term event) {
  return event_is_visible(event) ? set_member(event, term_kid(precedence, LOWER)) : TERM_FALSE;
}

bool priority_outranks(term process, term higher, term lower) {
  term precedences = term_kid(process, 1);
  for (size_t i = 0; i < term_count(precedences); i++)
    if (is_lower(term_kid(precedences, i), lower) == TERM_TRUE &&
        is_higher(term_kid(precedences, i), higher) == TERM_TRUE)
      return true;
  return false;
}

static term higher_is_enabled(term precedence, move_vec moves, size_t outer) {
  term enabled = TERM_FALSE;
  for (size_t i = 0; i < moves.count && enabled != TERM_TRUE; i++) {
    struct label label = moves.items[i].label;
    label.guard = logic_and(label.guard, is_higher(precedence, label.event));
    if (label.guard != TERM_FALSE) enabled = logic_or(enabled, label_enabled_within(&label, outer));
  }
  return enabled;
}

void priority_filter(struct arena *arena, term process, move_vec moves, size_t outer,
                     move_vec *out) {
  term precedences = term_kid(process, 1);
  term *blocks = ARENA_ARRAY(arena, term, term_count(precedences));
  VEC_EACH (each, &moves) {
    struct move move = *each;
    for (size_t i = 0; i < term_count(precedences) && move.label.guard != TERM_FALSE; i++) {
      term lower = is_lower(term_kid(precedences, i), move.label.event);
      if (lower == TERM_FALSE) continue;
      if (!blocks[i]) blocks[i] = higher_is_enabled(term_kid(precedences, i), moves, outer);
      move.label.guard = logic_and(move.label.guard, logic_not(logic_and(lower, blocks[i])));
    }
    if (term_is_error(move.label.guard)) {
      move.target = move.label.guard;
      move.label = (struct label){.guard = TERM_TRUE, .event = EVENT_TAU};
    }
    if (move.label.guard != TERM_FALSE) VEC_PUSH(arena, out, move);
  }
}
