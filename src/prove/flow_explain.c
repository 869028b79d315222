#include "prove/flow_explain.h"

#include "data/express.h"
#include "process/semantics.h"

struct explainer {
  struct arena *arena;
  struct text *out;
  const struct mesh *mesh;
  const char **link_names;
  struct naming counters;
};

static const char *link_title(const struct explainer *explainer, const struct link *link) {
  term event = link->hidden ? link->hidden : link->event;
  if (event_is_visible(event)) return term_text(explainer->arena, event, nullptr);
  const char *part = explainer->mesh->parts.items[mesh_owner(explainer->mesh, link->ports[0])].name;
  return arena_format(explainer->arena, "tau(%s)", part);
}

/* Steps that show the same event are told apart by a number. */
static void name_steps(const struct explainer *explainer) {
  struct map uses = {.arena = explainer->arena};
  for (size_t i = 0; i < explainer->mesh->links.count; i++) {
    const struct link *link = &explainer->mesh->links.items[i];
    if (link->role != ROLE_STEP) continue;
    const char *title = name_intern(link_title(explainer, link));
    uint32_t earlier = unboxed(map_get(&uses, title)) + 1;
    map_put(&uses, title, boxed(earlier));
    explainer->link_names[i] =
        earlier ? arena_format(explainer->arena, "%s/%u", title, earlier + 1) : title;
  }
}

static void add_state(const struct explainer *explainer, uint32_t state) {
  const struct mesh *mesh = explainer->mesh;
  struct part part = mesh->parts.items[mesh->states.items[state].part];
  text_format(explainer->out, "%s@%u", part.name, state - part.first);
}

static void add_steps(const struct explainer *explainer, uint32_t port, struct series *series) {
  VEC_EACH (link, &explainer->mesh->port_links[port]) {
    if (!explainer->link_names[*link]) continue;
    series_next(series);
    text_format(explainer->out, "#%s", explainer->link_names[*link]);
  }
}

/* The only edge of a port is taken as often as the port's steps, and needs no name. */
static void add_edge(const struct explainer *explainer, size_t number, struct series *series) {
  const struct mesh *mesh = explainer->mesh;
  struct edge edge = mesh->edges.items[number];
  const number_vec *siblings = &mesh->port_edges[edge.label];
  if (siblings->count == 1 || !mesh->is_moving[edge.label]) {
    add_steps(explainer, edge.label, series);
    return;
  }
  series_next(series);
  text_format(explainer->out, "#%s[", explainer->link_names[mesh_first_step(mesh, edge.label)]);
  add_state(explainer, edge.from);
  text_format(explainer->out, ">%u]",
              edge.to - mesh->parts.items[mesh_owner(mesh, edge.label)].first);
}

static void explain_state(const struct explainer *explainer, uint32_t state,
                          const number_vec *arrivals) {
  const struct mesh *mesh = explainer->mesh;
  text_add(explainer->out, "\n  ");
  add_state(explainer, state);
  text_add(explainer->out, mesh_is_start(mesh, state) ? " = 1" : " =");
  struct series series = {explainer->out, .joiner = mesh_is_start(mesh, state) ? " + " : " ",
                          .later = " + "};
  VEC_EACH (edge, arrivals) add_edge(explainer, *edge, &series);
  series = (struct series){explainer->out, .joiner = " - ", .later = " - "};
  for (size_t i = mesh->starts[state]; i < mesh->starts[state + 1]; i++)
    if (mesh->edges.items[i].to != state) add_edge(explainer, i, &series);
  text_add(explainer->out, " >= 0");
  term process = mesh->states.items[state].process;
  if (process && !term_is_error(process))
    text_format(explainer->out, "  -- %s", process_describe(explainer->arena, process, nullptr));
}

static void explain_flow(const struct explainer *explainer) {
  const struct mesh *mesh = explainer->mesh;
  number_vec *arrivals = ARENA_ARRAY(explainer->arena, number_vec, mesh->states.count);
  for (uint32_t i = 0; i < mesh->edges.count; i++)
    if (mesh->edges.items[i].from != mesh->edges.items[i].to)
      VEC_PUSH(explainer->arena, &arrivals[mesh->edges.items[i].to], i);
  for (uint32_t state = 0; state < mesh->states.count; state++)
    explain_state(explainer, state, &arrivals[state]);
  for (uint32_t port = 0; port < mesh->port_parts.count; port++) {
    if (!mesh->is_moving[port] || mesh->port_edges[port].count == 1) continue;
    struct series series = {explainer->out, .joiner = "\n  ", .later = " + "};
    add_steps(explainer, port, &series);
    series.joiner = " = ";
    VEC_EACH (edge, &mesh->port_edges[port]) add_edge(explainer, *edge, &series);
  }
}

static void explain_occupation(const struct explainer *explainer, const struct cut *cut) {
  struct series series = {explainer->out, .joiner = "\n  ", .later = " + "};
  VEC_EACH (state, &cut->states) {
    series_next(&series);
    add_state(explainer, *state);
  }
  text_add(explainer->out, cut->states.count ? " >= " : "\n  0 >= ");
  if (cut->kind == CUT_PAIR) add_state(explainer, cut->premise);
  text_add(explainer->out, cut->kind == CUT_PAIR ? "  -- a local fact" : "1  -- a trap");
}

