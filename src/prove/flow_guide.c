#include "prove/flow_guide.h"

#include "data/arithmetic.h"
#include "data/substitute.h"
#include "explore/store.h"

/* A search may take back this many steps, and one more for each of its longest run. */
enum { MOST_RETREATS = 2000 };

/* A step of the run so far. `choice` numbers the ways in which the link's ports can move. */
struct step {
  uint32_t candidate;
  uint64_t choice;
};

struct walk {
  struct arena *arena;
  const struct mesh *mesh;
  struct oracle *oracle;
  struct goal goal;
  const struct solution *solution;
  bool is_cycle; /* it is on the solution's cycle, and not on the way there */

  number_vec candidates; /* the links that are counted */
  number_vec watched;    /* those of the goal's role */
  number_vec excluded;   /* those that the goal needs disabled */
  struct counts left;
  uint32_t *states; /* for each part */
  term *counters;
  uint32_t astray; /* how many parts are not where the solution ends */
  VEC(struct step) steps;
  number_vec taken; /* the edges of the steps */
  uint64_t hash;    /* of these, in any order */
  struct numbering seen;

  const struct link *reached;
  size_t longest;
  pair_vec blamed; /* at the end of the longest run */
  uint64_t scans;
};

static struct edge_range moves_of(struct walk *walk, uint32_t port) {
  walk->scans++;
  return mesh_moves(walk->mesh, walk->states[mesh_owner(walk->mesh, port)], port);
}

static bool is_enabled(struct walk *walk, const struct link *link) {
  EACH_PORT (port, link) {
    struct edge_range moves = moves_of(walk, *port);
    if (moves.first == moves.end) return false;
  }
  if (!link->condition) return true;
  struct substitution so_far = {.variables = walk->counters,
                                .variable_count = walk->mesh->counters.count};
  walk->scans += term_size(link->condition) * 16;
  return term_substitute(link->condition, &so_far) != TERM_FALSE;
}

static bool is_accepted(struct walk *walk, const struct link *refusal) {
  if (!refusal->acceptances.count) return false;
  struct map offers = {.arena = arena_new(walk->arena)};
  VEC_EACH (link, &walk->mesh->links)
    if (link->role == ROLE_STEP && is_enabled(walk, link)) map_put(&offers, link->event, link);
  bool is_met = false;
  VEC_EACH (acceptance, &refusal->acceptances) {
    size_t offered = 0;
    while (offered < term_count(*acceptance) && map_get(&offers, term_kid(*acceptance, offered)))
      offered++;
    is_met |= offered == term_count(*acceptance);
  }
  arena_free(offers.arena);
  return is_met;
}

static bool has_arrived(struct walk *walk) {
  if (walk->goal.kind == GOAL_DIVERGENCE)
    return !walk->astray && (!walk->is_cycle || walk->steps.count);
  VEC_EACH (number, &walk->excluded)
    if (is_enabled(walk, &walk->mesh->links.items[*number])) return false;
  VEC_EACH (number, &walk->watched) {
    walk->reached = &walk->mesh->links.items[*number];
    if (is_enabled(walk, walk->reached) && !is_accepted(walk, walk->reached)) return true;
  }
  return walk->goal.kind == GOAL_DEADLOCK;
}

static uint32_t ways_of(struct walk *walk, uint32_t port) {
  struct edge_range moves = moves_of(walk, port);
  uint32_t ways = 0;
  for (size_t i = moves.first; i < moves.end; i++) ways += walk->left.edges[i] > 0;
  return ways;
}

static const struct link *link_of(const struct walk *walk, struct step step) {
  return &walk->mesh->links.items[walk->candidates.items[step.candidate]];
}

static bool is_possible(struct walk *walk, struct step step) {
  walk->scans++;
  if (!walk->left.links[walk->candidates.items[step.candidate]]) return false;
  EACH_PORT (port, link_of(walk, step)) {
    uint32_t ways = ways_of(walk, *port);
    if (!ways) return false;
    step.choice /= ways;
  }
  return step.choice == 0;
}

