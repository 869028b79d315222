/* Assertions and their options. */
#include "syntax/assertion.h"
#include "syntax/printer.h"

static void write_operand(struct printer *printer, const struct node *operand) {
  if (!operand) return;
  bool is_invariant_without_calls = operand->kind == NODE_PAIR && operand->kids[0]->count == 0;
  write_text(printer, ": ");
  write_expression(printer, is_invariant_without_calls ? operand->kids[1] : operand);
}

void write_option(struct printer *printer, const struct node *option) {
  text_format(&printer->layout.flat, ":[%s]",
              option->text ? option->text : option_words((enum option_kind)option->number));
  write_operand(printer, option->kids[0]);
}

static void write_claim(struct printer *printer, const struct node *node,
                        struct assertion_form form) {
  struct text *flat = &printer->layout.flat;
  if (form.claim == CLAIM_REFINES) {
    write_expression(printer, node->kids[1]);
    text_format(flat, " [%s=", model_letters(form.model));
    layout_break(&printer->layout, BREAK_IF_FULL, INDENT);
    write_expression(printer, node->kids[0]);
    return;
  }
  write_expression(printer, node->kids[0]);
  if (form.claim == CLAIM_LTL || form.claim == CLAIM_CTL)
    text_format(flat, " |= %s", claim_words(form.claim));
  else if (form.model == MODEL_DEFAULT)
    text_format(flat, " :[%s]", claim_words(form.claim));
  else
    text_format(flat, " :[%s [%s]]", claim_words(form.claim), model_letters(form.model));
  write_operand(printer, node->kids[1]);
}

void write_assertion(struct printer *printer, const struct node *node) {
  struct assertion_form form = assertion_form(node);
  if (form.in_pragma) write_text(printer, "{-# ");
  write_text(printer, form.negated ? "assert not " : "assert ");
  write_claim(printer, node, form);
  for (uint32_t i = 2; i < node->count; i++) {
    write_text(printer, " ");
    write_option(printer, node->kids[i]);
  }
  if (form.in_pragma) write_text(printer, " #-}");
}
