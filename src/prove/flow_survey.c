#include "prove/flow_survey.h"

#include "base/budget.h"
#include "explore/tabulate.h"

enum { SPELLED_MOVE_EFFORT = 4, BYTES_PER_EFFORT = 256 };

/* The cursors count the rows that hold the port's gate. */
struct port_progress {
  uint32_t asked, followed;
  bool is_ready, is_moving;
};

struct member_progress {
  number_vec reached; /* rows, breadth first */
  VEC(bool) is_reached;
  uint32_t served;
  VEC(struct port_progress) ports;
};

struct open_joint {
  uint32_t joint;
  uint32_t supplier; /* the share whose rows give its instances */
  uint32_t served;
};

struct survey {
  struct arena *arena;
  struct tabulator tabulator;
  struct member_progress *members;
  uint32_t joints_seen;
  number_vec waiting; /* closed joints, some party of which has not been seen to move */
  VEC(struct open_joint) open;
  struct oracle *oracle;
  uint64_t debt, scans;
  bool has_advanced;
};

static void reach_row(struct survey *survey, uint32_t member, uint32_t row) {
  struct member_progress *progress = &survey->members[member];
  while (progress->is_reached.count <= row) VEC_PUSH(survey->arena, &progress->is_reached, false);
  if (progress->is_reached.items[row]) return;
  progress->is_reached.items[row] = survey->has_advanced = true;
  VEC_PUSH(survey->arena, &progress->reached, row);
}

struct survey *survey_new(struct arena *arena, const struct network *network,
                          struct semantics *semantics, const term *starts) {
  struct survey *survey = ARENA_NEW(arena, struct survey);
  survey->arena = arena;
  survey->members = ARENA_ARRAY(arena, struct member_progress, network->components.count);
  survey->tabulator = (struct tabulator){.network = network,
                                         .semantics = semantics,
                                         .labels = labels_new(arena),
                                         .leaving_width = SIZE_MAX,
                                         .most_rows = SIZE_MAX};
  tabulator_start(&survey->tabulator, arena);
  for (uint32_t i = 0; i < network->components.count; i++) {
    term start = starts[i] ? starts[i] : network->components.items[i].junction->process;
    reach_row(survey, i, tabulator_row(&survey->tabulator, i, start));
  }
  return survey;
}

/* The work is paid for before the next, so that running out loses none. Memory counts too, since a
 * value may double at each step. */
static void serve(struct survey *survey, struct need need) {
  uint64_t debt = survey->debt;
  survey->debt = 0;
  oracle_spend(survey->oracle, debt);
  uint64_t work = survey->tabulator.work;
  size_t bytes = budget_memory_used();
  tabulator_serve(&survey->tabulator, need, LABEL_TAU);
  survey->debt = (survey->tabulator.work - work + 1) * SPELLED_MOVE_EFFORT;
  if (budget_memory_used() > bytes)
    survey->debt += (budget_memory_used() - bytes) / BYTES_PER_EFFORT;
  survey->has_advanced = true;
}

static struct port_progress *progress_of(struct survey *survey, struct share share) {
  struct member_progress *member = &survey->members[share.member];
  while (member->ports.count <= share.port)
    VEC_PUSH(survey->arena, &member->ports, (struct port_progress){});
  return &member->ports.items[share.port];
}

static void serve_rows(struct survey *survey, uint32_t member, uint32_t bound) {
  struct member_progress *progress = &survey->members[member];
  for (; progress->served < progress->reached.count && progress->served < bound;
       progress->served++) {
    uint32_t row = progress->reached.items[progress->served];
    if (!row_is_error(net_row(survey->tabulator.net, member, row)))
      serve(survey, (struct need){NEED_ROW, member, row, 0});
  }
}

void survey_add(struct survey *survey, uint32_t component, term state) {
  uint32_t row = tabulator_row(&survey->tabulator, component, state);
  serve(survey, (struct need){NEED_ROW, component, row, 0});
}

static void advance_port(struct survey *survey, uint32_t member, uint32_t port) {
  const struct net *net = survey->tabulator.net;
  uint32_t gate = net->members[member].ports.items[port].gate;
  struct share share = {member, port, gate ? gate : port};
  const number_vec *holders = net_holders(net, share);
  struct port_progress *progress = progress_of(survey, share);
  for (; progress->asked < holders->count; progress->asked++) {
    uint32_t row = holders->items[progress->asked];
    if (gate) serve(survey, (struct need){NEED_ACCEPT, member, row, port});
    progress->is_ready |= row_entry(net_row(net, member, row), port)->count > 0;
  }
  for (; progress->is_moving && progress->followed < holders->count; progress->followed++) {
    const struct entry *entry =
        row_entry(net_row(net, member, holders->items[progress->followed]), port);
    for (uint32_t i = 0; i < entry->count; i++) reach_row(survey, member, entry->moves[i].target);
  }
}

