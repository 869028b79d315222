/* Conditions and conditionals. */
#ifndef SYMCSP_DATA_LOGIC_H
#define SYMCSP_DATA_LOGIC_H

#include "data/term.h"

term logic_not(term operand);
/* `left` protects `right`. A false operand wins over an error on either side, and a true one in
 * `logic_or`. */
term logic_and(term left, term right);
term logic_or(term left, term right);
term logic_all(size_t count, const term *operands);
term logic_any(size_t count, const term *operands);
/* The operands of a conjunction, none for true, or else `*condition` itself. */
const term *logic_conjuncts(const term *condition, size_t *count);

/* Between processes it is a TERM_IF. Other structural branches are merged where they have one
 * shape (c.1 and c.2), and otherwise the condition needs a value. */
term term_if(term condition, term then, term otherwise);
/* For any type with equality. It takes constructors, tuples and known shapes apart. */
term term_equal(term left, term right);
/* `<` or `<=` at any ordered type: subset, prefix and so on. */
term term_ordered(term left, term right, bool strict);

/* A value free of `variable` that `condition` forces it to equal, or null. It sees through sums,
 * tuples and constructors: `x + 1 == e`, `m == Data.x`. The caller keeps the condition. A value
 * that can fail is withheld if it would then stand ahead of a conjunct that may protect it. */
term logic_solve(term condition, term variable);
/* Whether some `variable` of `domain` satisfies `condition`, with no quantifier if it can. */
term logic_exists(term variable, term domain, term condition);

/* The variable of a TERM_EXISTS. */
static inline term logic_bound_by(term exists) {
  return term_make(TERM_BOUND, term_number(exists), 0, nullptr);
}

#endif
