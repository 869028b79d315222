/* What the passes share. A run declares names, resolves their uses, orders the declarations by
 * dependency, and infers types in that order. */
#ifndef SYMCSP_TYPES_CHECKER_H
#define SYMCSP_TYPES_CHECKER_H

#include "base/map.h"
#include "types/program.h"
#include "types/term.h"

/* Every binding is the first member of one of these. */
struct symbol {
  struct binding binding;
  const char *word;        /* its name without qualifiers */
  struct unit *unit;       /* null for variables, built-ins and undefined names */
  struct module *module;   /* set if it names a module or an instance, and so no value */
  const void *binder;      /* local: the construct that binds it */
  struct node *annotation; /* NODE_ANNOTATION */
  struct type *declared;   /* the annotation's type */
  bool is_implied;         /* a parameter that stands for the argument of a bare function */
  bool is_exported, is_polymorphic, is_overridden;
};

typedef VEC(struct symbol *) symbol_vec;

struct module {
  struct node *node;     /* NODE_MODULE or NODE_INSTANCE */
  struct scope *home;    /* where that stands */
  struct scope *members; /* null while it has parameters, is not yet expanded, or is faulty */
  bool is_expanded, is_instantiated;
};

/* What outlives a run, and belongs to no one scope. */
struct registry {
  uint32_t next_number;
  uint64_t clock;
  struct symbol *builtins[BUILTIN_TOTAL];
  struct map assertion_parameters; /* NODE_ASSERT to binding_vec */
  struct map assertion_scopes;     /* NODE_ASSERT of the script to its scope */
  struct map timings;              /* see `program_timing` */
};

/* The top level, an addition to it, or the inside of a module. */
struct scope {
  struct registry *registry;
  struct scope *parent;      /* where other names are looked up */
  struct scope *creator;     /* where the module or the instance was declared */
  const struct node *module; /* NODE_MODULE */
  const char *prefix;        /* "N::" */
  struct map names;
  symbol_vec symbols;
  bool is_template; /* within a module whose parameters have no values */
};

struct dependency {
  struct unit *target;
  enum dependency_kind {
    DEPENDS_ON_TYPE, /* only its type is needed */
    DEPENDS_ON_VALUE,
    DEPENDS_THROUGH_INSTANCE, /* a use through the name of an instance */
  } kind;
  struct span span;
};

/* A type name in an annotation that stands for the type of a set's items. */
struct alias {
  struct type *type;
  struct symbol *set;
};

/* A declaration as a node of the dependency graph. */
struct unit {
  struct node *node;
  struct scope *scope;
  struct scope *argument_scope; /* a module's parameter: where the argument stands */
  const struct timing *timing;
  struct timing *section;  /* NODE_TIMED: the one that it opens */
  struct symbol *original; /* what it overrides */
  symbol_vec symbols;
  VEC(struct dependency) dependencies;
  VEC(struct alias) aliases;
  uint32_t number;
  uint32_t place, group; /* for order.c */
  bool is_local, is_exported, is_checked, is_faulty;
};

typedef VEC(struct unit *) unit_vec;

/* Where declarations are being entered. */
struct site {
  struct scope *scope;
  const struct node *let; /* null for those that are not local */
  const struct timing *timing;
  bool is_exported;
  unit_vec *units;
};

struct annotation_site {
  struct node *node;
  struct site site;
};

struct problem {
  struct span span, note_span;
  const char *message, *note;
  size_t number;
};

struct shadow {
  const char *word;
  struct symbol *hidden;
};

struct checker {
  struct arena *arena;
  struct registry *registry;
  struct solver solver;
  VEC(struct problem) problems;

  unit_vec units; /* those that are not local */
  uint32_t unit_count;
  symbol_vec modules;
  VEC(struct annotation_site) annotations;
  struct map let_units; /* NODE_LET to unit_vec */

  /* Where the pass stands. */
  struct scope *scope;
  struct unit *unit;
  const struct timing *timing;
  struct map locals;
  VEC(struct shadow) shadows;
  VEC(struct type *) type_variables;
  binding_vec *parameters;
  bool adds_parameters, in_invariant, sees_private;
  node_vec dotted; /* a stack of the parts of the dotted values being checked */
};

static inline struct symbol *symbol_of(struct binding *binding) { return (struct symbol *)binding; }

static inline struct type *fresh_type(struct checker *checker) {
  return type_variable(checker->arena, 0);
}

static inline struct type *set_of(struct checker *checker, struct type *item) {
  return type_of_one(checker->arena, TYPE_SET, item);
}

/* report.c */
void complain(struct checker *checker, struct span span, const char *format, ...) DIAG_FORMAT;
/* Belongs to the last complaint. */
void remark(struct checker *checker, struct span span, const char *format, ...) DIAG_FORMAT;
/* Each of these reports its own failure. */
bool expect_type(struct checker *checker, struct span span, struct type *expected,
                 struct type *found);
bool expect_constraint(struct checker *checker, struct span span, struct type *type,
                       unsigned constraints);
const char *show_type(struct checker *checker, const struct type *type);
/* Hands over the complaints in the order of the text. True if there are none. */
bool report_problems(struct checker *checker, struct diag *diag);

/* suggest.c */
/* `within` is the module that was searched; null for the current scope. */
void complain_undefined(struct checker *checker, struct span span, const char *word,
                        const struct scope *within);

/* builtins.c */
enum availability { AVAILABLE_ALWAYS, AVAILABLE_DECLARED, AVAILABLE_TIMED, AVAILABLE_INVARIANT };
/* BUILTIN_TOTAL if there is none. */
enum builtin builtin_named(const char *word);
enum availability builtin_availability(enum builtin builtin);
struct symbol *builtin_symbol(struct checker *checker, enum builtin builtin);