static void notice_joints(struct survey *survey) {
  const struct net *net = survey->tabulator.net;
  for (; survey->joints_seen < net->joints.count; survey->joints_seen++) {
    const struct joint *joint = &net->joints.items[survey->joints_seen];
    if (joint->open)
      VEC_PUSH(survey->arena, &survey->open, (struct open_joint){.joint = survey->joints_seen});
    else if (!joint->error && joint->label != LABEL_TICK)
      VEC_PUSH(survey->arena, &survey->waiting, survey->joints_seen);
  }
}

static bool start_if_ready(struct survey *survey, const struct joint *joint) {
  EACH_SHARE (share, joint)
    if (!progress_of(survey, *share)->is_ready) return false;
  EACH_SHARE (share, joint) progress_of(survey, *share)->is_moving = true;
  return survey->has_advanced = true;
}

static void start_joints(struct survey *survey) {
  size_t kept = 0;
  VEC_EACH (number, &survey->waiting)
    if (!start_if_ready(survey, &survey->tabulator.net->joints.items[*number]))
      survey->waiting.items[kept++] = *number;
  survey->waiting.count = kept;
  survey->scans += kept;
}

static uint32_t breadth_at(const struct net *net, struct share share, uint32_t holder) {
  uint32_t row = net_holders(net, share)->items[holder];
  return row_entry(net_row(net, share.member, row), share.gate)->target;
}

/* The party whose widest row has the fewest events. */
static uint32_t choose_supplier(struct survey *survey, const struct joint *joint) {
  const struct net *net = survey->tabulator.net;
  uint32_t supplier = 0;
  uint32_t least = UINT32_MAX;
  for (uint32_t i = 0; i < joint->share_count; i++) {
    uint32_t widest = 0;
    for (uint32_t holder = 0; holder < net_holders(net, joint->shares[i])->count; holder++) {
      uint32_t breadth = breadth_at(net, joint->shares[i], holder);
      if (breadth > widest) widest = breadth;
      survey->scans++;
    }
    if (widest >= least) continue;
    least = widest;
    supplier = i;
  }
  return supplier;
}

static void instantiate(struct survey *survey, struct open_joint *open) {
  const struct net *net = survey->tabulator.net;
  uint32_t supplier = choose_supplier(survey, &net->joints.items[open->joint]);
  if (supplier != open->supplier) *open = (struct open_joint){open->joint, supplier, 0};
  struct share share = net->joints.items[open->joint].shares[supplier];
  for (; open->served < net_holders(net, share)->count; open->served++) {
    uint32_t breadth = breadth_at(net, share, open->served);
    if (breadth != UINT32_MAX) oracle_spend(survey->oracle, breadth);
    uint32_t row = net_holders(net, share)->items[open->served];
    serve(survey, (struct need){NEED_INSTANCES, supplier, row, open->joint});
  }
}

void survey_extend(struct survey *survey, uint32_t bound, struct oracle *oracle) {
  const struct net *net = survey->tabulator.net;
  survey->oracle = oracle;
  do {
    survey->has_advanced = false;
    survey->scans = 0;
    for (uint32_t member = 0; member < net->member_count; member++) {
      serve_rows(survey, member, bound);
      size_t port_count = net->members[member].ports.count;
      for (uint32_t port = 0; port < port_count; port++) advance_port(survey, member, port);
      survey->scans += port_count;
    }
    VEC_EACH (open, &survey->open) instantiate(survey, open);
    survey->has_advanced |= survey->joints_seen < net->joints.count;
    notice_joints(survey);
    start_joints(survey);
    spend_on_scans(oracle, survey->scans);
  } while (survey->has_advanced);
}

bool survey_overflows(const struct survey *survey) {
  for (uint32_t member = 0; member < survey->tabulator.net->member_count; member++)
    if (survey->members[member].served < survey->members[member].reached.count) return true;
  return false;
}

/* Each member's ports, and after them one for each of these roles. */
static const enum role hazards[] = {ROLE_ERROR, ROLE_OVERFLOW, ROLE_SAMPLE};

