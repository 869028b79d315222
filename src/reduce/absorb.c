#include "reduce/absorb.h"

#include "reduce/rivalry.h"

bool joint_is_absorbed(struct coupling *coupling, struct arena *scratch,
                       const struct configuration *at, const struct joint *joint, term guard) {
  struct configuration target = configuration_copy(scratch, coupling, at);
  joint_take(coupling, scratch, &target, joint);
  joint_vec moves = {};
  for (size_t i = 0; i < joint->rule->party_count; i++) {
    joints_of_part(coupling, scratch, &target, joint->rule->parties[i].component, &moves);
  }
  VEC_EACH (move, &moves) {
    if (!guards_exclude(guard, joint_enabled(coupling, &target, *move))) return false;
  }
  /* The tick of the whole is a move of every part. */
  return !configuration_is_done(coupling, &target);
}
