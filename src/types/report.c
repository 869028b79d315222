/* Complaints, and the wording of failed equations. */
#include "types/checker.h"
#include "types/type_print.h"

#include <stdlib.h>
#include <string.h>

void complain(struct checker *checker, struct span span, const char *format, ...) {
  va_list arguments;
  va_start(arguments, format);
  const char *message = arena_vformat(checker->arena, format, arguments);
  va_end(arguments);
  VEC_PUSH(checker->arena, &checker->problems,
           (struct problem){.span = span, .message = message, .number = checker->problems.count});
  if (checker->unit) checker->unit->is_faulty = true;
}

void remark(struct checker *checker, struct span span, const char *format, ...) {
  struct problem *problem = &checker->problems.items[checker->problems.count - 1];
  va_list arguments;
  va_start(arguments, format);
  problem->note = arena_vformat(checker->arena, format, arguments);
  va_end(arguments);
  problem->note_span = span;
}

const char *show_type(struct checker *checker, const struct type *type) {
  struct type_namer namer = {.names.arena = checker->arena};
  return type_show(&namer, type);
}

static void complain_unmet(struct checker *checker, struct span span) {
  const struct type *unfit = checker->solver.unfit;
  const char *wanted = "a channel, an event or a datatype value";
  switch (checker->solver.unmet) {
  case CONSTRAINT_NONE: break;
  case CONSTRAINT_EQ: wanted = "a type whose values can be compared for equality"; break;
  case CONSTRAINT_ORD: wanted = "a type whose values have an order"; break;
  case CONSTRAINT_SET: wanted = "a type whose values can be members of a set"; break;
  case CONSTRAINT_COMPLETE: wanted = "a value that has all its fields"; break;
  case CONSTRAINT_YIELDABLE: break;
  }
  complain(checker, span, "expected %s, found %s", wanted, show_type(checker, unfit));
  if (unfit->kind == TYPE_VARIABLE && unfit->owner)
    remark(checker, unfit->owner->span,
           "'%s' is a type variable, and the annotation of '%s' lacks the constraint '%s %s'",
           unfit->name, unfit->owner->name, constraint_name(checker->solver.unmet), unfit->name);
}

static void start_equation(struct solver *solver, struct span span) {
  solver->span = span;
  solver->unfit = nullptr;
  solver->is_infinite = false;
}

static const char *advice(const struct solver *solver, const struct type *expected,
                          const struct type *found) {
  enum type_kind wanted = type_kind(expected);
  if (solver->is_infinite) return ": a type cannot contain itself";
  if (type_kind(found) == TYPE_FUNCTION && wanted != TYPE_FUNCTION)
    return ": the function has not been given its arguments";
  if (type_kind(found) == TYPE_DOTABLE && dotable_yield(found) == type_resolve(expected))
    return ": a field is missing";
  return "";
}

bool expect_type(struct checker *checker, struct span span, struct type *expected,
                 struct type *found) {
  struct solver *solver = &checker->solver;
  start_equation(solver, span);
  if (unify(solver, expected, found)) return true;
  bool is_vague = type_is_flexible(expected) || type_is_flexible(found);
  if (solver->unfit && (is_vague || solver->unmet != CONSTRAINT_YIELDABLE)) {
    complain_unmet(checker, span);
    return false;
  }
  struct type_namer namer = {.names.arena = checker->arena};
  const char *wanted =
      type_kind(expected) == TYPE_EXTENDABLE && !type_datatype(dotable_yield(expected))
          ? "a channel or an event"
          : type_show(&namer, expected);
  complain(checker, span, "expected %s, found %s%s", wanted, type_show(&namer, found),
           advice(solver, expected, found));
  return false;
}

bool expect_constraint(struct checker *checker, struct span span, struct type *type,
                       unsigned constraints) {
  start_equation(&checker->solver, span);
  if (constrain(&checker->solver, type, constraints)) return true;
  if (checker->solver.unfit)
    complain_unmet(checker, span);
  else
    complain(checker, span, "the fields do not fit in %s", show_type(checker, type));
  return false;
}

static int compare_places(struct span left, struct span right) {
  int order = strcmp(left.source ? left.source->path : "", right.source ? right.source->path : "");
  return order ? order : THREE_WAY(left.start, right.start);
}

static int compare_problems(const void *first, const void *second) {
  const struct problem *left = first;
  const struct problem *right = second;
  int order = compare_places(left->span, right->span);
  return order ? order : THREE_WAY(left->number, right->number);
}

bool report_problems(struct checker *checker, struct diag *diag) {
  struct problem *problems = checker->problems.items;
  size_t count = checker->problems.count;
  if (count == 0) return true;
  qsort(problems, count, sizeof *problems, compare_problems);
  for (size_t i = 0; i < count; i++) {
    /* Each instance of a module repeats its mistakes. */
    if (i > 0 && compare_places(problems[i - 1].span, problems[i].span) == 0) continue;
    diag_error(diag, problems[i].span, "%s", problems[i].message);
    if (problems[i].note) diag_note(diag, problems[i].note_span, "%s", problems[i].note);
  }
  return false;
}
