/* Tabulating ahead of the search, so that a net can be reduced or flattened. */
#include "base/budget.h"
#include "explore/carve.h"
#include "explore/tabulate.h"
#include "graph/growth.h"

enum {
  SCANS_PER_WORK = 32,
  /* Values that double at each step must not be followed to where the search would never go. */
  MOST_BYTES_PER_WORK = 4096,
};

struct completer {
  struct tabulator *tabulator;
  struct attempt *attempt;
  uint32_t *rows_done; /* for each member */
  uint64_t most_work, scans;
  size_t most_bytes;
  struct growth growth;
  enum completion completion;
};

static bool may_go_on(struct completer *completer) {
  budget_poll();
  if (completer->completion == COMPLETE &&
      (completer->tabulator->work + ++completer->scans / SCANS_PER_WORK > completer->most_work ||
       budget_memory_used() > completer->most_bytes))
    completer->completion = OUT_OF_EFFORT;
  return completer->completion == COMPLETE;
}

/* Takes the members in turn, so that an endless one does not starve the rest. */
static void complete_rows(struct completer *completer) {
  const struct net *net = completer->tabulator->net;
  for (bool has_advanced = true; has_advanced;) {
    has_advanced = false;
    for (uint32_t member = 0; member < net->member_count; member++) {
      uint32_t state = completer->rows_done[member];
      if (state == net->members[member].table.rows.count) continue;
      const struct row *row = net_row(net, member, state);
      growth_watch(&completer->growth,
                   &(struct skeleton){.control = row->state, .depth = process_bulk(row->state)},
                   row->origin);
      if (net->has_exits || completer->growth.recurs) completer->completion = ENDLESS;
      if (!may_go_on(completer)) return;
      attempt_poll(completer->attempt, 1);
      if (!row_is_error(row))
        tabulator_serve(completer->tabulator, (struct need){NEED_ROW, member, state, 0}, LABEL_TAU);
      completer->rows_done[member]++;
      has_advanced = true;
    }
  }
}

static uint64_t events_at(const struct net *net, struct share share) {
  uint64_t count = 0;
  VEC_EACH (holder, net_holders(net, share))
    count += row_entry(net_row(net, share.member, *holder), share.gate)->target;
  return count;
}

/* Serves the need for each row that has the share's gate. */
static void serve_holders(struct completer *completer, struct share share, struct need need) {
  const struct net *net = completer->tabulator->net;
  for (size_t i = 0; i < net_holders(net, share)->count && may_go_on(completer); i++) {
    need.state = net_holders(net, share)->items[i];
    tabulator_serve(completer->tabulator, need, LABEL_TAU);
  }
}

static void complete_open_joint(struct completer *completer, uint32_t number) {
  const struct net *net = completer->tabulator->net;
  struct joint joint = net->joints.items[number];
  uint32_t narrowest = 0;
  for (uint32_t i = 1; i < joint.share_count; i++)
    if (events_at(net, joint.shares[i]) < events_at(net, joint.shares[narrowest])) narrowest = i;
  uint64_t count = events_at(net, joint.shares[narrowest]);
  if (count < UINT32_MAX && count > completer->most_work) completer->completion = OUT_OF_EFFORT;
  serve_holders(completer, joint.shares[narrowest],
                (struct need){.kind = NEED_INSTANCES, .part = narrowest, .subject = number});
}

static void complete_joints(struct completer *completer) {
  const struct net *net = completer->tabulator->net;
  for (uint32_t number = 0; number < net->joints.count && may_go_on(completer); number++) {
    struct joint joint = net->joints.items[number];
    if (joint.open) complete_open_joint(completer, number);
    EACH_SHARE (share, &joint)
      if (share->port != share->gate)
        serve_holders(
            completer, *share,
            (struct need){.kind = NEED_ACCEPT, .part = share->member, .subject = share->port});
  }
}

static bool has_samples(const struct net *net) {
  VEC_EACH (instances, &net->instances)
    if (instances->sampled) return true;
  for (uint32_t member = 0; member < net->member_count; member++)
    VEC_EACH (row, &net->members[member].table.rows)
      if (row->is_sampled) return true;
  return false;
}

enum completion tabulator_complete(struct tabulator *tabulator, struct attempt *attempt,
                                   uint64_t *effort) {
  struct arena *scratch = arena_new(tabulator->net->arena);
  uint64_t start = tabulator->work;
  struct completer completer = {
      .tabulator = tabulator,
      .attempt = attempt,
      .rows_done = ARENA_ARRAY(scratch, uint32_t, tabulator->net->member_count),
      .growth.deepenings.arena = scratch,
      .most_work = start + *effort,
      .most_bytes = budget_memory_used() + *effort * MOST_BYTES_PER_WORK,
  };
  uint64_t before;
  do {
    complete_rows(&completer);
    before = tabulator->work;
    complete_joints(&completer);
    completer.scans += tabulator->net->instances.count;
    if (completer.completion == COMPLETE && has_samples(tabulator->net))
      completer.completion = ENDLESS;
  } while (completer.completion == COMPLETE && tabulator->work != before);
  uint64_t spent = tabulator->work - start;
  *effort -= spent < *effort ? spent : *effort;
  arena_free(scratch);
  return completer.completion;
}
