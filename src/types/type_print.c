#include "types/type_print.h"

#include "base/budget.h"
#include "types/program.h"
#include "types/term.h"

enum { LETTERS = 26, LONGEST_IN_MESSAGE = 400 };

/* From the loosest binding to the tightest. */
enum level { LEVEL_FUNCTION, LEVEL_DOTABLE, LEVEL_DOT };

struct printer {
  struct type_namer *namer;
  struct text text;
  size_t limit;
};

const char *type_atom_name(enum type_kind kind) {
  static const char *const names[] = {[TYPE_INT] = "Int",
                                      [TYPE_BOOL] = "Bool",
                                      [TYPE_CHAR] = "Char",
                                      [TYPE_EVENT] = "Event",
                                      [TYPE_PROC] = "Proc"};
  return names[kind];
}

static const char *unused_name(struct type_namer *namer) {
  for (;;) {
    unsigned number = namer->next_name++;
    char letter = (char)('a' + (number % LETTERS));
    struct arena *arena = namer->names.arena;
    const char *name =
        name_intern(number < LETTERS ? arena_format(arena, "%c", letter)
                                     : arena_format(arena, "%c%u", letter, number / LETTERS));
    if (!map_get(&namer->names, name)) return name;
  }
}

static const char *variable_name(struct type_namer *namer, const struct type *variable) {
  const char *name = map_get(&namer->names, variable);
  if (name) return name;
  name = variable->name && !map_get(&namer->names, variable->name) ? variable->name
                                                                   : unused_name(namer);
  map_put(&namer->names, variable, name);
  map_put(&namer->names, name, variable);
  VEC_PUSH(namer->names.arena, &namer->variables, variable);
  return name;
}

static void print(struct printer *printer, const struct type *type, enum level level);

static void print_list(struct printer *printer, const char *open, const struct type *type,
                       size_t count, const char *close) {
  text_add(&printer->text, open);
  for (size_t i = 0; i < count; i++) {
    if (i > 0) text_add(&printer->text, type->kind == TYPE_MAP ? " => " : ", ");
    print(printer, type->parts[i], type->kind == TYPE_MAP ? LEVEL_DOT : LEVEL_FUNCTION);
  }
  text_add(&printer->text, close);
}

static void print_infix(struct printer *printer, const struct type *type, const char *symbol,
                        enum level own, enum level context) {
  if (own < context) text_add(&printer->text, "(");
  if (type->kind == TYPE_FUNCTION)
    print_list(printer, "(", type, type->count - 1, ")");
  else
    print(printer, type->parts[0], LEVEL_DOT);
  text_add(&printer->text, symbol);
  print(printer, type->parts[type->count - 1], own);
  if (own < context) text_add(&printer->text, ")");
}

static void print(struct printer *printer, const struct type *type, enum level level) {
  budget_descend((struct span){});
  struct text *text = &printer->text;
  type = type_resolve(type);
  if (text->length > printer->limit) {
    text_add(text, "...");
    return;
  }
  switch (type->kind) {
  case TYPE_VARIABLE: text_add(text, variable_name(printer->namer, type)); break;
  case TYPE_INT:
  case TYPE_BOOL:
  case TYPE_CHAR:
  case TYPE_EVENT:
  case TYPE_PROC: text_add(text, type_atom_name(type->kind)); break;
  case TYPE_DATATYPE: text_add(text, type->owner->name); break;
  case TYPE_SET: print_list(printer, "{", type, 1, "}"); break;
  case TYPE_SEQUENCE: print_list(printer, "<", type, 1, ">"); break;
  case TYPE_TUPLE: print_list(printer, "(", type, type->count, ")"); break;
  case TYPE_MAP: print_list(printer, "(| ", type, 2, " |)"); break;
  case TYPE_FUNCTION: print_infix(printer, type, " -> ", LEVEL_FUNCTION, level); break;
  case TYPE_DOT: print_infix(printer, type, ".", LEVEL_DOT, level); break;
  case TYPE_DOTABLE: print_infix(printer, type, " => ", LEVEL_DOTABLE, level); break;
  case TYPE_EXTENDABLE: print_infix(printer, type, " =>* ", LEVEL_DOTABLE, level); break;
  }
}

static const char *show_within(struct type_namer *namer, const struct type *type, size_t limit) {
  struct printer printer = {namer, {.arena = namer->names.arena}, limit};
  print(&printer, type, LEVEL_FUNCTION);
  return text_string(&printer.text);
}

const char *type_show(struct type_namer *namer, const struct type *type) {
  return show_within(namer, type, LONGEST_IN_MESSAGE);
}

static unsigned without_implied(unsigned constraints) {
  if (constraints & (CONSTRAINT_EQ | CONSTRAINT_ORD)) constraints &= ~(unsigned)CONSTRAINT_SET;
  if (constraints & CONSTRAINT_ORD) constraints &= ~(unsigned)CONSTRAINT_EQ;
  return constraints;
}

void type_print(struct text *out, const struct type *type) {
  struct type_namer namer = {.names.arena = out->arena};
  const char *body = show_within(&namer, type, SIZE_MAX);
  struct text context = {.arena = out->arena};
  size_t count = 0;
  VEC_EACH (variable, &namer.variables) {
    unsigned constraints = without_implied((*variable)->constraints);
    for (unsigned bit = 1; bit <= CONSTRAINT_YIELDABLE; bit *= 2)
      if (constraints & bit)
        text_format(&context, "%s%s %s", count++ ? ", " : "", constraint_name(bit),
                    (const char *)map_get(&namer.names, *variable));
  }
  if (count == 1) text_format(out, "%s => ", text_string(&context));
  if (count > 1) text_format(out, "(%s) => ", text_string(&context));
  text_add(out, body);
}