/* `sign` is 1 to take the edge and -1 to take it back. */
static void follow(struct walk *walk, uint32_t number, int sign) {
  struct edge edge = walk->mesh->edges.items[number];
  uint32_t part = mesh_owner(walk->mesh, edge.label);
  walk->astray -= walk->states[part] != walk->solution->ends[part];
  walk->states[part] = sign > 0 ? edge.to : edge.from;
  walk->astray += walk->states[part] != walk->solution->ends[part];
  walk->left.edges[number] -= (uint64_t)sign;
  walk->hash += (uint64_t)sign * store_hash(1, (uint64_t[]){number + 1});
}

static void count(struct walk *walk, struct step step, int sign) {
  const struct mesh *mesh = walk->mesh;
  walk->left.links[walk->candidates.items[step.candidate]] -= (uint64_t)sign;
  for (size_t i = 0; i < mesh->counters.count; i++)
    walk->counters[i] = (sign > 0 ? int_add : int_subtract)(
        walk->counters[i], link_weight(mesh, link_of(walk, step), i));
}

static void advance(struct walk *walk, struct step step) {
  VEC_PUSH(walk->arena, &walk->steps, step);
  count(walk, step, 1);
  EACH_PORT (port, link_of(walk, step)) {
    uint32_t ways = ways_of(walk, *port);
    uint32_t edge = (uint32_t)moves_of(walk, *port).first;
    for (uint64_t skipped = 0; !walk->left.edges[edge] || skipped++ < step.choice % ways;) edge++;
    step.choice /= ways;
    VEC_PUSH(walk->arena, &walk->taken, edge);
    follow(walk, edge, 1);
  }
}

/* Returns the step to try instead. */
static struct step retreat(struct walk *walk) {
  struct step step = walk->steps.items[--walk->steps.count];
  count(walk, step, -1);
  for (uint32_t i = 0; i < link_of(walk, step)->port_count; i++)
    follow(walk, walk->taken.items[--walk->taken.count], -1);
  return (struct step){step.candidate, step.choice + 1};
}

static void blame(struct walk *walk) {
  walk->blamed.count = 0;
  VEC_EACH (number, &walk->candidates) {
    uint32_t parts[] = {NO_NUMBER, NO_NUMBER}; /* one that is not ready, and one that is */
    EACH_PORT (port, &walk->mesh->links.items[*number])
      parts[ways_of(walk, *port) > 0] = mesh_owner(walk->mesh, *port);
    if (walk->left.links[*number] && parts[0] != NO_NUMBER && parts[1] != NO_NUMBER)
      VEC_PUSH(walk->arena, &walk->blamed, pair_of(parts[0], parts[1]));
  }
}

static bool is_new(struct walk *walk) {
  size_t known = walk->seen.keys.count;
  return numbering_add(&walk->seen, &walk->hash, sizeof walk->hash) == known;
}

/* Depth first. */
static bool search(struct walk *walk) {
  struct step next = {};
  for (size_t retreats = 0; retreats < MOST_RETREATS + walk->longest;) {
    spend_on_scans(walk->oracle, walk->scans);
    walk->scans = 0;
    bool is_first_visit = !next.candidate && !next.choice;
    if (is_first_visit && has_arrived(walk)) return true;
    if (is_first_visit && !is_new(walk)) next.candidate = (uint32_t)walk->candidates.count;
    while (next.candidate < walk->candidates.count && !is_possible(walk, next))
      next = (struct step){next.candidate + 1, 0};
    if (next.candidate < walk->candidates.count) {
      advance(walk, next);
      next = (struct step){};
      continue;
    }
    if (walk->steps.count >= walk->longest) {
      walk->longest = walk->steps.count + 1;
      blame(walk);
    }
    if (!walk->steps.count) break;
    next = retreat(walk);
    retreats++;
  }
  return false;
}

static void set_out(struct walk *walk, struct counts counts) {
  const struct mesh *mesh = walk->mesh;
  walk->left = (struct counts){ARENA_COPY(walk->arena, uint64_t, counts.edges, mesh->edges.count),
                               ARENA_COPY(walk->arena, uint64_t, counts.links, mesh->links.count)};
  walk->seen = (struct numbering){.arena = walk->arena};
  walk->candidates.count = walk->steps.count = walk->longest = 0;
  for (uint32_t i = 0; i < mesh->links.count; i++)
    if (counts.links[i]) VEC_PUSH(walk->arena, &walk->candidates, i);
}

