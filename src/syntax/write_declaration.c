/* Declarations and the types in annotations. */
#include "base/budget.h"
#include "syntax/printer.h"

/* An annotation stays on one line, so its lists have no breaks. */
static void write_types(struct printer *printer, const struct node *list, bool parenthesised) {
  if (parenthesised) write_text(printer, "(");
  for (uint32_t i = 0; i < list->count; i++) {
    if (i > 0) write_text(printer, ", ");
    write_type(printer, list->kids[i]);
  }
  if (parenthesised) write_text(printer, ")");
}

static void write_inner_type(struct printer *printer, const struct node *type, bool dots_allowed) {
  bool loose = type->kind >= NODE_TYPE_FUNCTION || (type->kind == NODE_DOT && !dots_allowed);
  if (loose) write_text(printer, "(");
  write_type(printer, type);
  if (loose) write_text(printer, ")");
}

static void write_enclosed_type(struct printer *printer, const struct node *type,
                                const char *opener, const char *closer) {
  write_text(printer, opener);
  write_type(printer, type);
  write_text(printer, closer);
}

void write_type(struct printer *printer, const struct node *node) {
  budget_descend(node->span);
  switch (node->kind) {
  case NODE_TUPLE: write_types(printer, node, true); break;
  case NODE_TYPE_SET: write_enclosed_type(printer, node->kids[0], "{", "}"); break;
  case NODE_TYPE_SEQUENCE: write_enclosed_type(printer, node->kids[0], "<", ">"); break;
  case NODE_CONSTRAINT:
    write_text(printer, node->text);
    write_enclosed_type(printer, node->kids[0], " ", "");
    break;
  case NODE_DOT:
    write_inner_type(printer, node->kids[0], false);
    write_text(printer, ".");
    write_inner_type(printer, node->kids[1], true);
    break;
  case NODE_TYPE_MAP:
    write_text(printer, "(| ");
    write_inner_type(printer, node->kids[0], true);
    write_enclosed_type(printer, node->kids[1], " => ", " |)");
    break;
  case NODE_TYPE_FUNCTION:
    write_types(printer, node->kids[0], true);
    write_enclosed_type(printer, node->kids[1], " -> ", "");
    break;
  case NODE_TYPE_DOTABLE:
  case NODE_TYPE_EXTENDABLE:
    write_inner_type(printer, node->kids[0], true);
    write_enclosed_type(printer, node->kids[1], node->kind == NODE_TYPE_DOTABLE ? " => " : " =>* ",
                        "");
    break;
  default: write_expression(printer, node); break;
  }
}

static void write_annotation(struct printer *printer, const struct node *node) {
  const struct node *constraints = node->kids[1];
  write_types(printer, node->kids[0], false);
  if (node->kids[0]->count > 0) write_text(printer, " :: ");
  write_types(printer, constraints, constraints->count > 1);
  if (constraints->count > 0) write_text(printer, " => ");
  write_type(printer, node->kids[2]);
}

static void write_fields(struct printer *printer, const struct node *node, const char *lead) {
  for (uint32_t i = 1; i < node->count; i++) {
    write_text(printer, i == 1 ? lead : ".");
    write_field(printer, node->kids[i]);
  }
}

static void write_heading(struct printer *printer, const char *keyword, const struct node *node) {
  write_text(printer, keyword);
  write_expression(printer, node->kids[0]);
  write_text(printer, " = ");
}

static void write_datatype(struct printer *printer, const struct node *node) {
  write_heading(printer, node->kind == NODE_DATATYPE ? "datatype " : "subtype ", node);
  layout_open(&printer->layout);
  for (uint32_t i = 1; i < node->count; i++) {
    if (i > 1) {
      layout_break(&printer->layout, BREAK_IF_FULL, -2);
      write_text(printer, "| ");
    }
    write_declaration(printer, node->kids[i]);
  }
  layout_close(&printer->layout);
}

static void write_body(struct printer *printer, const struct node *body) {
  write_text(printer, " =");
  layout_break(&printer->layout, BREAK_NEVER, 0);
  write_expression(printer, body);
}

static void write_definition(struct printer *printer, const struct node *node) {
  const struct node *pattern = node->kids[0];
  /* Most other patterns could be taken to continue the line above. */
  bool bare =
      pattern->kind == NODE_NAME || pattern->kind == NODE_TUPLE || pattern->kind == NODE_SET;
  write_text(printer, bare ? "" : "(");
  write_expression(printer, pattern);
  write_text(printer, bare ? "" : ")");
  write_body(printer, node->kids[1]);
}

