#include "process/label.h"

#include "data/error.h"
#include "data/logic.h"
#include "data/set.h"

term label_enabled_within(const struct label *label, size_t outer) {
  term condition = label->guard;
  for (size_t i = label->choice_count; i-- > 0;)
    condition = logic_exists(term_chosen(outer + i), label->choices[i].domain, condition);
  return condition;
}

term label_enabled(const struct label *label) { return label_enabled_within(label, 0); }

term label_facts(const struct label *label) {
  term facts = label->guard;
  for (size_t i = label->choice_count; i-- > 0;) {
    term member = set_member(term_chosen(i), label->choices[i].domain);
    if (!term_is_error(member)) facts = logic_and(member, facts);
  }
  return facts;
}

bool labels_choose_alike(const struct label *one, const struct label *other) {
  if (one->choice_count != other->choice_count) return false;
  for (size_t i = 0; i < one->choice_count; i++)
    if (one->choices[i].domain != other->choices[i].domain) return false;
  return true;
}
