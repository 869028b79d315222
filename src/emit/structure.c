/* A process's components: with the channels between them, or each with its own graph. */
#include "data/express.h"
#include "emit/links.h"
#include "emit/marks.h"
#include "emit/picture.h"
#include "emit/prose.h"
#include "emit/tangle.h"

#include <string.h>

enum {
  DEEPEST_CLUSTER = 3,
  MOST_LINKS_BY_DIRECTION = 12,
  MOST_LINES_ON_A_LINK = 6,
  LAYERS_FOR_A_LINK = 6, /* that it is taken to cross */
  COLUMNS = 4,
  MOST_STATES_SIDE_BY_SIDE = 60,
  MOST_GRAPHS_SIDE_BY_SIDE = 6, /* beyond that, one stands for all of its definition */
};

static const char *size_text(struct arena *arena, const struct graph *graph) {
  if (!graph) return "needs its partners' values";
  if (graph_first_of_kind(graph, STATE_FRONTIER)) return "very large: only its start is shown";
  return arena_format(arena, "%zu state%s", graph->states.count, plural(graph->states.count));
}

static Agraph_t *add_cluster(struct arena *arena, Agraph_t *parent, size_t number,
                             const char *title) {
  Agraph_t *cluster = agsubg(parent, arena_format(arena, "cluster%zu", number), true);
  struct text label = {.arena = arena};
  label_add_wrapped(&label, title);
  canvas_set_label(arena, cluster, text_string(&label), true);
  canvas_set(cluster, "style", "rounded");
  canvas_set(cluster, "color", "#909090");
  canvas_set(cluster, "fontsize", "11");
  return cluster;
}

/* The innermost cluster of a component so far. */
struct nest {
  Agraph_t *cluster;
  const struct subsystem *subsystem;
  size_t width, depth;
};

/* A definition that builds a network by recursion gets one cluster. */
static bool deserves_cluster(const struct subsystem *subsystem, const struct nest *outer) {
  size_t width = subsystem->junction->count;
  return width > 1 && width < outer->width && outer->depth < DEEPEST_CLUSTER &&
         !(outer->subsystem && term_body(outer->subsystem->call) == term_body(subsystem->call));
}

static struct nest *draw_clusters(const struct sheet *sheet, const struct network *outline) {
  size_t count = outline->components.count;
  struct nest *nests = ARENA_ARRAY(sheet->arena, struct nest, count);
  for (size_t i = 0; i < count; i++) nests[i] = (struct nest){sheet->canvas, nullptr, count, 0};
  for (size_t i = 0; i < outline->subsystems.count; i++) {
    const struct subsystem *subsystem = &outline->subsystems.items[i];
    const struct junction *junction = subsystem->junction;
    struct nest nest = nests[junction->first];
    if (deserves_cluster(subsystem, &nest))
      nest = (struct nest){add_cluster(sheet->arena, nest.cluster, i, subsystem->name), nullptr,
                           junction->count, nest.depth + 1};
    else if (junction->count != nest.width)
      continue;
    nest.subsystem = subsystem;
    for (size_t k = 0; k < junction->count; k++) nests[junction->first + k] = nest;
  }
  return nests;
}

/* A name such as Worker(2) may say less than the definition that it comes to. */
static term innermost_call(const struct network *outline, const struct component *component) {
  for (size_t i = outline->subsystems.count; i-- > 0;) {
    const struct subsystem *subsystem = &outline->subsystems.items[i];
    if (subsystem->junction == component->junction &&
        !term_body(subsystem->call)->function->is_local)
      return subsystem->call;
  }
  return nullptr;
}

static const char *innermost_name(struct arena *arena, const struct network *outline,
                                  const struct component *component) {
  term call = innermost_call(outline, component);
  return call ? arena_format(arena, "as %s", term_body(call)->function->name) : nullptr;
}

static Agnode_t *draw_component(const struct sheet *sheet, Agraph_t *place,
                                const struct topology *topology, size_t index) {
  struct arena *arena = sheet->arena;
  const struct component *component = &topology->outline->components.items[index];
  const char *id = arena_format(arena, "c%zu", index);
  Agnode_t *node = agnode(place, (char *)id, true);
  struct text label = {.arena = arena}, tooltip = {.arena = arena};
  label_add_wrapped(&label, component->name);
  const char *start = innermost_name(arena, topology->outline, component);
  if (start) label_add_wrapped(&label, start);
  label_add_wrapped(&label, size_text(arena, topology->graphs[index]));
  canvas_set_label(arena, node, text_string(&label), false);
  canvas_set(node, "id", id);
  canvas_set(node, "style", "filled");
  tooltip_add_line(&tooltip, process_describe(arena, component->junction->process, nullptr));
  canvas_set_tooltip(arena, node, "tooltip", text_string(&tooltip));
  return node;
}

