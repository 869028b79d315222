/* A process's components and the channels between them, as JSON. */
#include "data/express.h"
#include "emit/json_value.h"
#include "emit/links.h"
#include "emit/marks.h"

static void put_names(json_t *object, const char *key, const struct network *outline,
                      const struct link *link, uint32_t flow) {
  json_t *names = json_put(object, key, json_array());
  VEC_EACH (end, &link->ends)
    if ((end->flow & flow) == flow)
      json_append(names, json_string(outline->components.items[end->component].name));
}

static void put_links(struct arena *arena, json_t *links, const struct topology *topology) {
  VEC_EACH (link, &topology->links) {
    json_t *object = json_append(links, json_object());
    json_t *events = json_put(object, "events", json_array());
    VEC_EACH (event, &link->events)
      json_append(events, json_string(term_text(arena, *event, nullptr)));
    json_put(object, "hidden", json_boolean(link->is_hidden));
    put_names(object, "components", topology->outline, link, FLOW_NONE);
    put_names(object, "from", topology->outline, link, FLOW_SENDS);
    put_names(object, "to", topology->outline, link, FLOW_RECEIVES);
  }
}

void topology_write_json(struct arena *arena, struct text *out, const struct subject *subject,
                         const struct topology *topology) {
  const struct network *outline = topology->outline;
  json_t *whole = json_owned(arena, json_object());
  json_put(whole, "process", json_string(subject->text));
  json_t *components = json_put(whole, "components", json_array());
  for (size_t i = 0; i < outline->components.count; i++) {
    const struct graph *graph = topology->graphs[i];
    json_t *object = json_append(components, json_object());
    json_put(object, "name", json_string(outline->components.items[i].name));
    json_put(object, "states",
             graph && !graph_first_of_kind(graph, STATE_FRONTIER)
                 ? json_integer((json_int_t)graph->states.count)
                 : json_null());
  }
  json_t *subsystems = json_put(whole, "subsystems", json_array());
  VEC_EACH (each, &outline->subsystems)
    json_append(subsystems, json_pack("{sssIsI}", "name", each->name, "first",
                                      (json_int_t)each->junction->first, "count",
                                      (json_int_t)each->junction->count));
  put_links(arena, json_put(whole, "links", json_array()), topology);
  json_write(arena, out, whole, JSON_INDENT(1));
  text_add(out, "\n");
}
