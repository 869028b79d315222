/* Naming the inputs that are left open, and reading expressions that mention them. */
#include "base/budget.h"
#include "data/error.h"
#include "data/express.h"
#include "data/substitute.h"
#include "step/stepper.h"
#include "syntax/parse.h"

#include <string.h>

static const struct unknown *find_unknown(const struct unknown *unknowns, const char *name) {
  while (unknowns && unknowns->name != name) unknowns = unknowns->earlier;
  return unknowns;
}

static bool is_free(const struct stepper *stepper, const struct stop *stop, const char *name,
                    const char *const *siblings, size_t sibling_count) {
  for (size_t i = 0; i < sibling_count; i++)
    if (siblings[i] == name) return false;
  return !find_unknown(stop->unknowns, name) && !program_find(stepper->program, name);
}

/* A name that is taken gets the number of the step, and after that primes. */
const char **choice_names(const struct stepper *stepper, struct arena *arena,
                          const struct stop *stop, const struct label *label) {
  const char **names = ARENA_ARRAY(arena, const char *, label->choice_count);
  for (size_t i = 0; i < label->choice_count; i++) {
    const char *own = label->choices[i].name;
    const char *stem = own && *own != '_' ? own : "x";
    const char *name = name_intern(stem);
    for (size_t tries = 0; !is_free(stepper, stop, name, names, i); tries++)
      name = name_intern(tries ? arena_format(arena, "%s'", name)
                               : arena_format(arena, "%s%zu", stem, stop->depth + 1));
    names[i] = name;
  }
  return names;
}

static void add_mentioned(struct arena *arena, const struct unknown *unknowns,
                          const struct node *node, binding_vec *out) {
  if (!node) return;
  budget_descend(node->span);
  const struct unknown *unknown =
      node->kind == NODE_NAME ? find_unknown(unknowns, node->text) : nullptr;
  if (unknown && unknown->binding) VEC_PUSH(arena, out, unknown->binding);
  for (size_t i = 0; i < node->count; i++) add_mentioned(arena, unknowns, node->kids[i], out);
}

/* Returns the binding of the first name in it that is not defined, or null. The checker itself
 * refuses such a name, with suggestions, unless the expression `declares` or has unknowns. */
static struct binding *check(struct stepper *stepper, struct arena *arena,
                             const struct unknown *unknowns, struct node **expression,
                             enum expectation expected, bool declares, struct diag *diag) {
  binding_vec parameters = {};
  add_mentioned(arena, unknowns, *expression, &parameters);
  size_t known = parameters.count;
  *expression = program_check_expression(stepper->program, *expression, expected,
                                         known || declares ? &parameters : nullptr, diag);
  return parameters.count > known ? parameters.items[known] : nullptr;
}

/* Terms have no types, so the checker is shown the name as a member of its domain. */
static struct binding *declare(struct stepper *stepper, struct arena *arena,
                               const struct unknown *unknowns, const char *name, term domain) {
  struct arena *lasting = stepper->program->arena;
  const char *text = arena_format(arena, "({%s}) == (%s)", name, term_text(arena, domain, nullptr));
  struct diag ignored = {.arena = arena};
  struct node *expression = parse_expression(
      lasting, source_span(source_new(lasting, "<input>", text, strlen(text))), &ignored);
  return expression ? check(stepper, arena, unknowns, &expression, EXPECT_BOOL, true, &ignored)
                    : nullptr;
}

term *choices_open(struct stepper *stepper, struct arena *arena, const struct stop *stop,
                   const struct label *label, const struct unknown **unknowns) {
  const char **names = choice_names(stepper, arena, stop, label);
  term *variables = ARENA_ARRAY(arena, term, label->choice_count);
  for (size_t i = 0; i < label->choice_count; i++) {
    term domain = term_substitute(label->choices[i].domain,
                                  &(struct substitution){.chosen = variables, .chosen_count = i});
    struct binding *binding = declare(stepper, arena, *unknowns, names[i], domain);
    variables[i] = binding ? evaluate_binding(stepper->evaluator, binding) : nullptr;
    if (!variables[i] || term_is_error(variables[i])) {
      binding = nullptr;
      variables[i] = term_parameter(names[i], nullptr);
    }
    struct unknown unknown = {names[i], binding, variables[i], *unknowns};
    *unknowns = ARENA_COPY(stepper->arena, struct unknown, &unknown, 1);
  }
  return variables;
}

term unknowns_evaluate(struct stepper *stepper, struct arena *arena, const struct unknown *unknowns,
                       struct node **expression, enum expectation expected, struct diag *diag) {
  const struct binding *stranger =
      check(stepper, arena, unknowns, expression, expected, false, diag);
  if (stranger)
    fail(FAILURE_INPUT, stranger->span, "'%s' is not defined, and is no open input or parameter",
         stranger->name);
  return *expression ? evaluate(stepper->evaluator, *expression) : nullptr;
}