static void write_clause(struct printer *printer, const struct node *clause) {
  const struct node *groups = clause->kids[0];
  for (uint32_t i = 0; i < groups->count; i++) write_arguments(printer, groups->kids[i], 0);
  write_body(printer, clause->kids[1]);
}

static void write_function(struct printer *printer, const struct node *node) {
  for (uint32_t i = 1; i < node->count; i++) {
    if (i > 1) layout_break(&printer->layout, BREAK_ALWAYS, 0);
    write_expression(printer, node->kids[0]);
    write_clause(printer, node->kids[i]);
  }
}

static void write_block(struct printer *printer, const struct node *list, const char *closer) {
  if (list->count > 0) {
    layout_break(&printer->layout, BREAK_ALWAYS, INDENT);
    write_declarations(printer, list);
  }
  layout_break(&printer->layout, BREAK_ALWAYS, 0);
  write_text(printer, closer);
}

static void write_module(struct printer *printer, const struct node *node) {
  write_text(printer, "module ");
  write_expression(printer, node->kids[0]);
  if (node->kids[1]) write_arguments(printer, node->kids[1], 0);
  write_block(printer, node->kids[2], "exports");
  write_block(printer, node->kids[3], "endmodule");
}

static void write_timed(struct printer *printer, const struct node *node) {
  write_text(printer, "Timed");
  if (node->kids[0]) {
    write_text(printer, "(");
    write_expression(printer, node->kids[0]);
    write_text(printer, ")");
  }
  write_text(printer, " {");
  write_block(printer, node->kids[1], "}");
}

static void write_listing(struct printer *printer, const char *keyword, const struct node *holder) {
  write_text(printer, keyword);
  write_kids(printer, holder, 0, write_expression);
}

/* FDR reads only the rest of the line. */
static void write_print(struct printer *printer, const struct node *node) {
  struct text line = {.arena = printer->layout.flat.arena};
  struct print_style unwrapped = printer->style;
  unwrapped.width = 0;
  print_node(&line, node->kids[0], &unwrapped);
  text_format(&printer->layout.flat, "print %s", text_string(&line));
}

void write_declaration(struct printer *printer, const struct node *node) {
  budget_descend(node->span);
  layout_open(&printer->layout);
  switch (node->kind) {
  case NODE_CHANNEL:
    write_listing(printer, "channel ", node->kids[0]);
    write_fields(printer, node, " : ");
    break;
  case NODE_ALTERNATIVE:
    write_expression(printer, node->kids[0]);
    write_fields(printer, node, ".");
    break;
  case NODE_NAMETYPE:
    write_heading(printer, "nametype ", node);
    write_expression(printer, node->kids[1]);
    break;
  case NODE_INSTANCE:
    write_heading(printer, "instance ", node);
    write_expression(printer, node->kids[1]);
    if (node->count > 2) write_arguments(printer, node, 2);
    break;
  case NODE_DATATYPE:
  case NODE_SUBTYPE: write_datatype(printer, node); break;
  case NODE_DEFINITION: write_definition(printer, node); break;
  case NODE_FUNCTION: write_function(printer, node); break;
  case NODE_CLAUSE: write_clause(printer, node); break;
  case NODE_ANNOTATION: write_annotation(printer, node); break;
  case NODE_MODULE: write_module(printer, node); break;
  case NODE_TIMED: write_timed(printer, node); break;
  case NODE_TRANSPARENT: write_listing(printer, "transparent ", node); break;
  case NODE_EXTERN: write_listing(printer, "external ", node); break;
  case NODE_PRINT: write_print(printer, node); break;
  case NODE_INCLUDE: text_format(&printer->layout.flat, "include \"%s\"", node->text); break;
  case NODE_OPTION: write_option(printer, node); break;
  default: write_assertion(printer, node); break;
  }
  layout_close(&printer->layout);
}

void write_declarations(struct printer *printer, const struct node *list) {
  layout_open(&printer->layout);
  for (uint32_t i = 0; i < list->count; i++) {
    if (i > 0) layout_break(&printer->layout, BREAK_ALWAYS, 0);
    write_declaration(printer, list->kids[i]);
  }
  layout_close(&printer->layout);
}

bool declarations_fit_one_line(const struct node *list) {
  if (list->count != 1) return false;
  const struct node *only = list->kids[0];
  return only->kind == NODE_DEFINITION || (only->kind == NODE_FUNCTION && only->count == 2);
}
