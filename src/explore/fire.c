/* The moves of a net's state. This only reads the net, so threads may do it at once. */
#include "explore/net.h"

struct firing {
  const struct net *net;
  const struct field *fields;
  const struct row **rows;
  struct successors *out;
};

static uint32_t state_of(const struct firing *firing, uint32_t member) {
  return field_get(&firing->fields[member], firing->out->source);
}

static void note_sample(struct successors *out, term sampled, bool beyond_demand) {
  out->sampled = sampled;
  out->beyond_demand |= beyond_demand;
}

/* Multiplies the moves from `first` on by a party's choices. */
static void branch(struct successors *out, size_t first, const struct field *field,
                   const struct entry *entry) {
  for (size_t index = first, end = out->count; index < end; index++) {
    field_set(field, successor_target(out, index), entry->target);
    for (uint32_t i = 1; i < entry->count; i++)
      field_set(field, successor_repeat(out, index), entry->moves[i].target);
  }
}

/* Whether each party moves. Inputs are asked only once all the gates are known to be there. */
INLINE bool gather(const struct firing *firing, const struct joint *joint,
                   const struct entry **entries) {
  bool has_inputs = false;
  for (uint32_t i = 0; i < joint->share_count; i++) {
    const struct share *share = &joint->shares[i];
    entries[i] = row_entry(firing->rows[share->member], share->gate);
    if (!entries[i]) return false;
    has_inputs |= share->port != share->gate;
  }
  for (uint32_t i = 0; has_inputs && i < joint->share_count; i++) {
    const struct share *share = &joint->shares[i];
    entries[i] = row_entry(firing->rows[share->member], share->port);
    if (!entries[i])
      successors_need(firing->out, (struct need){NEED_ACCEPT, share->member,
                                                 state_of(firing, share->member), share->port});
    if (!entries[i] || !entries[i]->count) return false;
  }
  return true;
}

static void fire_joint(const struct firing *firing, uint32_t number);

/* The party with the fewest events supplies them. */
static void fire_instances(const struct firing *firing, uint32_t number,
                           const struct entry **entries) {
  const struct net *net = firing->net;
  const struct joint *joint = &net->joints.items[number];
  uint32_t share = 0;
  for (uint32_t i = 1; i < joint->share_count; i++)
    if (entries[i]->target < entries[share]->target) share = i;
  struct instance_key key = instance_key_of(
      net, number, share, state_of(firing, joint->shares[share].member), firing->out->demand);
  uint32_t found = numbering_find(&net->instance_keys, &key, sizeof key);
  if (found == NO_NUMBER) {
    successors_need(firing->out, (struct need){NEED_INSTANCES, share, key.state, number});
    return;
  }
  const struct instances *instances = &net->instances.items[found];
  if (instances->sampled)
    note_sample(firing->out, instances->sampled,
                joint->label == LABEL_TAU || instances->beyond_demand);
  VEC_EACH (instance, &instances->joints) fire_joint(firing, *instance);
}

static void fire_joint(const struct firing *firing, uint32_t number) {
  const struct joint *joint = &firing->net->joints.items[number];
  const struct entry *entries[joint->share_count];
  if (!gather(firing, joint, entries)) return;
  struct successors *out = firing->out;
  if (joint->open) {
    fire_instances(firing, number, entries);
  } else if (joint->error) {
    successors_need(out, (struct need){.kind = NEED_ERROR, .subject = number});
  } else {
    size_t first = out->count;
    uint64_t *target = successor_add(out, (struct action){joint->label, number});
    bool is_choice = false;
    for (uint32_t i = 0; i < joint->share_count; i++) {
      field_set(&firing->fields[joint->shares[i].member], target, entries[i]->target);
      is_choice |= entries[i]->count > 1;
    }
    for (uint32_t i = 0; is_choice && i < joint->share_count; i++)
      branch(out, first, &firing->fields[joint->shares[i].member], entries[i]);
  }
}

void net_fire_joint(const struct net *net, const struct field *fields, uint32_t joint,
                    struct successors *out) {
  const struct row *rows[net->member_count];
  struct firing firing = {net, fields, rows, out};
  EACH_SHARE (share, &net->joints.items[joint])
    rows[share->member] = net_row(net, share->member, state_of(&firing, share->member));
  fire_joint(&firing, joint);
}

void net_fire(const struct net *net, const struct field *fields, struct successors *out) {
  const struct row *rows[net->member_count];
  struct firing firing = {net, fields, rows, out};
  for (uint32_t member = 0; member < net->member_count; member++) {
    uint32_t state = field_get(&fields[member], out->source);
    const struct row *row = rows[member] = net_row(net, member, state);
    if (!row->is_ready) successors_need(out, (struct need){NEED_ROW, member, state, 0});
    if (row->is_sampled) note_sample(out, row->sampled, true);
  }
  if (out->needs.count) return;
  for (uint32_t member = 0; member < net->member_count; member++) {
    const struct anchor *anchors = rows[member]->anchors.items;
    for (size_t i = 0, count = rows[member]->anchors.count; i < count; i++)
      if (row_may_have(rows[anchors[i].partner], anchors[i].port))
        fire_joint(&firing, anchors[i].joint);
  }
}

bool net_take_if_hasty(const struct net *net, const struct field *fields, uint64_t *state,
                       const struct joint *joint) {
  uint32_t targets[joint->share_count];
  for (uint32_t i = 0; i < joint->share_count; i++) {
    const struct share *share = &joint->shares[i];
    const struct row *row = net_row(net, share->member, field_get(&fields[share->member], state));
    const struct entry *entry = row_entry(row, share->port);
    if (!entry || !entry->is_hasty) return false;
    targets[i] = entry->target;
  }
  for (uint32_t i = 0; i < joint->share_count; i++)
    field_set(&fields[joint->shares[i].member], state, targets[i]);
  return true;
}

uint32_t net_hasten_once(const struct net *net, const struct field *fields, uint64_t *state,
                         uint32_t member) {
  const struct row *row = net_row(net, member, field_get(&fields[member], state));
  VEC_EACH (joint, &row->hasty_joints)
    if (net_take_if_hasty(net, fields, state, &net->joints.items[*joint])) return *joint;
  return NO_NUMBER;
}
