/* What the parts of the compiler share. */
#ifndef SYMCSP_DATA_COMPILER_H
#define SYMCSP_DATA_COMPILER_H

#include "data/operator.h"
#include "data/references.h"

/* The routine that is being compiled. A variable of an enclosing one is captured on first use. */
struct unit {
  struct evaluator *evaluator;
  struct arena *scratch;
  struct unit *outer;
  struct routine *routine;
  struct map *places; /* from a unit and a binding to its CODE_SLOT */
  const struct timing *timing;
  capture_vec captures;
  const struct node
      *clause; /* its patterns, while nothing but calls and conditions have led here */
};

typedef VEC(const struct code *) code_vec;

/* data/compile_unit.c */
struct code *code_new(struct unit *unit, enum code_kind kind, struct span span, size_t count,
                      const struct code *const *kids);
#define CODE_OF(unit, kind, span, ...)                                                             \
  code_new((unit), (kind), (span),                                                                 \
           sizeof((const struct code *[]){__VA_ARGS__}) / sizeof(const struct code *),             \
           (const struct code *[]){__VA_ARGS__})
const struct code *code_constant(struct unit *unit, term constant);
const struct code *code_binary(struct unit *unit, binary_operator *binary, struct span span,
                               const struct code *left, const struct code *right);
const struct code *code_variadic(struct unit *unit, variadic_operator *variadic, struct span span,
                                 code_vec operands);
const struct code *code_slot(struct unit *unit, enum area area, size_t index);
void unit_place(struct unit *unit, const struct binding *binding, enum area area, size_t index);
const struct code *unit_variable(struct unit *unit, const struct binding *binding);
/* A routine inside `outer`'s. */
struct unit unit_begin(struct unit *outer, const struct node *expression, size_t argument_count);
/* Code in the outer unit that makes a term of this kind from it, or calls it if that is
 * TERM_RESIDUAL. */
struct code *unit_end(struct unit *unit, const struct code *code, enum term_kind kind,
                      const char *const *argument_names);

/* data/compile.c */
const struct code *compile(struct unit *unit, const struct node *node);
code_vec compile_each(struct unit *unit, struct node *const *nodes, size_t count);
/* A CODE_LIST. `statements` may be null. */
const struct code *compile_statements(struct unit *unit, const struct node *statements);

const struct code *compile_patterns(struct unit *unit, struct node *const *groups,
                                    size_t group_count);
const struct code *compile_select(struct unit *unit, const struct node *pattern,
                                  const struct binding *variable, const struct code *value);

/* data/compile_pattern.c */
const struct code *compile_pattern(struct unit *unit, const struct node *pattern);
/* For an argument, which a variable names without computing it. */
const struct code *compile_argument_pattern(struct unit *unit, const struct node *pattern,
                                            size_t argument);
bool names_symbol(const struct node *node);

/* data/compile_process.c */
const struct code *compile_process(struct unit *unit, const struct node *node);
/* Null unless the built-in has a meaning of its own in the unit's Timed section. */
const struct code *compile_timed_builtin(struct unit *unit, const struct binding *binding);
const struct code *code_operator(struct unit *unit, enum process_operator kind, struct span span,
                                 size_t count, const struct code *const *operands);
#define OPERATOR_OF(unit, kind, span, ...)                                                         \
  code_operator((unit), (kind), (span),                                                            \
                sizeof((const struct code *[]){__VA_ARGS__}) / sizeof(const struct code *),        \
                (const struct code *[]){__VA_ARGS__})
/* A process that is evaluated only when it is reached. */
const struct code *compile_later(struct unit *unit, const struct node *process);

/* data/compile_table.c */
const struct code *compile_conditional(struct unit *unit, const struct node *node);
/* `choice` has an operand for each of the branches. The result means the same. */
const struct code *index_guards(struct unit *unit, node_vec branches, const struct code *choice);

/* data/compile_prefix.c */
const struct code *compile_prefix(struct unit *unit, const struct node *node);
/* The external choice, over all the bindings of `statements`, of `process` or of a pick of it. */
const struct code *compile_each_of(struct unit *unit, const struct node *replicated,
                                   uint32_t first);
const struct code *code_pick(struct unit *unit, const struct code *process);
term timed_event(struct unit *unit);

#endif
