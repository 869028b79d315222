#include "check/survey.h"

#include "base/budget.h"

/* The number of a vertex is 0 at first, then one more than its place in `open`, and then this. */
#define CLOSED UINT32_MAX

struct frame {
  uint32_t place; /* in `open` */
  uint32_t link, links_left, arc;
};

/* The open vertices from `place` up to that of the next root are one cluster. */
struct root {
  uint32_t place;
  uint64_t entry_marks, marks;
};

struct survey {
  struct arena *arena;
  struct terrain *terrain;
  const struct monitor *monitor;
  struct survey_options options;
  struct vertex_table numbers;
  vertex_vec open;
  VEC(struct frame) frames;
  VEC(struct root) roots;
  uint64_t seen;
  VEC(uint64_t) last_taken; /* by step */
};

static uint32_t longest_waiting(struct survey *survey, struct fan fan) {
  const struct link *links = survey->terrain->links + fan.first;
  VEC_RESERVE(survey->arena, &survey->last_taken, survey->terrain->steps.list.count);
  uint64_t *last_taken = survey->last_taken.items;
  uint32_t best = 0;
  for (uint32_t i = 1; i < fan.count; i++)
    if (last_taken[links[i].step] < last_taken[links[best].step]) best = i;
  if (fan.count) last_taken[links[best].step] = survey->seen;
  return best;
}

static void enter(struct survey *survey, struct vertex vertex, uint64_t marks) {
  struct terrain *terrain = survey->terrain;
  if (terrain->fans[vertex.state].is_known)
    budget_poll();
  else
    terrain_expand(terrain, vertex.state);
  struct fan fan = terrain->fans[vertex.state];
  const struct region *numbers = survey->numbers.regions[vertex.node];
  EACH_LINK (link, terrain, vertex.state)
    __builtin_prefetch((const void *)((uintptr_t)numbers->memory + link->to * sizeof(uint32_t)));
  vertex_test *is_dead_end = survey->options.is_dead_end;
  if (is_dead_end && is_dead_end(terrain, survey->monitor, vertex)) fan.count = 0;
  uint32_t place = (uint32_t)survey->open.count;
  survey->seen++;
  VEC_PUSH(survey->arena, &survey->open, vertex);
  VEC_PUSH(survey->arena, &survey->roots, (struct root){place, marks, 0});
  VEC_PUSH(survey->arena, &survey->frames,
           (struct frame){place, survey->options.takes_turns ? longest_waiting(survey, fan) : 0,
                          (uint32_t)fan.count, 0});
  *vertex_slot(&survey->numbers, vertex) = place + 1;
}

struct survey *survey_start(struct arena *arena, struct terrain *terrain,
                            const struct monitor *monitor, struct survey_options options) {
  struct survey *survey = ARENA_NEW(arena, struct survey);
  *survey = (struct survey){arena, terrain, monitor, options,
                            .numbers = vertex_table_new(arena, monitor)};
  enter(survey, (struct vertex){}, 0);
  return survey;
}

static bool judge(const struct survey *survey, const struct root *root) {
  bool is_last = root == survey->roots.items + survey->roots.count - 1;
  size_t end = is_last ? survey->open.count : root[1].place;
  struct cluster cluster = {survey, survey->open.items + root->place, end - root->place,
                            root->marks};
  return survey->options.judge(survey->options.data, &cluster);
}

/* A hop has led back to an open vertex. */
INLINE bool close_cycle(struct survey *survey, uint32_t place, uint64_t marks) {
  struct root *root = survey->roots.items + survey->roots.count - 1;
  for (; root->place > place; root--, survey->roots.count--)
    marks |= root->entry_marks | root->marks;
  bool was_accepting = root->marks == ALL_MARKS;
  root->marks |= marks;
  return root->marks == ALL_MARKS && !was_accepting && survey->options.is_eager &&
         judge(survey, root);
}

static bool leave(struct survey *survey) {
  uint32_t place = survey->frames.items[--survey->frames.count].place;
  const struct root *root = survey->roots.items + survey->roots.count - 1;
  if (root->place != place) return false;
  if (judge(survey, root)) return true;
  survey->roots.count--;
  while (survey->open.count > place)
    *vertex_slot(&survey->numbers, survey->open.items[--survey->open.count]) = CLOSED;
  return false;
}

/* Goes down one hop or back up one. Returns whether the judge has ended the survey. */
static bool advance(struct survey *survey) {
  const struct terrain *terrain = survey->terrain;
  const struct vertex_table *within = survey->options.within;
  struct frame *top = survey->frames.items + survey->frames.count - 1;
  struct frame frame = *top;
  struct vertex vertex = survey->open.items[frame.place];
  struct fan fan = terrain->fans[vertex.state];
  const struct link *links = terrain->links + fan.first;
  const arc_vec *row = monitor_arcs(survey->monitor, vertex.node, 0);
  for (; frame.links_left; frame.links_left--, frame.arc = 0) {
    struct link link = links[frame.link];
    const arc_vec *arcs = &row[terrain_cue(terrain, fan, link.step)];
    while (frame.arc < arcs->count) {
      const struct monitor_arc *arc = &arcs->items[frame.arc++];
      struct vertex to = {link.to, arc->to};
      uint32_t number = *vertex_slot(&survey->numbers, to);
      if (!number && (!within || *vertex_slot(within, to))) {
        *top = frame;
        enter(survey, to, arc->marks);
        return false;
      }
      if (number && number != CLOSED && close_cycle(survey, number - 1, arc->marks)) return true;
    }
    if (++frame.link == fan.count) frame.link = 0;
  }
  return leave(survey);
}

enum survey_end survey_run(struct survey *survey, uint64_t most_vertices) {
  while (survey->frames.count && survey->seen <= most_vertices)
    if (advance(survey)) return SURVEY_JUDGED;
  VEC_EACH (root, &survey->roots)
    if (root->marks == ALL_MARKS && judge(survey, root)) return SURVEY_JUDGED;
  return survey->frames.count ? SURVEY_PAUSED : SURVEY_EXHAUSTED;
}

bool cluster_has(const struct cluster *cluster, struct vertex vertex) {
  const struct survey *survey = cluster->survey;
  uint32_t number = *vertex_slot(&survey->numbers, vertex);
  size_t first = (size_t)(cluster->members - survey->open.items);
  return number > first && number <= first + cluster->count;
}

bool cluster_scan(const struct cluster *cluster, route_guide *guide, void *data) {
  const struct terrain *terrain = cluster->survey->terrain;
  for (const struct vertex *from = cluster->members; from < cluster->members + cluster->count;
       from++) {
    budget_poll();
    const arc_vec *row = monitor_arcs(cluster->survey->monitor, from->node, 0);
    EACH_LINK (link, terrain, from->state) {
      const arc_vec *arcs = &row[terrain_cue(terrain, terrain->fans[from->state], link->step)];
      VEC_EACH (arc, arcs) {
        struct hop hop = {*from, {link->to, arc->to}, link->step, arc->marks};
        if (guide(data, &hop) == ADVICE_ARRIVE) return true;
      }
    }
  }
  return false;
}
