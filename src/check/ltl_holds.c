/* Evaluating a formula on one word. */
#include "base/budget.h"
#include "check/ltl.h"

bool ltl_holds(struct arena *arena, const struct ltl *formula, const struct alphabet *alphabet,
               const uint32_t *letters, size_t count, size_t loop) {
  bool *values = ARENA_ARRAY(arena, bool, (formula->parts.count * count));
  bool *own = values;
  VEC_EACH (part, &formula->parts) {
    budget_poll();
    const bool *covered = alphabet_covered(arena, alphabet, part->names);
    const bool *left = values + part->left * count;
    const bool *right = values + part->right * count;
    /* Going backwards twice carries an until all the way round the loop. */
    for (size_t step = 2 * count; step-- > 0;) {
      size_t at = step % count;
      size_t next = at + 1 < count ? at + 1 : loop;
      switch (part->kind) {
      case LTL_TRUE: own[at] = true; break;
      case LTL_EVENT: own[at] = covered[letters[at]]; break;
      case LTL_NOT: own[at] = !left[at]; break;
      case LTL_NEXT: own[at] = left[next]; break;
      case LTL_AND: own[at] = left[at] && right[at]; break;
      case LTL_UNTIL: own[at] = right[at] || (left[at] && own[next]); break;
      }
    }
    own += count;
  }
  return *(own - count);
}