struct drafter {
  const struct survey *survey;
  const struct net *net;
  struct mesh *mesh;
  uint32_t *first_ports;
};

static uint32_t hazard_port(const struct drafter *drafter, uint32_t member, enum role role) {
  return drafter->first_ports[member] + (uint32_t)drafter->net->members[member].ports.count +
         (role - ROLE_ERROR);
}

static void mark(const struct drafter *drafter, uint32_t member, uint32_t row, uint32_t port) {
  mesh_mark(drafter->mesh, drafter->mesh->parts.items[member].first + row, port);
}

static void draft_member(const struct drafter *drafter, uint32_t member) {
  struct mesh *mesh = drafter->mesh;
  const struct member *original = &drafter->net->members[member];
  const char *name = drafter->survey->tabulator.network->components.items[member].name;
  mesh_add_part(mesh, name);
  uint32_t first = (uint32_t)mesh->states.count;
  uint32_t first_port = drafter->first_ports[member] = (uint32_t)mesh->port_parts.count;
  for (size_t i = 0; i < original->ports.count + COUNT_OF(hazards); i++)
    mesh_add_port(mesh, member);
  VEC_EACH (row, &original->table.rows) {
    uint32_t number = mesh_add_state(mesh, row->state) - first;
    if (row->is_ready && !row->is_sampled) continue;
    enum role role = row_is_error(row) ? ROLE_ERROR : row->is_ready ? ROLE_SAMPLE : ROLE_OVERFLOW;
    mark(drafter, member, number, hazard_port(drafter, member, role));
  }
  edge_vec edges = net_edges(mesh->arena, drafter->net, member);
  VEC_EACH (edge, &edges)
    VEC_PUSH(mesh->arena, &mesh->edges,
             (struct edge){first + edge->from, first_port + edge->label, first + edge->to});
  for (size_t i = 0; i < COUNT_OF(hazards); i++) {
    uint32_t port = hazard_port(drafter, member, hazards[i]);
    mesh_add_link(mesh, (struct link){hazards[i], 1, &port, .component = name});
  }
}

static void draft_joint(const struct drafter *drafter, const struct joint *joint) {
  uint32_t *ports = ARENA_ARRAY(drafter->mesh->arena, uint32_t, joint->share_count);
  struct link link = {.role = ROLE_ERROR, .ports = ports};
  EACH_SHARE (share, joint)
    ports[link.port_count++] = drafter->first_ports[share->member] + share->port;
  if (!joint->error) {
    link.role = joint->label == LABEL_TICK ? ROLE_END : ROLE_STEP;
    link.event = label_event(drafter->survey->tabulator.labels, joint->label);
    link.hidden = joint->hidden;
  }
  mesh_add_link(drafter->mesh, link);
}

/* An error of an open rule has the parties' open ports, which have no moves to show readiness. */
static void mark_gates(const struct drafter *drafter, const struct joint *joint) {
  EACH_SHARE (share, joint) {
    if (!term_is_open(drafter->net->members[share->member].ports.items[share->port].event))
      continue;
    VEC_EACH (row, net_holders(drafter->net, *share))
      mark(drafter, share->member, *row, drafter->first_ports[share->member] + share->port);
  }
}

static void mark_samples(const struct drafter *drafter, const struct open_joint *open) {
  const struct net *net = drafter->net;
  struct share share = net->joints.items[open->joint].shares[open->supplier];
  VEC_EACH (row, net_holders(net, share)) {
    struct instance_key key = instance_key_of(net, open->joint, open->supplier, *row, LABEL_TAU);
    if (net->instances.items[numbering_find(&net->instance_keys, &key, sizeof key)].sampled)
      mark(drafter, share.member, *row, hazard_port(drafter, share.member, ROLE_SAMPLE));
  }
}

struct mesh *survey_draft(struct arena *parent, const struct survey *survey) {
  const struct net *net = survey->tabulator.net;
  struct mesh *mesh = mesh_new(parent);
  struct drafter drafter = {survey, net, mesh,
                            ARENA_ARRAY(mesh->arena, uint32_t, net->member_count)};
  for (uint32_t member = 0; member < net->member_count; member++) draft_member(&drafter, member);
  VEC_EACH (joint, &net->joints) {
    if (!joint->open) draft_joint(&drafter, joint);
    if (joint->error) mark_gates(&drafter, joint);
  }
  VEC_EACH (open, &survey->open) mark_samples(&drafter, open);
  return mesh;
}
