/* Expressions and processes. */
#include "base/budget.h"
#include "syntax/printer.h"

#include <glib.h>
#include <string.h>

/* The neighbours of an expression, which decide whether it needs parentheses. */
struct setting {
  enum level loosest;   /* that its own operator may be */
  enum level following; /* the operator written next, or LEVEL_NONE */
};

static void write_in(struct printer *printer, const struct node *node, struct setting setting);

void write_expression(struct printer *printer, const struct node *node) {
  write_in(printer, node, (struct setting){LEVEL_ANY, LEVEL_NONE});
}

/* Returns what `close_bracket` restores. */
static bool open_bracket(struct printer *printer, const char *opener) {
  bool outer = printer->in_sequence;
  write_text(printer, opener);
  printer->in_sequence = opener[0] == '<';
  return outer;
}

static void close_bracket(struct printer *printer, const char *closer, bool outer) {
  write_text(printer, closer);
  printer->in_sequence = outer;
}

static void write_parenthesised(struct printer *printer, const struct node *node) {
  bool outer = open_bracket(printer, "(");
  write_expression(printer, node);
  close_bracket(printer, ")", outer);
}

void write_arguments(struct printer *printer, const struct node *node, uint32_t first) {
  bool outer = open_bracket(printer, "(");
  write_kids(printer, node, first, write_expression);
  close_bracket(printer, ")", outer);
}

/* How far the last operand of a leading operator runs. A negative number counts as a negation. */
static enum level reach_of(const struct node *node) {
  bool negative = node->kind == NODE_INTEGER && node->text[0] == '-';
  /* Readers of CSPm differ on where this body ends, so nothing is left to follow it. */
  if (node->kind == NODE_REPLICATED_ALPHABETISED) return LEVEL_ANY;
  return leading_of_node(negative ? NODE_NEGATE : node->kind)->reach;
}

void write_field(struct printer *printer, const struct node *node) {
  write_in(printer, node, (struct setting){LEVEL_POSTFIX, LEVEL_POSTFIX});
}

static void write_dotted(struct printer *printer, const struct node *node) {
  budget_descend(node->span);
  for (; node->kind == NODE_DOT; node = node->kids[1]) {
    /* The grouping of dots means nothing, so it is kept only where a user wrote it. */
    (node->kids[0]->span.source ? write_field : write_dotted)(printer, node->kids[0]);
    write_text(printer, ".");
  }
  write_field(printer, node);
}

static void write_character(struct printer *printer, uint32_t character, char quote) {
  char escape = literal_escape(character, quote);
  if (escape)
    text_format(&printer->layout.flat, "\\%c", escape);
  else if (character)
    text_add_character(&printer->layout.flat, character);
}

static void write_quoted(struct printer *printer, const struct node *node) {
  const char *quote = node->kind == NODE_CHAR ? "'" : "\"";
  write_text(printer, quote);
  if (node->kind == NODE_CHAR)
    write_character(printer, (uint32_t)node->number, *quote);
  else
    for (const char *at = node->text; *at; at = g_utf8_next_char(at))
      write_character(printer, g_utf8_get_char(at), *quote);
  write_text(printer, quote);
}

static void write_joined(struct printer *printer, const struct node *node, const char *joint) {
  write_expression(printer, node->kids[0]);
  write_text(printer, joint);
  if (node->kids[1]) write_expression(printer, node->kids[1]);
}

static void write_renamed(struct printer *printer, const struct node *pair) {
  write_joined(printer, pair, " <- ");
}

static void write_link(struct printer *printer, const struct node *pair) {
  write_joined(printer, pair, " <-> ");
}

static void write_replicator(struct printer *printer, const struct node *statement) {
  if (statement->kind == NODE_GENERATOR)
    write_joined(printer, statement, ":");
  else
    write_expression(printer, statement);
}

/* `parts` are a list of items and, or else null, a list of statements. */
static void write_comprehension(struct printer *printer, struct node *const *parts,
                                node_writer *write_item) {
  layout_open(&printer->layout);
  write_kids(printer, parts[0], 0, write_item);
  if (parts[1] && parts[1]->count > 0) {
    layout_break(&printer->layout, BREAK_IF_FULL, 0);
    write_text(printer, "| ");
    write_kids(printer, parts[1], 0, write_expression);
  }
  layout_close(&printer->layout);
}

static void write_collection(struct printer *printer, const struct node *node, const char *opener,
                             const char *closer) {
  bool outer = open_bracket(printer, opener);
  write_comprehension(printer, node->kids, write_expression);
  close_bracket(printer, closer, outer);
}

static void write_map(struct printer *printer, const struct node *node) {
  bool outer = open_bracket(printer, "(| ");
  write_kids(printer, node, 0, write_expression);
  close_bracket(printer, node->count > 0 ? " |)" : "|)", outer);
}

