#include "reduce/nesting.h"

#include "base/budget.h"
#include "base/map.h"
#include "data/eval.h"
#include "data/substitute.h"
#include "reduce/machine.h"

/* More than this in one component, and the networks probably grow without bound. */
enum { MOST_MACHINES = 1000 };

/* The networks that differ only in their data. */
struct family {
  term *pattern; /* for each leaf, the value that it always has, or one of the parameters */
  term_vec parameters;
  const struct graph_machine *machine;
};

struct nesting {
  struct arena *arena;
  nested_builder *build;
  void *data;
  struct map families; /* by shape and fidelity */
  size_t machine_count;
  bool has_changed;
};

struct leaf {
  term value;
  const char *name;
};
typedef VEC(struct leaf) leaf_vec;

/* Takes the leaves out of a process, or if there is a `pattern` puts those in their place. */
struct pruning {
  struct arena *arena;
  leaf_vec leaves;
  const term *pattern;
};

struct nesting *nesting_new(struct arena *arena, nested_builder *build, void *data) {
  struct nesting *nesting = ARENA_NEW(arena, struct nesting);
  *nesting =
      (struct nesting){.arena = arena, .build = build, .data = data, .families = {.arena = arena}};
  return nesting;
}

bool nesting_was_used(const struct nesting *nesting) { return nesting->machine_count != 0; }

bool nesting_take_change(struct nesting *nesting) {
  bool has_changed = nesting->has_changed;
  nesting->has_changed = false;
  return has_changed;
}

static bool varies(term t) { return term_has(t, TERM_HAS_VARIABLE | TERM_HAS_CHOSEN); }

static term take_leaf(struct pruning *pruning, term value, const char *name) {
  size_t index = pruning->leaves.count;
  VEC_PUSH(pruning->arena, &pruning->leaves, (struct leaf){value, name});
  return pruning->pattern ? pruning->pattern[index] : term_variable(0);
}

/* The leaves are the data of calls, and variables elsewhere. */
static term prune(struct pruning *pruning, term t) {
  budget_descend((struct span){});
  enum term_kind kind = term_kind(t);
  if (kind == TERM_VARIABLE || kind == TERM_CHOSEN) return take_leaf(pruning, t, nullptr);
  if (kind != TERM_PROCESS && kind != TERM_CALL && !varies(t)) return t;
  term *kids = ARENA_ARRAY(pruning->arena, term, term_count(t));
  for (size_t i = 0; i < term_count(t); i++) {
    term kid = term_kid(t, i);
    bool is_data = kind == TERM_CALL && !term_has(kid, TERM_IS_STRUCTURAL | TERM_HAS_ERROR);
    kids[i] = is_data ? take_leaf(pruning, kid, term_body(t)->names[i]) : prune(pruning, kid);
  }
  return pruning->pattern ? term_rebuild(t, kids) : term_remake(t, kids);
}

/* The leaves' values for the family's parameters, or null if the leaves do not fit its pattern. */
static const term *match(struct arena *arena, const struct family *family, const leaf_vec *leaves) {
  struct map positions = {.arena = arena};
  term *arguments = ARENA_ARRAY(arena, term, family->parameters.count);
  for (size_t i = 0; i < family->parameters.count; i++) {
    map_put(&positions, family->parameters.items[i], (const void *)&arguments[i]);
  }
  for (size_t i = 0; i < leaves->count; i++) {
    term value = leaves->items[i].value;
    term *argument = (term *)map_get(&positions, family->pattern[i]);
    if (argument && !*argument) *argument = value;
    if (value != (argument ? *argument : family->pattern[i])) return nullptr;
  }
  return arguments;
}

static const char *name_among(const leaf_vec *leaves, const struct leaf *leaf) {
  if (leaf->name) return leaf->name;
  VEC_EACH (other, leaves) {
    if (other->value == leaf->value && other->name) return other->name;
  }
  return "x";
}

/* The narrowest pattern that both the leaves and `old`, which may be null, fit. Leaves that have
 * always been equal share a parameter. */
static struct family *generalise(struct arena *arena, const struct family *old,
                                 const leaf_vec *leaves) {
  struct family *family = ARENA_NEW(arena, struct family);
  family->pattern = ARENA_ARRAY(arena, term, leaves->count);
  struct map parameters = {.arena = arena};
  for (size_t i = 0; i < leaves->count; i++) {
    term value = leaves->items[i].value;
    term before = old ? old->pattern[i] : value;
    term leaf = value == before && !varies(value) ? value : map_get2(&parameters, before, value);
    if (!leaf) {
      leaf = term_parameter(name_among(leaves, &leaves->items[i]), nullptr);
      map_put2(&parameters, before, value, leaf);
      VEC_PUSH(arena, &family->parameters, leaf);
    }
    family->pattern[i] = leaf;
  }
  return family;
}

static void build_machine(struct nesting *nesting, struct arena *scratch, struct family *family,
                          term process, enum fidelity fidelity) {
  if (++nesting->machine_count > MOST_MACHINES) {
    fail(FAILURE_LIMIT, process_span(process), "too many different networks in one component");
  }
  term general = prune(&(struct pruning){.arena = scratch, .pattern = family->pattern}, process);
  const struct graph *graph = nesting->build(nesting->data, scratch, general, fidelity);
  family->machine = graph_machine_new(graph, &family->parameters);
}

term nesting_replace(void *data, term process, enum fidelity fidelity) {
  struct nesting *nesting = data;
  if (fidelity == KEEP_EVERYTHING || term_has(process, TERM_HAS_BOUND)) return nullptr;
  struct arena *scratch = arena_new(nesting->arena);
  struct pruning pruning = {.arena = scratch};
  term shape = prune(&pruning, process);
  struct family *family = map_get2(&nesting->families, shape, term_small(fidelity));
  const term *arguments = family ? match(scratch, family, &pruning.leaves) : nullptr;
  if (!arguments) {
    nesting->has_changed |= family != nullptr;
    family = generalise(nesting->arena, family, &pruning.leaves);
    build_machine(nesting, scratch, family, process, fidelity);
    map_put2(&nesting->families, shape, term_small(fidelity), family);
    arguments = match(scratch, family, &pruning.leaves);
  }
  term start = graph_machine_start(family->machine, scratch, arguments);
  arena_free(scratch);
  return start;
}
