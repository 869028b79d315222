#include "syntax/parse.h"
#include "types/checker.h"

#include <string.h>

#define AS_ENTRY(id, name, arity) {name, arity},
static const struct {
  const char *name;
  unsigned arity;
} entries[] = {BUILTINS(AS_ENTRY)};
#undef AS_ENTRY

const char *builtin_name(enum builtin builtin) { return entries[builtin].name; }

unsigned builtin_arity(enum builtin builtin) { return entries[builtin].arity; }

enum builtin builtin_named(const char *word) {
  enum builtin builtin = 0;
  while (builtin < BUILTIN_TOTAL &&
         (entries[builtin].name[0] != word[0] || strcmp(entries[builtin].name, word) != 0))
    builtin++;
  return builtin;
}

enum availability builtin_availability(enum builtin builtin) {
  if (builtin == BUILTIN_COUNT) return AVAILABLE_INVARIANT;
  if (builtin >= BUILTIN_TIMED_STOP && builtin <= BUILTIN_TIMED_PRIORITY) return AVAILABLE_TIMED;
  bool is_relation = builtin >= BUILTIN_TRANSPOSE && builtin <= BUILTIN_RELATIONAL_INVERSE_IMAGE;
  return is_relation || builtin >= BUILTIN_LOOP ? AVAILABLE_DECLARED : AVAILABLE_ALWAYS;
}

static const char *signature(enum builtin builtin) {
  switch (builtin) {
  case BUILTIN_BOOL: return "{Bool}";
  case BUILTIN_INT: return "{Int}";
  case BUILTIN_CHAR: return "{Char}";
  case BUILTIN_PROC: return "{Proc}";
  case BUILTIN_EVENTS: return "{Event}";
  case BUILTIN_TRUE:
  case BUILTIN_FALSE: return "Bool";
  case BUILTIN_UNION:
  case BUILTIN_INTER:
  case BUILTIN_DIFF: return "Set a => ({a}, {a}) -> {a}";
  case BUILTIN_UNION_ALL:
  case BUILTIN_INTER_ALL: return "Set a => ({{a}}) -> {a}";
  case BUILTIN_MEMBER: return "Eq a => (a, {a}) -> Bool";
  case BUILTIN_CARD: return "Eq a => ({a}) -> Int";
  case BUILTIN_EMPTY: return "Eq a => ({a}) -> Bool";
  case BUILTIN_TO_SET: return "Set a => (<a>) -> {a}";
  case BUILTIN_TO_SEQ: return "Eq a => ({a}) -> <a>";
  case BUILTIN_SUBSETS: return "Set a => ({a}) -> {{a}}";
  case BUILTIN_SEQUENCES: return "Set a => ({a}) -> {<a>}";
  case BUILTIN_LENGTH: return "(<a>) -> Int";
  case BUILTIN_IS_NULL: return "(<a>) -> Bool";
  case BUILTIN_HEAD: return "(<a>) -> a";
  case BUILTIN_TAIL: return "(<a>) -> <a>";
  case BUILTIN_CONCAT: return "(<<a>>) -> <a>";
  case BUILTIN_ELEM: return "Eq a => (a, <a>) -> Bool";
  case BUILTIN_ERROR: return "(<Char>) -> a";
  case BUILTIN_SHOW: return "(a) -> <Char>";
  case BUILTIN_PRODUCTIONS: return "Yieldable b => (a =>* b) -> {b}";
  case BUILTIN_EXTENSIONS: return "Yieldable b => (a => b) -> {a}";
  case BUILTIN_EMPTY_MAP: return "Set k => (| k => v |)";
  case BUILTIN_MAP_FROM_LIST: return "Set k => (<(k, v)>) -> (| k => v |)";
  case BUILTIN_MAP_TO_LIST: return "Set k => ((| k => v |)) -> <(k, v)>";
  case BUILTIN_MAP_MEMBER: return "Set k => ((| k => v |), k) -> Bool";
  case BUILTIN_MAP_LOOKUP: return "Set k => ((| k => v |), k) -> v";
  case BUILTIN_MAP_UPDATE: return "Set k => ((| k => v |), k, v) -> (| k => v |)";
  case BUILTIN_MAP_DELETE: return "Set k => ((| k => v |), k) -> (| k => v |)";
  case BUILTIN_MAP_UPDATE_MULTIPLE: return "Set k => ((| k => v |), <(k, v)>) -> (| k => v |)";
  case BUILTIN_MAPS: return "(Set k, Set v) => ({k}, {v}) -> {(| k => v |)}";
  case BUILTIN_TRANSPOSE: return "(Set a, Set b) => ({(a, b)}) -> {(b, a)}";
  case BUILTIN_MTRANSCLOSE: return "Eq a => ({(a, a)}, {a}) -> {(a, a)}";
  case BUILTIN_RELATIONAL_IMAGE: return "(Eq a, Set b) => ({(a, b)}) -> (a) -> {b}";
  case BUILTIN_RELATIONAL_INVERSE_IMAGE: return "(Set a, Eq b) => ({(a, b)}) -> (b) -> {a}";
  case BUILTIN_COUNT: return "({Event}) -> Int";
  case BUILTIN_RUN:
  case BUILTIN_CHAOS: return "({Event}) -> Proc";
  case BUILTIN_WAIT: return "(Int) -> Proc";
  case BUILTIN_BUFFER: return "(Int, {(Event, Event)}) -> Proc";
  case BUILTIN_WEAK_BUFFER: return "(Int, Event, {(Event, Event)}) -> Proc";
  case BUILTIN_SIGNAL_BUFFER: return "(Int, Event, Event, {(Event, Event)}) -> Proc";
  case BUILTIN_PRIORITISE:
  case BUILTIN_PRIORITISE_NOCACHE: return "(Proc, <{Event}>) -> Proc";
  case BUILTIN_PRIORITISE_PO: return "(Proc, {Event}, {(Event, Event)}, {Event}) -> Proc";
  case BUILTIN_TRACE_WATCHDOG:
  case BUILTIN_FAILURE_WATCHDOG: return "(Proc, {Event}, Event) -> Proc";
  default: return builtin_arity(builtin) == 0 ? "Proc" : "(Proc) -> Proc";
  }
}

struct symbol *builtin_symbol(struct checker *checker, enum builtin builtin) {
  struct symbol **known = &checker->registry->builtins[builtin];
  if (*known) return *known;
  struct arena *arena = checker->arena;
  struct symbol *symbol =
      symbol_new(checker, BINDING_BUILTIN, name_intern(builtin_name(builtin)), (struct span){});
  const char *text = signature(builtin);
  const struct source *source = source_new(arena, "<built-in>", text, strlen(text));
  struct diag diag = {.arena = arena};
  /* A checker of its own sees none of the script's names. */
  struct checker apart = {.arena = arena, .solver = checker->solver};
  symbol->binding.builtin = builtin;
  symbol->binding.type =
      annotation_type(&apart, parse_signature(arena, source_span(source), &diag), &symbol->binding);
  symbol->is_polymorphic = type_generalise(&checker->solver, symbol->binding.type);
  *known = symbol;
  return symbol;
}