static void write_communication(struct printer *printer, const struct node *field) {
  const char *mark = field->kind == NODE_INPUT ? "?" : "$";
  write_text(printer, field->kind == NODE_OUTPUT ? "!" : mark);
  write_dotted(printer, field->kids[0]);
  if (field->count < 2 || !field->kids[1]) return;
  write_text(printer, ":");
  write_field(printer, field->kids[1]);
}

/* A run of guards and prefixes fills its lines. */
static void write_prefixes(struct printer *printer, const struct node *node, enum level following) {
  layout_open(&printer->layout);
  for (; node->kind == NODE_PREFIX || node->kind == NODE_GUARD;
       node = node->kids[node->count - 1]) {
    if (node->kind == NODE_GUARD) {
      write_in(printer, node->kids[0], (struct setting){LEVEL_DOT, LEVEL_PREFIX});
      write_text(printer, " &");
    } else {
      write_dotted(printer, node->kids[0]);
      const struct node *fields = node->kids[1];
      for (uint32_t i = 0; i < fields->count; i++) write_communication(printer, fields->kids[i]);
      write_text(printer, " ->");
    }
    layout_break(&printer->layout, BREAK_IF_FULL, INDENT);
  }
  write_in(printer, node, (struct setting){LEVEL_PREFIX, following});
  layout_close(&printer->layout);
}

/* The symbol of an operator, with what it encloses: the third kid and any fourth. */
static void write_symbol(struct printer *printer, const struct node *node, enum token_kind token,
                         enum token_kind closer) {
  write_token(printer, token);
  if (closer == TOKEN_END) return;
  if (node->kind == NODE_LINKED || node->kind == NODE_REPLICATED_LINKED) {
    write_comprehension(printer, node->kids + 2, write_link);
  } else if (node->kind == NODE_ALPHABETISED) {
    write_expression(printer, node->kids[2]);
    write_text(printer, " || ");
    write_expression(printer, node->kids[3]);
  } else {
    write_text(printer, " ");
    write_expression(printer, node->kids[2]);
    write_text(printer, " ");
  }
  write_token(printer, closer);
}

static void write_between(struct printer *printer, const struct node *node) {
  const struct infix *infix = infix_of_node(node->kind);
  struct layout *layout = &printer->layout;
  /* A line that started with `-` or `<` would start a declaration. */
  bool breaks_after = node->kind == NODE_SUBTRACT || node->kind == NODE_LESS;
  if (breaks_after)
    write_text(printer, " ");
  else if (!node_is_process_operator(node) || infix->level == LEVEL_HIDE)
    layout_break(layout, BREAK_IF_FULL, 0);
  else /* The operator hangs to the left, so that the operands line up. */
    layout_break(layout, BREAK_TOGETHER, -(int)strlen(token_spelling(infix->token)) - 1);
  write_symbol(printer, node, infix->token, infix->closer);
  if (breaks_after)
    layout_break(layout, BREAK_IF_FULL, INDENT);
  else if (infix->closer != TOKEN_END)
    layout_break(layout, BREAK_NEVER, 0);
  else
    write_text(printer, " ");
}

/* All the operators of a chain at one level break together. */
static void write_chain(struct printer *printer, const struct node *node, enum level following) {
  budget_descend(node->span);
  enum level level = infix_of_node(node->kind)->level;
  const struct node *left = node->kids[0];
  if (infix_of_node(left->kind)->level == level && level_on_left(level) == level)
    write_chain(printer, left, level);
  else
    write_in(printer, left, (struct setting){level_on_left(level), level});
  write_between(printer, node);
  write_in(printer, node->kids[1], (struct setting){level_on_right(level), following});
}

static void write_conditional(struct printer *printer, const struct node *node) {
  for (; node->kind == NODE_IF; node = node->kids[2]) {
    write_text(printer, "if ");
    write_expression(printer, node->kids[0]);
    layout_break(&printer->layout, BREAK_IF_FULL, INDENT);
    write_text(printer, "then ");
    write_expression(printer, node->kids[1]);
    layout_break(&printer->layout, BREAK_TOGETHER, 0);
    write_text(printer, "else ");
  }
  write_expression(printer, node);
}

static void write_let(struct printer *printer, const struct node *node) {
  const struct node *declarations = node->kids[0];
  write_text(printer, "let ");
  write_declarations(printer, declarations);
  layout_break(&printer->layout,
               declarations_fit_one_line(declarations) ? BREAK_TOGETHER : BREAK_ALWAYS, 0);
  write_text(printer, "within ");
  write_expression(printer, node->kids[1]);
}

