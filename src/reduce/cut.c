#include "reduce/cut.h"

#include "base/budget.h"
#include "base/map.h"
#include "data/dot.h"
#include "data/substitute.h"

typedef VEC(struct party) party_vec;

/* The open fields of some events, each once, with their declared sets. */
struct cargo {
  term_vec fields, sets;
};

/* What stays outside of a rule that is cut. */
struct remainder {
  const struct rule *rule;
  party_vec parties;
  term_vec fields;
};

/* The rules that ask the same of the subset. */
struct demand {
  struct rule rule; /* with holes of its own, and as yet no event */
  struct cargo cargo;
  VEC(struct remainder) remainders;
};

struct cutter {
  struct arena *arena;
  const struct subset *subset;
  struct cut cut;
  struct numbering demand_keys, label_keys;
  VEC(struct demand) demands;
  VEC(const struct symbol *) channels;
  term_vec key;
};

static void load(struct arena *arena, struct cargo *cargo, term event) {
  for (size_t i = 0; i < term_count(event); i++) {
    term field = term_kid(event, i);
    if (!term_is_open(field)) continue;
    if (term_kind(field) == TERM_SYMBOL) {
      load(arena, cargo, field);
      continue;
    }
    bool is_new = true;
    VEC_EACH (known, &cargo->fields) {
      is_new &= *known != field;
    }
    if (!is_new) continue;
    VEC_PUSH(arena, &cargo->fields, field);
    VEC_PUSH(arena, &cargo->sets, symbol_field(term_symbol(event), i));
  }
}

static struct cargo cargo_of(struct arena *arena, const party_vec *parties) {
  struct cargo cargo = {};
  VEC_EACH (party, parties) {
    load(arena, &cargo, party->event);
  }
  return cargo;
}

/* Numbers the holes of these parties from 0, and returns how many there are. */
static size_t renumber_holes(struct arena *arena, party_vec *parties) {
  term_vec holes = {};
  VEC_EACH (party, parties) {
    term_collect_variables(arena, party->event, TERM_HAS_CHOSEN, &holes);
  }

  size_t bound = 0;
  VEC_EACH (hole, &holes) {
    if ((size_t)term_number(*hole) >= bound) bound = (size_t)term_number(*hole) + 1;
  }
  term *chosen = ARENA_ARRAY(arena, term, bound);
  for (size_t i = 0; i < holes.count; i++) chosen[term_number(holes.items[i])] = term_chosen(i);
  struct substitution renumbering = {.chosen = chosen, .chosen_count = bound};
  VEC_EACH (party, parties) {
    party->event = term_substitute(party->event, &renumbering);
  }
  return holes.count;
}

static void key_add(struct cutter *cutter, term t) { VEC_PUSH(cutter->arena, &cutter->key, t); }

static void key_add_terms(struct cutter *cutter, const term_vec *terms) {
  key_add(cutter, term_small((int64_t)terms->count));
  VEC_EACH (t, terms) {
    key_add(cutter, *t);
  }
}

static void key_add_parties(struct cutter *cutter, const party_vec *parties) {
  key_add(cutter, term_small((int64_t)parties->count));
  VEC_EACH (party, parties) {
    key_add(cutter, term_small(party->component));
    key_add(cutter, term_small(party->port));
    key_add(cutter, party->event);
  }
}

static uint32_t key_finish(struct cutter *cutter, struct numbering *numbering) {
  size_t bytes = cutter->key.count * sizeof(term);
  cutter->key.count = 0;
  return numbering_add(numbering, (const void *)cutter->key.items, bytes);
}

static void add_demand(struct cutter *cutter, const struct rule *rule, party_vec inner,
                       party_vec outer) {
  struct arena *arena = cutter->arena;
  struct remainder remainder = {rule, outer, cargo_of(arena, &inner).fields};
  size_t hole_count = renumber_holes(arena, &inner);
  key_add_parties(cutter, &inner);
  uint32_t number = key_finish(cutter, &cutter->demand_keys);
  if (number == cutter->demands.count) {
    struct demand demand = {.rule = {.hole_count = hole_count,
                                     .guard = TERM_TRUE,
                                     .party_count = inner.count,
                                     .parties = inner.items},
                            .cargo = cargo_of(arena, &inner)};
    VEC_PUSH(arena, &cutter->demands, demand);
  }
  VEC_PUSH(arena, &cutter->demands.items[number].remainders, remainder);
}

