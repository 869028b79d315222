#include "api/denial.h"

#include "data/logic.h"
#include "prove/instance.h"

enum { MOST_CASES = 32 };

void denial_decide(struct arena *arena, const struct question *question,
                   const struct prove_options *options, struct answer *answer) {
  struct oracle *oracle = ARENA_NEW(arena, struct oracle);
  *oracle = (struct oracle){.arena = arena, .effort = UINT64_MAX};
  size_t count = question->parameters.count, cases = 0;
  struct question narrowed = *question;
  term untried = question->assumption ? question->assumption : TERM_TRUE;
  for (; cases < MOST_CASES; cases++) {
    struct puzzle puzzle = puzzle_new(arena, oracle, question);
    puzzle_require(&puzzle, untried);
    const term *values = puzzle_solve(&puzzle);
    if (!values) break;
    narrowed.assumption = parameters_are(question, values);
    *answer = prove_answer(arena, &narrowed, options);
    answer->values = (term_vec){ARENA_COPY(arena, term, values, count), count, count};
    answer->proof = nullptr;
    if (answer->result.verdict != VERDICT_FAIL) return;
    untried = logic_and(untried, logic_not(narrowed.assumption));
  }
  if (cases == 0 || !oracle_refutes(oracle, untried))
    fail(FAILURE_LIMIT, (struct span){},
         "the claim after 'not' fails in %zu small cases of the parameters, but there are more",
         cases);
  answer->proof = arena_format(arena, "the claim fails in each of the %zu cases", cases);
}