/* scope.c */
struct scope *scope_new(struct arena *arena, struct scope *parent);
struct symbol *symbol_new(struct checker *checker, enum binding_kind kind, const char *word,
                          struct span span);
/* Reports a second definition of the word at that site. */
void enter_symbol(struct checker *checker, const struct site *site, const char *word,
                  struct span span, struct symbol *symbol);
/* What the word means at that very site, or null. */
struct symbol *find_at_site(struct checker *checker, const struct site *site, const char *word);
/* Undoes the local bindings made since `shadows.count` was `mark`. */
void leave_locals(struct checker *checker, size_t mark);
/* An unqualified name among the script's own, or null. */
struct symbol *find_word(struct checker *checker, const char *word);
/* The channel `tock`, or null if there is none without fields. */
struct binding *find_clock(struct checker *checker);
/* Any name, built-in ones too. Null after a complaint. */
struct symbol *find_name(struct checker *checker, const struct node *name);
struct symbol *find_module(struct checker *checker, const struct node *name);
bool is_qualified(const char *name);
/* Binds the use of a name, and records the dependency. */
void use_symbol(struct checker *checker, struct node *name, struct symbol *symbol);
void add_dependency(struct checker *checker, struct unit *target, enum dependency_kind kind,
                    struct span span);

/* declare.c */
struct unit *unit_new(struct checker *checker, const struct site *site, struct node *node);
struct symbol *declare_name(struct checker *checker, const struct site *site, struct unit *unit,
                            enum binding_kind kind, struct node *name);
void declare_all(struct checker *checker, const struct site *site, const struct node *list);
/* Declares what had to wait for all constructors: the variables of pattern definitions, and the
 * annotations from number `first_annotation` on. */
void finish_declaring(struct checker *checker, const unit_vec *units, const struct node *let,
                      size_t first_annotation);

/* module.c */
void declare_module(struct checker *checker, const struct site *site, struct node *node);
void expand_instance(struct checker *checker, struct symbol *instance);
void expand_modules(struct checker *checker);

/* override.c */
void apply_override(struct checker *checker, const struct override *override);
void infer_override(struct checker *checker, struct unit *unit);

/* resolve.c */
void resolve_unit(struct checker *checker, struct unit *unit);
void resolve_expression(struct checker *checker, struct node *node);

/* pattern.c */
/* Its names become local variables of `binder`. */
void resolve_pattern(struct checker *checker, struct node *pattern, const struct node *binder);
void declare_pattern(struct checker *checker, const struct site *site, struct unit *unit);
void check_pattern(struct checker *checker, struct node *pattern, struct type *expected);

/* annotation.c. Leaves the annotation's own variables in scope. */
struct type *annotation_type(struct checker *checker, struct node *annotation,
                             const struct binding *owner);

/* order.c */
void mark_recursion(struct checker *checker);
/* Calls `visit` on each group of mutually dependent units, needed ones first. */
void for_each_group(struct checker *checker,
                    void (*visit)(struct checker *, struct unit **, size_t));

/* infer.c */
void check_expression(struct checker *checker, struct node *node, struct type *expected);
/* A type of that kind whose parts are unknown. */
struct type *fresh_shape(struct checker *checker, enum type_kind kind, size_t count);
struct type *infer_expression(struct checker *checker, struct node *node);
/* The expected type as one of that kind and number of parts; a made-up one after a complaint. */
struct type *expect_shape(struct checker *checker, struct span span, struct type *expected,
                          enum type_kind kind, size_t count);
/* Checks a list of patterns as the arguments of a function, and returns its result. */
struct type *check_parameters(struct checker *checker, struct span span, struct node *patterns,
                              struct type *function);
/* `list` may be null. Generators draw from collections of kind `source`. */
void check_statements(struct checker *checker, struct node *list, enum type_kind source);

/* infer_process.c */
void check_process(struct checker *checker, struct node *node);
void check_event_set(struct checker *checker, struct node *node);
void check_process_operator(struct checker *checker, struct node *node);

/* infer_dotted.c */
struct type *infer_dotted(struct checker *checker, struct node *node, bool is_pattern);
/* Checks something that further fields may turn into a `yield`. */
void check_extendable(struct checker *checker, struct node *node, struct type *yield);
void check_prefix_event(struct checker *checker, struct node *prefix);
void check_event_pair(struct checker *checker, struct node *pair);
void discharge_obligations(struct checker *checker, bool is_quiet);

/* infer_declaration.c */
void infer_group(struct checker *checker, struct unit **members, size_t member_count);
void infer_let(struct checker *checker, const struct node *let);
/* The type of one use of a name. */
struct type *type_of_use(struct checker *checker, struct node *name);
/* The type of a name within its own definition. */
struct type *type_of_definition(struct checker *checker, struct symbol *symbol);

/* infer_datatype.c */
/* For channels, datatypes, subtypes and nametypes. */
bool declares_types(const struct unit *unit);
void prepare_types(struct checker *checker, struct unit *unit);
void infer_types(struct checker *checker, struct unit *unit);
void finish_types(struct checker *checker, struct unit *unit);
void check_comparisons(struct checker *checker);

/* operand.c */
/* A resolved process, applied to parameters if it is only the name of a function. */
struct node *apply_bare_function(struct checker *checker, struct node *process);
struct symbol *add_parameter(struct checker *checker, const char *word, struct span span);
/* Settles the types of the parameters from number `first` on. */
void close_parameters(struct checker *checker, const binding_vec *parameters, size_t first);
void resolve_assertion(struct checker *checker, struct node *assertion, bool has_parameters);
void infer_assertion(struct checker *checker, struct node *assertion);

#endif