static const char *events_text(struct arena *arena, const struct link *link, size_t most_lines) {
  struct text list = {.arena = arena}, lines = {.arena = arena};
  enum { WIDTH = 28 };
  VEC_EACH (event, &link->events)
    text_format(&list, "%s%s", list.length ? ", " : "", term_text(arena, *event, nullptr));
  prose_wrap(&lines, prose_shorten(arena, text_string(&list), most_lines * WIDTH), WIDTH, "", "\n");
  return text_string(&lines);
}

/* `flow` is that of `from`, which stands on the left unless the line `turns`. */
static Agedge_t *draw_line(const struct sheet *sheet, const struct link *link, Agnode_t *from,
                           Agnode_t *to, uint32_t flow, bool turns) {
  Agedge_t *edge = agedge(sheet->canvas, turns ? to : from, turns ? from : to, nullptr, true);
  if (flow == (turns ? FLOW_SENDS : FLOW_RECEIVES))
    canvas_set(edge, "dir", "back");
  else if (flow != FLOW_SENDS && flow != FLOW_RECEIVES)
    canvas_set(edge, "dir", flow ? "both" : "none");
  canvas_set(edge, "style", link->is_hidden ? "dashed" : "bold");
  if (link->is_hidden) canvas_set(edge, "fontcolor", "#505050");
  canvas_set_tooltip(sheet->arena, edge, "tooltip",
                     events_text(sheet->arena, link, MOST_TOOLTIP_LINES));
  return edge;
}

static void draw_link(const struct sheet *sheet, const struct link *link, size_t number,
                      Agnode_t *const *nodes, const struct nest *nests) {
  struct arena *arena = sheet->arena;
  const struct end *ends = link->ends.items;
  const char *label = events_text(arena, link, MOST_LINES_ON_A_LINK);
  if (link->ends.count == 2) {
    uint32_t flow = ends[0].flow == ends[1].flow && ends[0].flow != (FLOW_SENDS | FLOW_RECEIVES)
                        ? FLOW_NONE
                        : ends[0].flow;
    Agedge_t *line = draw_line(sheet, link, nodes[ends[0].component], nodes[ends[1].component],
                               flow, flow == FLOW_RECEIVES);
    canvas_set_arrow_label(arena, line, label);
    return;
  }
  Agraph_t *place = nests[ends[0].component].cluster;
  while (!agcontains(place, nodes[ends[link->ends.count - 1].component])) place = agparent(place);
  Agnode_t *hub = agnode(place, arena_format(arena, "link%zu", number), true);
  canvas_set_label(arena, hub, label, false);
  canvas_set(hub, "shape",
             link->ends.count == 1 ? "plaintext"
             : link->first_side    ? "ellipse"
                                   : "box");
  canvas_set(hub, "style", link->is_hidden ? "rounded,dashed" : "rounded");
  canvas_set(hub, "fontsize", "10");
  canvas_set(hub, "height", "0.2");
  for (size_t i = 0; i < link->ends.count; i++)
    draw_line(sheet, link, nodes[ends[i].component], hub, ends[i].flow,
              link->first_side ? i >= link->first_side : ends[i].flow == FLOW_RECEIVES);
}

static struct tangle draw_channels(struct sheet *sheet, const struct subject *subject,
                                   const struct topology *topology) {
  size_t count = topology->outline->components.count, lines = 0;
  canvas_set(sheet->canvas, "rankdir", "LR");
  canvas_set(sheet->canvas, "nodesep", "0.25");
  canvas_set(sheet->canvas, "ranksep", "0.4");
  const struct nest *nests = draw_clusters(sheet, topology->outline);
  Agnode_t **nodes = ARENA_ARRAY(sheet->arena, Agnode_t *, count);
  for (size_t i = 0; i < count; i++)
    nodes[i] = draw_component(sheet, nests[i].cluster, topology, i);
  bool has_hubs = false, has_bundles = false;
  for (size_t i = 0; i < topology->links.count; i++) {
    const struct link *link = &topology->links.items[i];
    has_bundles |= link->first_side > 0;
    has_hubs |= link->ends.count > 2 && !link->first_side;
    draw_link(sheet, link, i, nodes, nests);
    lines += link->ends.count == 2 ? 1 : link->ends.count;
  }
  struct text legend = {.arena = sheet->arena};
  text_add(&legend, "shaded box: a component, with the size of its own graph\n"
                    "thick line: visible events; dashed line: hidden events\n"
                    "arrow: the way that data goes\n");
  if (has_hubs) text_add(&legend, "rounded box: events of more than two components\n");
  if (has_bundles)
    text_add(&legend, "ellipse: events of any one on its left with any one on its right\n");
  sheet_legend(sheet, arena_format(sheet->arena, "The structure of %s", subject->text),
               text_string(&legend));
  return (struct tangle){count + lines, lines * LAYERS_FOR_A_LINK};
}

