/* The value of an expression. */
#include "api/session.h"
#include "data/error.h"
#include "data/express.h"
#include "data/sequence.h"
#include "data/set.h"
#include "process/semantics.h"
#include "types/type.h"

/* A larger set is shown by its description. */
enum { MOST_ITEMS_SHOWN = 4 * 1000 * 1000 };

static void raise_if_error(term value) {
  term error = error_inside(value);
  if (error) error_raise(error);
}

static struct node *collection_node(struct arena *arena, enum node_kind kind, size_t count,
                                    const term *items, const struct naming *naming) {
  struct node **nodes = ARENA_ARRAY(arena, struct node *, count);
  for (size_t i = 0; i < count; i++) nodes[i] = term_express(arena, items[i], naming);
  struct node *kids[] = {node_new(arena, NODE_LIST, (struct span){0}, count, nodes), NULL};
  return node_new(arena, kind, (struct span){0}, COUNT_OF(kids), kids);
}

static struct node *spell_set(struct arena *arena, term set, const struct naming *naming) {
  if (set_size(set) > MOST_ITEMS_SHOWN) return NULL;
  term listed = set_listed(set);
  raise_if_error(listed);
  return collection_node(arena, NODE_SET, term_count(listed), term_kids(listed), naming);
}

static struct node *spell_interval(struct arena *arena, term interval,
                                   const struct naming *naming) {
  term length = sequence_length(interval);
  if (!term_is_small(length) || term_small_value(length) > MOST_ITEMS_SHOWN) return NULL;
  term_vec items = {0};
  if (sequence_items(arena, interval, &items)) return NULL;
  return collection_node(arena, NODE_SEQUENCE, items.count, items.items, naming);
}

static struct node *spell_out(struct arena *arena, term t, const struct naming *naming) {
  if (term_is_open(t)) return NULL;
  if (term_evident_sort(t) == SORT_SET) return spell_set(arena, t, naming);
  if (term_kind(t) == TERM_INTERVAL && term_count(t) == 2) return spell_interval(arena, t, naming);
  return NULL;
}

static void try_first_moves(struct arena *arena, term process) {
  struct semantics *semantics =
      semantics_new(arena, &(struct semantics_options){.fidelity = KEEP_EVERYTHING});
  outcome_vec outcomes = {0};
  process_settle(semantics, arena, process, &outcomes);
  VEC_EACH (outcome, &outcomes) {
    if (outcome->guard != TERM_TRUE) continue;
    if (term_is_error(outcome->state)) error_raise(outcome->state);
    move_vec moves = process_moves(semantics, arena, outcome->state);
    VEC_EACH (move, &moves) {
      bool is_fault = term_is_error(move->target) && !error_needed(move->target);
      if (is_fault && move->label.guard == TERM_TRUE) error_raise(move->target);
    }
  }
}

static void evaluate_text(struct job *job, const void *text) {
  struct node *expression = job_expression(job, "<expression>", text, EXPECT_ANY, NULL);
  term value = term_force(evaluate(job_script(job)->evaluator, expression));
  if (type_kind(expression->type) == TYPE_PROC)
    try_first_moves(job->arena, value);
  else
    raise_if_error(value);
  text_add(job->output, term_text(job->arena, value, &(struct naming){.special = spell_out}));
  text_add(job->output, "\n");
}

enum symcsp_status symcsp_eval(struct symcsp *session, const char *expression) {
  return job_run(session, evaluate_text, expression);
}