/* A lambda or a replicated operator. */
static void write_binder(struct printer *printer, const struct node *node) {
  const struct leading *leading = leading_of_node(node->kind);
  write_symbol(printer, node, leading->token, leading->closer);
  write_text(printer, " ");
  write_kids(printer, node->kids[0], 0, write_replicator);
  write_text(printer, " @");
  layout_break(&printer->layout, BREAK_IF_FULL, INDENT);
  if (node->kind != NODE_REPLICATED_ALPHABETISED) {
    write_expression(printer, node->kids[1]);
    return;
  }
  write_text(printer, "[");
  write_expression(printer, node->kids[2]);
  write_text(printer, "] ");
  write_in(printer, node->kids[1], (struct setting){level_on_right(leading->reach), LEVEL_NONE});
}

static void write_unary(struct printer *printer, const struct node *node, enum level following) {
  const struct leading *leading = leading_of_node(node->kind);
  const struct node *operand = node->kids[0];
  write_token(printer, leading->token);
  if (node->kind == NODE_NOT) write_text(printer, " ");
  if (node->kind == NODE_NEGATE && reach_of(operand) == leading->reach)
    write_parenthesised(printer, operand);
  else
    write_in(printer, operand, (struct setting){leading->reach, following});
}

static void write_operator(struct printer *printer, const struct node *node, enum level following) {
  layout_open(&printer->layout);
  if (node->kind == NODE_IF)
    write_conditional(printer, node);
  else if (node->kind == NODE_LET)
    write_let(printer, node);
  else if (node->kind == NODE_LAMBDA || node->kind >= NODE_REPLICATED_EXTERNAL)
    write_binder(printer, node);
  else if (node->count == 1)
    write_unary(printer, node, following);
  else
    write_chain(printer, node, following);
  layout_close(&printer->layout);
}

static void write_postfix(struct printer *printer, const struct node *node) {
  /* `>(` would be read as a comparison. */
  (node->kids[0]->kind == NODE_SEQUENCE ? write_parenthesised : write_field)(printer,
                                                                             node->kids[0]);
  if (node->kind == NODE_APPLY) {
    write_arguments(printer, node, 1);
    return;
  }
  write_text(printer, "[[");
  write_comprehension(printer, node->kids + 1, write_renamed);
  write_text(printer, "]]");
}

static void write_bare(struct printer *printer, const struct node *node, enum level following) {
  const struct print_style *style = &printer->style;
  switch (node->kind) {
  case NODE_NAME:
    write_text(printer, style->spell ? style->spell(node, style->data) : node->text);
    break;
  case NODE_INTEGER: write_text(printer, node->text); break;
  case NODE_WILDCARD: write_token(printer, TOKEN_WILDCARD); break;
  case NODE_BOOLEAN: write_token(printer, node->number ? TOKEN_TRUE : TOKEN_FALSE); break;
  case NODE_CHAR:
  case NODE_STRING: write_quoted(printer, node); break;
  case NODE_LIST: write_kids(printer, node, 0, write_expression); break;
  case NODE_TUPLE: write_arguments(printer, node, 0); break;
  case NODE_MAP: write_map(printer, node); break;
  case NODE_PAIR: write_joined(printer, node, " => "); break;
  case NODE_RANGE: write_joined(printer, node, ".."); break;
  case NODE_GENERATOR: write_joined(printer, node, " <- "); break;
  case NODE_SEQUENCE: write_collection(printer, node, "<", ">"); break;
  case NODE_SET: write_collection(printer, node, "{", "}"); break;
  case NODE_PRODUCTIONS: write_collection(printer, node, "{| ", " |}"); break;
  case NODE_DOT: write_dotted(printer, node); break;
  case NODE_APPLY:
  case NODE_RENAME: write_postfix(printer, node); break;
  case NODE_PREFIX:
  case NODE_GUARD: write_prefixes(printer, node, following); break;
  case NODE_OUTPUT:
  case NODE_INPUT:
  case NODE_PICK: write_communication(printer, node); break;
  default: write_operator(printer, node, following); break;
  }
}

static bool needs_parentheses(const struct printer *printer, const struct node *node,
                              struct setting setting) {
  if (node->kind == NODE_GREATER && printer->in_sequence) return true;
  enum level reach = reach_of(node);
  if (reach != LEVEL_NONE) return setting.following >= reach;
  enum level level = infix_of_node(node->kind)->level;
  return level != LEVEL_NONE && level < setting.loosest;
}

static void write_in(struct printer *printer, const struct node *node, struct setting setting) {
  budget_descend(node->span);
  while (node->kind == NODE_LET && node->kids[0]->count == 0) node = node->kids[1];
  if (needs_parentheses(printer, node, setting))
    write_parenthesised(printer, node);
  else
    write_bare(printer, node, setting.following);
}