static const void *definition_of(const struct network *outline, const struct component *component) {
  term start = innermost_call(outline, component);
  if (!start) start = component->junction->process;
  return term_kind(start) == TERM_CALL ? (const void *)term_body(start) : start;
}

/* How many components each stands for: itself, or else all or none of its definition's. */
static size_t *shares_of(struct arena *arena, const struct network *outline) {
  size_t count = outline->components.count;
  size_t *shares = ARENA_ARRAY(arena, size_t, count);
  struct map firsts = {.arena = arena};
  for (size_t i = 0; i < count; i++) {
    const void *definition = definition_of(outline, &outline->components.items[i]);
    if (count <= MOST_GRAPHS_SIDE_BY_SIDE || !map_get(&firsts, definition))
      map_put(&firsts, definition, &shares[i]);
    ++*(size_t *)map_get(&firsts, definition);
  }
  return shares;
}

/* Graphviz's own packing loses the labels of arrows, so unseen ones make the columns. */
static void stack_clusters(Agraph_t *canvas, Agraph_t *upper, Agraph_t *lower) {
  for (Agnode_t *node = agfstnode(upper); node; node = agnxtnode(upper, node)) {
    Agedge_t *edge = agedge(canvas, node, agfstnode(lower), nullptr, true);
    canvas_set(edge, "style", "invis");
    canvas_set(edge, "weight", "0");
  }
}

static Agraph_t *draw_own_graph(struct sheet *sheet, const struct subject *subject,
                                const struct topology *topology, size_t index, size_t share,
                                struct tangle *all) {
  struct arena *arena = sheet->arena;
  const struct component *component = &topology->outline->components.items[index];
  const char *title = component->name;
  const char *start = innermost_name(arena, topology->outline, component);
  if (start) title = arena_format(arena, "%s %s", title, start);
  if (share > 1)
    title = arena_format(arena, "%s, and %zu more of its definition", title, share - 1);
  const struct graph *graph = topology->graphs[index];
  if (!graph || graph->states.count > MOST_STATES_SIDE_BY_SIDE) {
    title = arena_format(arena, "%s: draw it with graph --part", title);
    Agraph_t *cluster = add_cluster(arena, sheet->canvas, index, title);
    draw_component(sheet, cluster, topology, index);
    return cluster;
  }
  Agraph_t *cluster = add_cluster(arena, sheet->canvas, index, title);
  sheet_draw(sheet, cluster, arena_format(arena, "c%zu_", index), subject, graph);
  struct tangle tangle = tangle_of(arena, graph);
  all->elements += tangle.elements;
  if (tangle.crossings > all->crossings) all->crossings = tangle.crossings;
  return cluster;
}

static struct tangle draw_own_graphs(struct sheet *sheet, const struct subject *subject,
                                     const struct topology *topology) {
  struct arena *arena = sheet->arena;
  const size_t *shares = shares_of(arena, topology->outline);
  struct tangle all = {};
  VEC(Agraph_t *) clusters = {};
  for (size_t i = 0; i < topology->outline->components.count; i++)
    if (shares[i])
      VEC_PUSH(arena, &clusters, draw_own_graph(sheet, subject, topology, i, shares[i], &all));
  for (size_t i = COLUMNS; i < clusters.count; i++)
    stack_clusters(sheet->canvas, clusters.items[i - COLUMNS], clusters.items[i]);
  sheet_legend(sheet, arena_format(arena, "The components of %s, each alone", subject->text),
               nullptr);
  return all;
}

void emit_structure(struct arena *arena, struct text *out, const struct subject *subject,
                    const char *format, bool own_graphs, enum detail detail) {
  struct topology topology = topology_of(arena, subject);
  if (strcmp(format, "json") == 0) {
    topology_write_json(arena, out, subject, &topology);
    return;
  }
  if (topology.links.count > MOST_LINKS_BY_DIRECTION) {
    topology_join_directions(arena, &topology);
    topology_bundle(arena, &topology);
  }
  struct sheet sheet = sheet_new(arena, format, detail);
  struct tangle tangle = (own_graphs ? draw_own_graphs : draw_channels)(&sheet, subject, &topology);
  if (!canvas_write(out, sheet.canvas, format, layout_method_for(tangle)))
    fail(FAILURE_LIMIT, (struct span){},
         "a structure of %zu components is too large to draw; show less of it with --part, or "
         "write it with --format dot or json",
         topology.outline->components.count);
}
