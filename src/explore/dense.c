#include "explore/dense.h"

#include "base/budget.h"

enum { MOST_CELLS = 4 * 1024 * 1024 };

/* A party's moves on one port. */
struct column {
  uint32_t *targets; /* by row, or NO_NUMBER; null until the column serves a partner */
  uint32_t offers;   /* the rows that have a move */
  bool is_counted, has_choice;
};

struct candidate {
  const uint32_t *partner_targets;
  uint32_t member, partner;
  uint32_t target; /* NO_NUMBER unless these two moves are all that there is to the joint */
  struct action action;
};
typedef VEC(struct candidate) candidate_vec;

struct dense {
  const struct net *net;
  candidate_vec **rows;   /* by member, then by row */
  size_t most_candidates; /* of one state */
  bool has_errors;        /* some row is never ready */
};

struct builder {
  struct arena *arena;
  struct dense *dense;
  struct column **columns; /* by member, then by port */
  size_t cells;
};

static size_t row_count(const struct net *net, uint32_t member) {
  return net->members[member].table.rows.count;
}

static const struct entry *entry_at(const struct net *net, const struct share *share,
                                    uint32_t state) {
  return row_entry(net_row(net, share->member, state), share->port);
}

static struct column *column_of(const struct builder *builder, const struct share *share) {
  struct column *column = &builder->columns[share->member][share->port];
  if (column->is_counted) return column;
  VEC_EACH (holder, net_holders(builder->dense->net, *share)) {
    uint32_t count = entry_at(builder->dense->net, share, *holder)->count;
    column->offers += count > 0;
    column->has_choice |= count > 1;
  }
  column->is_counted = true;
  return column;
}

static const uint32_t *targets_of(struct builder *builder, const struct share *share) {
  const struct net *net = builder->dense->net;
  struct column *column = column_of(builder, share);
  if (column->targets) return column->targets;
  size_t count = row_count(net, share->member);
  builder->cells += count;
  column->targets = ARENA_ARRAY(builder->arena, uint32_t, count);
  for (size_t state = 0; state < count; state++) column->targets[state] = NO_NUMBER;
  VEC_EACH (holder, net_holders(net, *share)) {
    const struct entry *entry = entry_at(net, share, *holder);
    if (entry->count) column->targets[*holder] = entry->target;
  }
  return column->targets;
}

/* The party that is ready in the least share of its rows; `except` if there is no other. */
static const struct share *least_ready(const struct builder *builder, const struct joint *joint,
                                       const struct share *except) {
  const struct share *best = except;
  double least = 2;
  EACH_SHARE (share, joint) {
    double readiness =
        column_of(builder, share)->offers / (double)row_count(builder->dense->net, share->member);
    if (share == except || readiness >= least) continue;
    best = share;
    least = readiness;
  }
  return best;
}

static void list_candidates(struct builder *builder, uint32_t number) {
  const struct net *net = builder->dense->net;
  const struct joint *joint = &net->joints.items[number];
  const struct share *own = least_ready(builder, joint, nullptr);
  if (!column_of(builder, own)->offers) return;
  const struct share *partner = least_ready(builder, joint, own);
  bool is_simple = joint->share_count <= 2 && !joint->error &&
                   (partner == own || !column_of(builder, partner)->has_choice);
  struct candidate candidate = {targets_of(builder, partner),
                                own->member,
                                partner->member,
                                NO_NUMBER,
                                {joint->label, number}};
  VEC_EACH (holder, net_holders(net, *own)) {
    const struct entry *entry = entry_at(net, own, *holder);
    for (uint32_t i = 0; i < entry->count && (is_simple || !i); i++) {
      if (is_simple) candidate.target = entry->moves[i].target;
      VEC_PUSH(builder->arena, &builder->dense->rows[own->member][*holder], candidate);
      builder->cells++;
    }
  }
}

static void survey_rows(struct dense *dense, uint32_t member) {
  size_t most = 0;
  for (uint32_t state = 0; state < row_count(dense->net, member); state++) {
    dense->has_errors |= !net_row(dense->net, member, state)->is_ready;
    if (dense->rows[member][state].count > most) most = dense->rows[member][state].count;
  }
  dense->most_candidates += most;
}

struct dense *dense_new(struct arena *arena, const struct net *net) {
  struct arena *own = arena_new(arena);
  struct dense *dense = ARENA_NEW(own, struct dense);
  *dense = (struct dense){net, .rows = ARENA_ARRAY(own, candidate_vec *, net->member_count)};
  struct builder builder = {own, dense, ARENA_ARRAY(own, struct column *, net->member_count), 0};
  for (uint32_t member = 0; member < net->member_count; member++) {
    dense->rows[member] = ARENA_ARRAY(own, candidate_vec, row_count(net, member));
    builder.columns[member] = ARENA_ARRAY(own, struct column, net->members[member].ports.count);
  }
  for (uint32_t joint = 0; joint < net->joints.count; joint++) {
    budget_poll();
    if (!net->joints.items[joint].open) list_candidates(&builder, joint);
    if (builder.cells <= MOST_CELLS) continue;
    arena_free(own);
    return nullptr;
  }
  for (uint32_t member = 0; member < net->member_count; member++) survey_rows(dense, member);
  return dense;
}

INLINE void fire(size_t words, const struct dense *dense, const struct field *fields,
                 const uint32_t *states, struct successors *out) {
  /* No branch here depends on a partner, since none could be predicted. */
  VEC_RESERVE(out->arena, &out->scratch, dense->most_candidates + 1);
  uint64_t *enabled = out->scratch.items;
  size_t count = 0;
  for (uint32_t member = 0, members = dense->net->member_count; member < members; member++) {
    candidate_vec row = dense->rows[member][states[member]];
    for (size_t i = 0; i < row.count; i++) {
      enabled[count] = (uintptr_t)&row.items[i];
      count += row.items[i].partner_targets[states[row.items[i].partner]] != NO_NUMBER;
    }
  }
  for (size_t i = 0; i < count; i++) {
    const struct candidate *each = (const struct candidate *)(uintptr_t)enabled[i];
    if (each->target == NO_NUMBER) {
      net_fire_joint(dense->net, fields, each->action.joint, out);
      continue;
    }
    if (out->count == out->capacity) successors_grow(out, out->count + 1);
    out->actions[out->count] = each->action;
    uint64_t *target = out->targets + out->count++ * words;
    state_copy(words, target, out->source);
    /* A party that moves alone is its own partner, so it is set last. */
    field_set(&fields[each->partner], target, each->partner_targets[states[each->partner]]);
    field_set(&fields[each->member], target, each->target);
  }
}

void dense_fire(const struct dense *dense, const struct field *fields, struct successors *out) {
  const struct net *net = dense->net;
  uint32_t states[net->member_count];
  bool is_ready = true;
  for (uint32_t member = 0; member < net->member_count; member++) {
    states[member] = field_get(&fields[member], out->source);
    is_ready &= !dense->has_errors || net_row(net, member, states[member])->is_ready;
  }
  if (is_ready)
    BY_WIDTH(out->words, fire, dense, fields, states, out);
  else
    net_fire(net, fields, out);
}
