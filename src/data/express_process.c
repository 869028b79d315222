/* Closures and processes. An operator that has no syntax is shown as a call. */
#include "data/eval.h"
#include "data/express_internal.h"
#include "data/operator.h"

/* In the curried groups that the definition has. */
static struct node *apply_definition(struct expresser *expresser, const struct binding *function,
                                     size_t count, const term *arguments, bool is_applied) {
  struct node *call = make_name(expresser, function->name, function);
  if (function->kind != BINDING_FUNCTION)
    return count == 0 ? call
                      : make_call(expresser, call, express_each(expresser, count, arguments));
  const struct node *groups = function->declaration->kids[1]->kids[0];
  for (size_t i = 0, used = 0; i < groups->count; i++) {
    size_t width = groups->kids[i]->count;
    if (used + width > count || (used == count && !is_applied)) break;
    call = make_call(expresser, call, express_each(expresser, width, arguments + used));
    used += width;
  }
  return call;
}

/* `(\ captures @ source)(values)` */
static struct node *bind_captures(struct expresser *expresser, term closure, struct node *source) {
  const struct body *body = term_body(closure);
  if (body->capture_count == 0) return source;
  node_vec names = {};
  for (size_t i = 0; i < body->capture_count; i++)
    VEC_PUSH(expresser->arena, &names, make_name(expresser, body->names[i], body->captures[i]));
  struct node *patterns = make_node(expresser, NODE_LIST, names.count, names.items);
  return make_call(expresser, MAKE_NODE(expresser, NODE_LAMBDA, patterns, source),
                   express_each(expresser, body->capture_count, term_kids(closure)));
}

static struct node *express_closure(struct expresser *expresser, term t) {
  const struct body *body = term_body(t);
  size_t count = term_count(t) - body->capture_count;
  const term *arguments = term_kids(t) + body->capture_count;
  if (body->function)
    return apply_definition(expresser, body->function, count, arguments,
                            term_kind(t) != TERM_FUNCTION);
  struct node *source = (struct node *)body->expression;
  bool is_applied = count > 0 && source->kind == NODE_LAMBDA;
  if (term_kind(t) != TERM_CALL) source = bind_captures(expresser, t, source);
  if (!is_applied) return source;
  return make_call(expresser, source, express_each(expresser, count, arguments));
}

static struct node *express_as_call(struct expresser *expresser, const char *name, term t) {
  struct node *function = make_name(expresser, name, nullptr);
  if (term_count(t) == 0) return function;
  return make_call(expresser, function, express_each(expresser, term_count(t), term_kids(t)));
}

static struct node *express_relation(struct expresser *expresser, term relation) {
  node_vec pairs = {};
  for (size_t i = 0; i < term_count(relation); i += 2)
    VEC_PUSH(
        expresser->arena, &pairs,
        make_operation(expresser, NODE_PAIR, term_kid(relation, i), term_kid(relation, i + 1)));
  return make_node(expresser, NODE_LIST, pairs.count, pairs.items);
}

/* The operands in order, the last perhaps a relation. */
static struct node *express_operator(struct expresser *expresser, enum node_kind kind, term t) {
  bool has_relation = kind == NODE_LINKED || kind == NODE_RENAME;
  struct node *kids[4] = {};
  for (size_t i = 0; i < term_count(t); i++)
    kids[i] = has_relation && i + 1 == term_count(t) ? express_relation(expresser, term_kid(t, i))
                                                     : express(expresser, term_kid(t, i));
  return make_node(expresser, kind, term_count(t) + has_relation, kids);
}

/* An operator that has a plainer form when its set is empty. */
static struct node *express_synchronised(struct expresser *expresser, term t, enum node_kind plain,
                                         enum node_kind kind) {
  term set = term_kid(t, 2);
  if (term_kind(set) != TERM_SET || term_count(set) > 0)
    return express_operator(expresser, kind, t);
  return make_operation(expresser, plain, term_kid(t, 0), term_kid(t, 1));
}

static struct node *express_choice(struct expresser *expresser, term t) {
  struct node *chain = express_chain(expresser, NODE_EXTERNAL, t);
  return chain ? chain : make_builtin_call(expresser, BUILTIN_STOP, 0, nullptr);
}

static struct node *express_prefix(struct expresser *expresser, term t) {
  struct node *event = express(expresser, term_kid(t, 0));
  return MAKE_NODE(expresser, NODE_PREFIX, event, express_each(expresser, 0, nullptr),
                   express(expresser, term_kid(t, 1)));
}

