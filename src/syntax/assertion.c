#include "syntax/assertion.h"

enum { FIELD_MASK = 0xff, MODEL_SHIFT = 8, NEGATED_BIT = 1 << 16, PRAGMA_BIT = 1 << 17 };

struct assertion_form assertion_form(const struct node *assertion) {
  int64_t packed = assertion->number;
  return (struct assertion_form){.claim = (enum claim_kind)(packed & FIELD_MASK),
                                 .model = (enum model)((packed >> MODEL_SHIFT) & FIELD_MASK),
                                 .negated = (packed & NEGATED_BIT) != 0,
                                 .in_pragma = (packed & PRAGMA_BIT) != 0};
}

int64_t assertion_pack(struct assertion_form form) {
  return (int64_t)form.claim | ((int64_t)form.model << MODEL_SHIFT) |
         (form.negated ? NEGATED_BIT : 0) | (form.in_pragma ? PRAGMA_BIT : 0);
}

const struct node *assertion_option(const struct node *assertion, enum option_kind kind) {
  for (uint32_t i = 2; i < assertion->count; i++)
    if (assertion->kids[i]->number == (int64_t)kind) return assertion->kids[i];
  return nullptr;
}

const char *claim_words(enum claim_kind claim) {
  static const char *const words[] = {
      [CLAIM_REFINES] = "refines",
      [CLAIM_DEADLOCK_FREE] = "deadlock free",
      [CLAIM_DIVERGENCE_FREE] = "divergence free",
      [CLAIM_DETERMINISTIC] = "deterministic",
      [CLAIM_HAS_TRACE] = "has trace",
      [CLAIM_INVARIANT] = "invariant",
      [CLAIM_NEVER_STUCK] = "never stuck",
      [CLAIM_NEVER] = "never",
      [CLAIM_ALWAYS] = "always",
      [CLAIM_LTL] = "LTL",
      [CLAIM_CTL] = "CTL",
  };
  return words[claim];
}

const char *model_letters(enum model model) {
  static const char *const letters[] = {
      [MODEL_DEFAULT] = "FD", [MODEL_T] = "T",   [MODEL_F] = "F", [MODEL_FD] = "FD",
      [MODEL_R] = "R",        [MODEL_RD] = "RD", [MODEL_V] = "V", [MODEL_VD] = "VD",
  };
  return letters[model];
}

const char *option_words(enum option_kind option) {
  static const char *const words[] = {
      [OPTION_SPEED] = "partial order reduce",
      [OPTION_TAU_PRIORITY] = "tau priority over",
      [OPTION_WHERE] = "where",
      [OPTION_FAIR] = "fair",
      [OPTION_NON_BLOCKING] = "non blocking",
  };
  return words[option];
}
