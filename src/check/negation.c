#include "check/negation.h"

#include "base/budget.h"

struct builder {
  struct arena *arena;
  struct negation negation;
  struct numbering keys, letter_sets;
};

static struct clause clause_at(const struct builder *builder, uint32_t number) {
  return builder->negation.clauses.items[number];
}

static uint32_t intern(struct builder *builder, struct clause clause) {
  uint32_t key[] = {clause.kind, clause.left, clause.right};
  uint32_t number = numbering_add(&builder->keys, key, sizeof key);
  if (number == builder->negation.clauses.count)
    VEC_PUSH(builder->arena, &builder->negation.clauses, clause);
  return number;
}

static uint32_t of_letters(struct builder *builder, const bool *letters) {
  uint32_t set = numbering_add(&builder->letter_sets, letters, builder->negation.letter_count);
  return intern(builder, (struct clause){CLAUSE_LETTERS, set, 0,
                                         numbering_key(&builder->letter_sets, set, nullptr),
                                         letters[LETTER_OTHER]});
}

static uint32_t of_other_letters(struct builder *builder, const bool *letters) {
  bool *others = ARENA_ARRAY(builder->arena, bool, builder->negation.letter_count);
  for (uint32_t i = 0; i < builder->negation.letter_count; i++) others[i] = !letters[i];
  return of_letters(builder, others);
}

static uint32_t next(struct builder *builder, uint32_t operand) {
  if (operand <= CLAUSE_TRUE) return operand;
  return intern(builder, (struct clause){CLAUSE_NEXT, operand, 0, nullptr,
                                         clause_at(builder, operand).holds_in_silence});
}

/* The left operand that makes `U` into `F`, or `R` into `G`. */
static uint32_t unary_left(enum clause_kind kind) {
  return kind == CLAUSE_UNTIL ? CLAUSE_TRUE : CLAUSE_FALSE;
}

static bool is_unary(struct clause clause, enum clause_kind kind) {
  return clause.kind == kind && clause.left == unary_left(kind);
}

/* `G F p` or `F G p`, which no finite beginning can affect. */
static bool is_about_the_limit(const struct builder *builder, struct clause clause,
                               enum clause_kind outer) {
  return is_unary(clause, outer) && is_unary(clause_at(builder, clause.right), outer ^ 1);
}

static uint32_t temporal(struct builder *builder, enum clause_kind kind, uint32_t left,
                         uint32_t right) {
  struct clause second = clause_at(builder, right);
  if (right <= CLAUSE_TRUE || left == right || left == unary_left(kind ^ 1) ||
      (second.kind == kind && second.left == left) || is_unary(second, kind) ||
      is_about_the_limit(builder, second, kind ^ 1))
    return right;
  return intern(builder, (struct clause){kind, left, right, nullptr, second.holds_in_silence});
}

static bool both_or_either(enum clause_kind kind, bool left, bool right) {
  return kind == CLAUSE_AND ? left && right : left || right;
}

static uint32_t junction(struct builder *builder, enum clause_kind kind, uint32_t left,
                         uint32_t right) {
  budget_descend(builder->negation.span);
  if (left > right) return junction(builder, kind, right, left);
  if (left == right) return left;
  if (left <= CLAUSE_TRUE) return (left == CLAUSE_TRUE) == (kind == CLAUSE_AND) ? right : left;
  struct clause first = clause_at(builder, left);
  struct clause second = clause_at(builder, right);
  if (first.kind == CLAUSE_LETTERS && second.kind == CLAUSE_LETTERS) {
    bool *letters = ARENA_ARRAY(builder->arena, bool, builder->negation.letter_count);
    for (uint32_t i = 0; i < builder->negation.letter_count; i++)
      letters[i] = both_or_either(kind, first.letters[i], second.letters[i]);
    return of_letters(builder, letters);
  }
  if (first.kind == CLAUSE_NEXT && second.kind == CLAUSE_NEXT)
    return next(builder, junction(builder, kind, first.left, second.left));
  /* `G p & G q` is `G (p & q)`, and `F G p & F G q` is `F G (p & q)`; so too their duals. */
  enum clause_kind spreads = kind == CLAUSE_AND ? CLAUSE_RELEASE : CLAUSE_UNTIL;
  if ((first.kind == spreads && second.kind == spreads && first.left == second.left) ||
      (is_about_the_limit(builder, first, spreads ^ 1) &&
       is_about_the_limit(builder, second, spreads ^ 1)))
    return temporal(builder, first.kind, first.left,
                    junction(builder, kind, first.right, second.right));
  return intern(builder, (struct clause){kind, left, right, nullptr,
                                         both_or_either(kind, first.holds_in_silence,
                                                        second.holds_in_silence)});
}