static void watch_goal(struct walk *walk) {
  const struct mesh *mesh = walk->mesh;
  for (uint32_t i = 0; i < mesh->links.count; i++) {
    if (goal_excludes(walk->goal, &mesh->links.items[i])) VEC_PUSH(walk->arena, &walk->excluded, i);
    if (walk->goal.kind == GOAL_LINK && mesh->links.items[i].role == walk->goal.role)
      VEC_PUSH(walk->arena, &walk->watched, i);
  }
}

static void start(struct walk *walk) {
  const struct mesh *mesh = walk->mesh;
  walk->states = ARENA_ARRAY(walk->arena, uint32_t, mesh->parts.count);
  for (size_t part = 0; part < mesh->parts.count; part++) {
    walk->states[part] = mesh->parts.items[part].first;
    walk->astray += walk->states[part] != walk->solution->ends[part];
  }
  walk->counters = ARENA_ARRAY(walk->arena, term, mesh->counters.count);
  for (size_t i = 0; i < mesh->counters.count; i++) walk->counters[i] = term_small(0);
  watch_goal(walk);
  set_out(walk, walk->solution->run);
}

/* Where no one was seen to wait, any parts that move together will do. */
static void blame_partners(struct walk *walk) {
  VEC_EACH (number, &walk->candidates) {
    const struct link *link = &walk->mesh->links.items[*number];
    for (uint32_t i = 1; i < link->port_count; i++)
      VEC_PUSH(walk->arena, &walk->blamed,
               pair_of(mesh_owner(walk->mesh, link->ports[i - 1]),
                       mesh_owner(walk->mesh, link->ports[i])));
  }
}

struct lead guide_search(struct arena *arena, const struct mesh *mesh, struct goal goal,
                         const struct solution *solution, struct oracle *oracle, pair_vec *blamed) {
  struct walk walk = {.arena = arena_new(arena),
                      .mesh = mesh,
                      .oracle = oracle,
                      .goal = goal,
                      .solution = solution};
  start(&walk);
  struct lead lead = {.status = GOAL_UNSETTLED};
  bool is_found = search(&walk);
  if (is_found)
    VEC_EACH (step, &walk.steps) link_show(arena, link_of(&walk, *step), &lead.trace);
  if (is_found && goal.kind == GOAL_DIVERGENCE) {
    walk.is_cycle = true;
    set_out(&walk, solution->cycle);
    is_found = search(&walk);
  }
  if (is_found) {
    lead_reach(arena, &lead, walk.reached);
  } else {
    if (!walk.blamed.count) blame_partners(&walk);
    VEC_APPEND(arena, blamed, &walk.blamed);
  }
  arena_free(walk.arena);
  return lead;
}

static bool is_at_goal(struct walk *walk, const struct circuits *circuits) {
  if (walk->goal.kind != GOAL_DIVERGENCE) return has_arrived(walk);
  const size_t *starts = &walk->mesh->starts[walk->states[0]];
  return memchr(circuits->edges + starts[0], true, starts[1] - starts[0]);
}

struct lead guide_inspect(struct arena *arena, const struct mesh *mesh, struct goal goal,
                          const struct circuits *circuits, struct oracle *oracle) {
  uint32_t state = 0;
  struct walk walk = {.arena = arena, .mesh = mesh, .goal = goal, .states = &state};
  watch_goal(&walk);
  struct edge *arrivals =
      ARENA_ARRAY(arena, struct edge, mesh->states.count); /* labelled by links */
  number_vec queue = {};
  VEC_PUSH(arena, &queue, state);
  struct lead lead = {.status = GOAL_REFUTED};
  for (size_t next = 0; next < queue.count; next++) {
    state = queue.items[next];
    spend_on_scans(oracle, walk.scans);
    walk.scans = 0;
    if (is_at_goal(&walk, circuits)) {
      edge_vec path = edges_leading_to(arena, arrivals, state);
      VEC_EACH (edge, &path) link_show(arena, &mesh->links.items[edge->label], &lead.trace);
      lead_reach(arena, &lead, walk.reached);
      break;
    }
    for (size_t i = mesh->starts[state]; i < mesh->starts[state + 1]; i++) {
      struct edge edge = mesh->edges.items[i];
      if (edge.to == state || !edge.to || arrivals[edge.to].to) continue;
      arrivals[edge.to] = (struct edge){state, mesh_first_step(mesh, edge.label), edge.to};
      VEC_PUSH(arena, &queue, edge.to);
    }
  }
  return lead;
}