static void sort_rule(struct cutter *cutter, const struct rule *rule, bool ignores_outsiders) {
  party_vec inner = {};
  party_vec outer = {};
  for (size_t i = 0; i < rule->party_count; i++) {
    struct party party = rule->parties[i];
    uint32_t position = 0;
    while (position < cutter->subset->count &&
           cutter->subset->members[position] != party.component) {
      position++;
    }
    bool is_inside = position < cutter->subset->count;
    if (is_inside) party.component = position;
    VEC_PUSH(cutter->arena, is_inside ? &inner : &outer, party);
  }
  if (rule->event != EVENT_TAU || (outer.count != 0 && !ignores_outsiders)) {
    add_demand(cutter, rule, inner, outer);
    return;
  }
  struct rule internal = *rule;
  internal.parties = inner.items;
  internal.party_count = inner.count;
  VEC_PUSH(cutter->arena, &cutter->cut.inside, internal);
}

/* Its fields have the sets of the fields that they stand for, so that what an event guarantees of
 * its data is not lost. */
static const struct symbol *new_channel(const struct demand *demand, uint32_t port) {
  const term_vec *sets = &demand->cargo.sets;
  struct symbol *channel = ARENA_NEW(term_store_arena(), struct symbol);
  *channel =
      (struct symbol){.name = term_symbol(demand->rule.parties[0].event)->name,
                      .order = port,
                      .arity = (uint32_t)sets->count,
                      .fields = ARENA_COPY(term_store_arena(), term, sets->items, sets->count)};
  return channel;
}

static term label_on(const struct symbol *channel, const term_vec *fields) {
  return term_make_at(TERM_SYMBOL, channel, fields->count, fields->items);
}

static void add_outside_rules(struct cutter *cutter, const struct demand *demand,
                              const struct symbol *channel) {
  VEC_EACH (remainder, &demand->remainders) {
    struct party whole = {cutter->subset->whole, channel->order,
                          label_on(channel, &remainder->fields)};
    VEC_PUSH(cutter->arena, &remainder->parties, whole);
    struct rule rule = *remainder->rule;
    rule.parties = remainder->parties.items;
    rule.party_count = remainder->parties.count;
    VEC_PUSH(cutter->arena, &cutter->cut.outside, rule);
  }
}

/* Demands that the outside cannot tell apart share a label, so that Merge sees them as one. */
static const struct symbol *channel_for(struct cutter *cutter, const struct demand *demand) {
  key_add_terms(cutter, &demand->cargo.sets);
  VEC_EACH (remainder, &demand->remainders) {
    key_add(cutter, remainder->rule->guard);
    key_add(cutter, remainder->rule->event);
    key_add_terms(cutter, &remainder->fields);
    key_add_parties(cutter, &remainder->parties);
  }
  uint32_t number = key_finish(cutter, &cutter->label_keys);
  if (number == cutter->channels.count) {
    VEC_PUSH(cutter->arena, &cutter->channels, new_channel(demand, cutter->cut.port_count++));
    add_outside_rules(cutter, demand, cutter->channels.items[number]);
  }
  return cutter->channels.items[number];
}

struct cut cut_rules(struct arena *arena, const struct subset *subset, const rule_vec *rules,
                     bool ignores_outsiders) {
  struct cutter cutter = {.arena = arena,
                          .subset = subset,
                          .cut = {.port_count = PORT_FIRST_VISIBLE},
                          .demand_keys = {.arena = arena},
                          .label_keys = {.arena = arena}};
  VEC_EACH (rule, rules) {
    budget_poll();
    sort_rule(&cutter, rule, ignores_outsiders);
  }
  VEC_EACH (demand, &cutter.demands) {
    demand->rule.event = label_on(channel_for(&cutter, demand), &demand->cargo.fields);
    VEC_PUSH(arena, &cutter.cut.inside, demand->rule);
  }
  return cutter.cut;
}

uint32_t cut_port(const void *, term label) { return term_symbol(label)->order; }
