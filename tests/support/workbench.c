#include "support/workbench.h"

#include "support/script.h"
#include "support/unit.h"

#include <string.h>

static void leave_store(void *) { term_store_leave(); }

static void expect_no_errors(const struct diag *diag) {
  if (diag->error_count == 0) return;
  struct text report = {.arena = diag->arena};
  diag_render(diag, false, &report);
  fail_msg("%s", text_string(&report));
}

struct workbench *workbench_new(struct arena *arena, const char *script) {
  struct parsed parsed = script_parse(arena, "<script>", script);
  expect_no_errors(&parsed.diag);
  struct workbench *bench = ARENA_NEW(arena, struct workbench);
  bench->arena = arena;
  bench->program = program_check(arena, parsed.tree, nullptr, 0, &parsed.diag);
  expect_no_errors(&parsed.diag);
  term_store_enter();
  arena_defer(arena, leave_store, nullptr);
  bench->evaluator = evaluator_new(bench->program);
  return bench;
}

term workbench_evaluate(struct workbench *bench, const char *expression) {
  struct diag diag = {.arena = bench->arena};
  const struct source *source =
      source_new(bench->arena, "<expression>", expression, strlen(expression));
  struct node *node = parse_expression(bench->arena, source_span(source), &diag);
  expect_no_errors(&diag);
  node = program_check_expression(bench->program, node, EXPECT_ANY, &bench->parameters, &diag);
  expect_no_errors(&diag);
  return evaluate(bench->evaluator, node);
}