struct signs {
  uint32_t plain, negated;
};

static struct signs translate(struct builder *builder, const struct alphabet *alphabet,
                              const struct ltl_part *part, const struct signs *signs) {
  struct signs left = signs[part->left];
  struct signs right = signs[part->right];
  struct signs own = {CLAUSE_TRUE, CLAUSE_FALSE};
  switch (part->kind) {
  case LTL_TRUE: break;
  case LTL_EVENT:
    own.plain = of_letters(builder, alphabet_covered(builder->arena, alphabet, part->names));
    own.negated = of_other_letters(builder, clause_at(builder, own.plain).letters);
    break;
  case LTL_NOT: own = (struct signs){left.negated, left.plain}; break;
  case LTL_NEXT:
    own.plain = next(builder, left.plain);
    own.negated = next(builder, left.negated);
    break;
  case LTL_AND:
    own.plain = junction(builder, CLAUSE_AND, left.plain, right.plain);
    own.negated = junction(builder, CLAUSE_OR, left.negated, right.negated);
    break;
  case LTL_UNTIL:
    own.plain = temporal(builder, CLAUSE_UNTIL, left.plain, right.plain);
    own.negated = temporal(builder, CLAUSE_RELEASE, left.negated, right.negated);
    break;
  }
  return own;
}

struct negation negation_of(struct arena *arena, const struct ltl *formula,
                            const struct alphabet *alphabet) {
  struct builder builder = {
      .arena = arena,
      .negation = {.letter_count = alphabet->letter_count, .span = formula->span},
      .keys.arena = arena,
      .letter_sets.arena = arena};
  const bool *none = ARENA_ARRAY(arena, bool, alphabet->letter_count);
  of_letters(&builder, none);
  of_other_letters(&builder, none);
  struct signs *signs = ARENA_ARRAY(arena, struct signs, formula->parts.count);
  for (size_t i = 0; i < formula->parts.count; i++) {
    budget_poll();
    signs[i] = translate(&builder, alphabet, &formula->parts.items[i], signs);
  }
  builder.negation.root = signs[formula->parts.count - 1].negated;
  return builder.negation;
}

/* Each of these says that, where a named event occurs, only the named events from there on decide
 * the clause. The last three also say what it is at the other positions. */
enum {
  BLIND_AT_NAMED = 1,
  FALSE_AT_OTHERS = BLIND_AT_NAMED | 2,
  TRUE_AT_OTHERS = BLIND_AT_NAMED | 4,
  BLIND = BLIND_AT_NAMED | 8,
};

static bool has(unsigned traits, unsigned wanted) { return (traits & wanted) == wanted; }

static unsigned traits_of(const struct clause *clause, const unsigned *traits) {
  if (clause->kind == CLAUSE_LETTERS)
    return clause->holds_in_silence ? TRUE_AT_OTHERS : FALSE_AT_OTHERS;
  unsigned left = traits[clause->left];
  if (clause->kind == CLAUSE_NEXT) return has(left, BLIND) ? BLIND_AT_NAMED : 0;
  unsigned right = traits[clause->right];
  if (!left || !right) return 0;
  unsigned decisive = clause->kind & 1 ? TRUE_AT_OTHERS : FALSE_AT_OTHERS;
  if (clause->kind <= CLAUSE_OR) return (left & right) | ((left | right) & decisive);
  unsigned patient = clause->kind & 1 ? FALSE_AT_OTHERS : TRUE_AT_OTHERS;
  bool is_blind =
      has(left, patient) ? has(right, decisive) || has(right, BLIND) : has(left & right, BLIND);
  return is_blind ? BLIND : 0;
}

bool negation_ignores_others(struct arena *arena, const struct negation *negation) {
  unsigned *traits = ARENA_ARRAY(arena, unsigned, negation->clauses.count);
  for (size_t i = 0; i < negation->clauses.count; i++)
    traits[i] = traits_of(&negation->clauses.items[i], traits) | (i <= CLAUSE_TRUE ? BLIND : 0);
  return has(traits[negation->root], BLIND);
}
