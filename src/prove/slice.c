/* The engine `slice`. A component that is taken to be ready for anything only adds traces, so a
 * claim that holds of a few components holds of them all. It starts with none, and puts back those
 * that cannot follow a false alarm. The idea is that of FLAVERS, in Naumovich, Avrunin, Clarke and
 * Osterweil, "Applying Static Analysis to Software Architectures". */
#include "base/budget.h"
#include "base/text.h"
#include "prove/flow_product.h"
#include "prove/flow_study.h"
#include "prove/slice_blame.h"
#include "prove/slice_loosen.h"

enum { MOST_BOUND = 128 * 1024 };

struct notes {
  bool *is_needed;  /* for each part: some slice has held it */
  bool *is_cleared; /* the present goal's links that it leads have been refuted */
  bool *is_kept;    /* in the present slice */
  number_vec kept;
};

static uint32_t leader_of(const struct mesh *mesh, const struct link *link) {
  return mesh_owner(mesh, link->ports[0]);
}

/* The links of a bundle that are sought now: those of the role that the slice leads. */
static number_vec alarms_of(struct arena *arena, const struct study *study,
                            const struct bundle *bundle, enum role role) {
  const struct notes *notes = study->notes;
  number_vec alarms = {};
  if (bundle->role != role) return alarms;
  VEC_EACH (link, &bundle->links)
    if (notes->kept.items[0] == leader_of(study->mesh, &study->mesh->links.items[*link]))
      VEC_PUSH(arena, &alarms, *link);
  return alarms;
}

static alarm_path path_to(const struct product *product, edge_vec parents, uint32_t state,
                          number_vec alarms) {
  edge_vec edges = edges_leading_to(product->arena, parents.items, state);
  alarm_path path = {};
  VEC_EACH (edge, &edges)
    VEC_PUSH(product->arena, &path, product->bundles.items[edge->label].links);
  VEC_PUSH(product->arena, &path, alarms);
  return path;
}

/* The shortest, or an empty one. */
static alarm_path find_alarm(struct study *study, struct product *product, enum role role) {
  edge_vec parents = {};
  edge_vec edges = {};
  VEC_PUSH(product->arena, &parents, (struct edge){});
  for (uint32_t state = 0; state < product->states.keys.count; state++) {
    edges.count = 0;
    product_expand(product, state, &study->oracle, &edges);
    VEC_EACH (edge, &edges) {
      if (edge->to == parents.count) VEC_PUSH(product->arena, &parents, *edge);
      number_vec alarms =
          alarms_of(product->arena, study, &product->bundles.items[edge->label], role);
      if (alarms.count) return path_to(product, parents, state, alarms);
    }
    if (parents.count > budget_max_states(UINT64_MAX))
      fail(FAILURE_LIMIT, (struct span){},
           "a slice has more states than the limit; --max-states raises it");
  }
  return (alarm_path){};
}

static void keep(struct study *study, uint32_t part) {
  struct notes *notes = study->notes;
  notes->is_kept[part] = notes->is_needed[part] = true;
  VEC_PUSH(study->arena, &notes->kept, part);
}

/* Grows the slice until its first part's links are refuted, or one is really reached. */
static struct lead settle_slice(struct study *study, enum role role) {
  struct notes *notes = study->notes;
  struct arena *scratch = study->turn->scratch;
  for (;;) {
    struct product *product = product_new(scratch, study->mesh, notes->kept);
    alarm_path path = find_alarm(study, product, role);
    struct lead lead = {.status = GOAL_REFUTED};
    uint32_t blamed = NO_NUMBER;
    if (path.count)
      blamed = slice_blame(scratch, study->mesh, notes->is_kept, path, &study->oracle, &lead);
    arena_free(product->arena);
    if (blamed == NO_NUMBER) return lead;
    keep(study, blamed);
  }
}

/* Each part that leads such a link has a slice of its own, so that they stay small. */
static struct lead seek(struct study *study, struct goal goal) {
  const struct mesh *mesh = study->mesh;
  struct notes *notes = study->notes;
  if (!notes->is_needed) {
    notes->is_needed = ARENA_ARRAY(study->arena, bool, mesh->parts.count);
    notes->is_cleared = ARENA_ARRAY(study->arena, bool, mesh->parts.count);
    notes->is_kept = ARENA_ARRAY(study->arena, bool, mesh->parts.count);
  }
  VEC_EACH (link, &mesh->links) {
    if (link->role != goal.role || notes->is_cleared[leader_of(mesh, link)]) continue;
    if (!notes->kept.count) keep(study, leader_of(mesh, link));
    struct lead lead = settle_slice(study, goal.role);
    if (lead.status != GOAL_REFUTED) return lead;
    notes->is_cleared[leader_of(mesh, link)] = true;
    while (notes->kept.count) notes->is_kept[notes->kept.items[--notes->kept.count]] = false;
  }
  memset(notes->is_cleared, 0, mesh->parts.count);
  return (struct lead){.status = GOAL_REFUTED};
}

static const char *conclude(const struct study *study, struct arena *arena) {
  const struct notes *notes = study->notes;
  size_t total = study->network->components.count;
  size_t count = 0;
  struct text names = {.arena = arena};
  for (size_t i = 0; notes->is_needed && i < total; i++)
    if (notes->is_needed[i])
      text_format(&names, "%s%s", count++ ? ", " : ": ", study->mesh->parts.items[i].name);
  return arena_format(arena, "it needed %zu of %zu component%s%s", count, total, plural(total),
                      text_string(&names));
}

static const struct method method = {.most_bound = MOST_BOUND,
                                     .notes_size = sizeof(struct notes),
                                     .seek = seek,
                                     .conclude = conclude,
                                     .loosened = process_loosened};

static const char *objection(const struct question *question) {
  const struct claim *claim = &question->claim;
  if (claim->pattern || (claim->kind == CLAIM_REFINES && claim->model == MODEL_T))
    return study_objection(question);
  return "it decides only trace refinement and patterns";
}

static void decide(struct turn *turn, struct answer *answer) {
  study_decide(&method, turn, answer);
}

const struct prover slice_prover = {objection, decide};