static void explain_island(const struct explainer *explainer, const struct cut *cut) {
  const struct mesh *mesh = explainer->mesh;
  struct series series = {explainer->out, .joiner = "\n  ", .later = " + "};
  VEC_EACH (state, &cut->states)
    for (size_t i = mesh->starts[*state]; i < mesh->starts[*state + 1]; i++)
      add_edge(explainer, i, &series);
  series.joiner = " = 0 or ";
  number_vec entrances = island_entrances(explainer->arena, mesh, cut);
  VEC_EACH (edge, &entrances) add_edge(explainer, *edge, &series);
  text_add(explainer->out, " >= 1  -- an island");
}

/* That the link is enabled, or that it is not. */
static void explain_link(const struct explainer *explainer, const struct link *link,
                         bool is_enabled) {
  const struct mesh *mesh = explainer->mesh;
  struct series series = {explainer->out, .joiner = is_enabled ? "\n    " : "\n  ", .later = " + "};
  EACH_PORT (port, link) {
    uint32_t previous = NO_NUMBER;
    VEC_EACH (edge, &mesh->port_edges[*port]) {
      if (mesh->edges.items[*edge].from == previous) continue;
      series_next(&series);
      add_state(explainer, previous = mesh->edges.items[*edge].from);
    }
  }
  text_format(explainer->out, " %s %u", is_enabled ? "=" : "<", link->port_count);
  if (link->condition)
    text_format(explainer->out, " and %s",
                term_text(explainer->arena, link->condition, &explainer->counters));
  VEC_EACH (acceptance, &link->acceptances) {
    series = (struct series){explainer->out, .joiner = " and not all on offer: ", .later = ", "};
    for (size_t i = 0; i < term_count(*acceptance); i++) {
      series_next(&series);
      text_add(explainer->out, term_text(explainer->arena, term_kid(*acceptance, i), nullptr));
    }
  }
  if (link->event)
    text_format(explainer->out, "  -- %s%s", is_enabled ? "" : "no ",
                link->event == EVENT_TICK ? "termination" : link_title(explainer, link));
}

static void explain_target(const struct explainer *explainer, struct goal goal,
                           const struct circuits *circuits) {
  const struct mesh *mesh = explainer->mesh;
  VEC_EACH (link, &mesh->links)
    if (goal_excludes(goal, link)) explain_link(explainer, link, false);
  if (goal.kind == GOAL_LINK) text_add(explainer->out, "\n  and one of:");
  struct series series = {
      explainer->out, .joiner = "\n  and from there a flow that leaves every state as it was, of ",
      .later = ", "};
  for (size_t i = 0; i < mesh->links.count; i++) {
    if (goal.kind == GOAL_LINK && mesh->links.items[i].role == goal.role)
      explain_link(explainer, &mesh->links.items[i], true);
    if (goal.kind != GOAL_DIVERGENCE || !circuits->links[i]) continue;
    series_next(&series);
    text_add(explainer->out, explainer->link_names[i]);
  }
}

static const char *goal_title(struct goal goal) {
  static const char *const roles[] = {[ROLE_VIOLATION] = "violation",
                                      [ROLE_REFUSAL] = "wrong refusal",
                                      [ROLE_ERROR] = "evaluation error",
                                      [ROLE_OVERFLOW] = "state beyond those tabulated",
                                      [ROLE_SAMPLE] = "choice among infinitely many values"};
  if (goal.kind == GOAL_LINK) return roles[goal.role];
  return goal.kind == GOAL_DEADLOCK ? "deadlock" : "divergence";
}

void explain_goal(struct text *out, const struct mesh *mesh, struct goal goal,
                  const struct circuits *circuits, cut_vec cuts) {
  text_format(out, "\nno %s, since ", goal_title(goal));
  if (goal_is_absent(mesh, goal, circuits)) {
    text_add(out, goal.kind == GOAL_DIVERGENCE ? "no internal steps fit together in a cycle"
                                               : "the components are never all ready for one");
    return;
  }
  if (mesh_is_one_graph(mesh)) {
    text_format(out, "none of the %zu states of the whole is one", mesh->states.count);
    return;
  }
  text_add(out, "these have no solution in whole numbers:");
  struct arena *arena = arena_new(out->arena);
  const char **counters = ARENA_ARRAY(arena, const char *, mesh->counters.count);
  for (size_t i = 0; i < mesh->counters.count; i++)
    counters[i] = arena_format(arena, "(%s)", term_text(arena, mesh->counters.items[i], nullptr));
  struct explainer explainer = {arena,
                                out,
                                mesh,
                                ARENA_ARRAY(arena, const char *, mesh->links.count),
                                {.variables = counters}};
  name_steps(&explainer);
  explain_flow(&explainer);
  VEC_EACH (cut, &cuts)
    (cut->kind == CUT_ISLAND ? explain_island : explain_occupation)(&explainer, cut);
  explain_target(&explainer, goal, circuits);
  arena_free(arena);
}