/* `prefix?v:set -> ...`, or `[] v : set @ f(v)`. */
static struct node *express_offer(struct expresser *expresser, term t) {
  struct node *source = express(expresser, term_kid(t, 0)), *binder = make_binder(expresser);
  if (process_is(t, PROCESS_INPUT)) {
    struct node *set = term_count(t) > 3 ? express(expresser, term_kid(t, 3)) : nullptr;
    struct node *input = MAKE_NODE(expresser, NODE_INPUT, binder, set);
    return MAKE_NODE(expresser, NODE_PREFIX, source, MAKE_NODE(expresser, NODE_LIST, input),
                     make_name(expresser, "...", nullptr));
  }
  struct node *generator = MAKE_NODE(expresser, NODE_GENERATOR, binder, source);
  struct node *function = express(expresser, term_kid(t, 1));
  return MAKE_NODE(expresser, NODE_REPLICATED_EXTERNAL, MAKE_NODE(expresser, NODE_LIST, generator),
                   MAKE_NODE(expresser, NODE_APPLY, function, make_mention(expresser, binder)));
}

static enum builtin builtin_at(term t, size_t index) {
  return (enum builtin)term_small_value(term_kid(t, index));
}

static struct node *express_process(struct expresser *expresser, term t) {
  switch ((enum process_operator)term_number(t)) {
  case PROCESS_STOP: return express_as_call(expresser, "STOP", t);
  case PROCESS_SKIP: return express_as_call(expresser, "SKIP", t);
  case PROCESS_DONE: return express_as_call(expresser, "terminated", t);
  case PROCESS_DIV: return express_as_call(expresser, "DIV", t);
  case PROCESS_RUN: return express_as_call(expresser, "RUN", t);
  case PROCESS_CHAOS: return express_as_call(expresser, "CHAOS", t);
  case PROCESS_PREFIX: return express_prefix(expresser, t);
  case PROCESS_INPUT:
  case PROCESS_EACH: return express_offer(expresser, t);
  case PROCESS_PICK: return express_as_call(expresser, "pick", t);
  case PROCESS_WAIT: return express_as_call(expresser, "wait", t);
  case PROCESS_IDLE: return express_as_call(expresser, "idle", t);
  case PROCESS_EXTERNAL: return express_choice(expresser, t);
  case PROCESS_THEN: return express_operator(expresser, NODE_THEN, t);
  case PROCESS_TIMEOUT: return express_operator(expresser, NODE_TIMEOUT, t);
  case PROCESS_INTERRUPT:
    return express_synchronised(expresser, t, NODE_INTERRUPT, NODE_SYNC_INTERRUPT);
  case PROCESS_SYNC_EXTERNAL: return express_operator(expresser, NODE_SYNC_EXTERNAL, t);
  case PROCESS_EXCEPTION: return express_operator(expresser, NODE_EXCEPTION, t);
  case PROCESS_PARALLEL: return express_synchronised(expresser, t, NODE_INTERLEAVE, NODE_PARALLEL);
  case PROCESS_ALPHABETISED: return express_operator(expresser, NODE_ALPHABETISED, t);
  case PROCESS_LINKED: return express_operator(expresser, NODE_LINKED, t);
  case PROCESS_HIDE: return express_operator(expresser, NODE_HIDE, t);
  case PROCESS_PROJECT: return express_operator(expresser, NODE_PROJECT, t);
  case PROCESS_RENAME: return express_operator(expresser, NODE_RENAME, t);
  case PROCESS_RESTRICT: return express_as_call(expresser, "restrict", t);
  case PROCESS_PRIORITISE: return express_as_call(expresser, "prioritise", t);
  case PROCESS_CHASE: return express_as_call(expresser, "chase", t);
  case PROCESS_COMPRESS: return make_builtin_call(expresser, builtin_at(t, 1), 1, term_kids(t));
  default:
    return make_builtin_call(expresser, builtin_at(t, 0), term_count(t) - 1, term_kids(t) + 1);
  }
}

struct node *express_closure_or_process(struct expresser *expresser, term t) {
  static const char *const signals[] = {
      [SIGNAL_TAU] = "tau", [SIGNAL_TICK] = "tick", [SIGNAL_PICK] = "pick"};
  switch (term_kind(t)) {
  case TERM_FUNCTION:
  case TERM_RESIDUAL:
  case TERM_SUSPENDED:
  case TERM_CALL: return express_closure(expresser, t);
  case TERM_PRIMITIVE:
    return make_builtin_call(expresser, (enum builtin)term_number(t), term_count(t), term_kids(t));
  case TERM_PROCESS: return express_process(expresser, t);
  case TERM_MACHINE: return express_as_call(expresser, "state", t);
  case TERM_SIGNAL: return make_name(expresser, signals[term_number(t)], nullptr);
  default: return nullptr;
  }
}
