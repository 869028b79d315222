#include "syntax/print.h"

#include "syntax/printer.h"

static bool would_merge(char last, char next) {
  if (next == '-') return last == '{' || last == '<' || last == '-';
  if (next == '|') return last == '{' || last == '[';
  return next == '[' && (last == '[' || last == ':');
}

void write_text(struct printer *printer, const char *text) {
  struct text *flat = &printer->layout.flat;
  if (flat->length > 0 && would_merge(flat->bytes[flat->length - 1], text[0])) text_add(flat, " ");
  text_add(flat, text);
}

void write_token(struct printer *printer, enum token_kind kind) {
  write_text(printer, token_spelling(kind));
}

void write_kids(struct printer *printer, const struct node *node, uint32_t first,
                node_writer *write_kid) {
  layout_open(&printer->layout);
  for (uint32_t i = first; i < node->count; i++) {
    if (i > first) {
      write_text(printer, ",");
      layout_break(&printer->layout, BREAK_IF_FULL, 0);
    }
    write_kid(printer, node->kids[i]);
  }
  layout_close(&printer->layout);
}

static void write_any(struct printer *printer, const struct node *node) {
  if (node->kind >= NODE_CONSTRAINT) {
    write_type(printer, node);
  } else if (node->kind >= NODE_CHANNEL) {
    write_declaration(printer, node);
  } else if (node->kind != NODE_LIST) {
    write_expression(printer, node);
  } else if (node->count > 0 && node->kids[0]->kind >= NODE_CHANNEL) {
    write_declarations(printer, node);
    write_text(printer, "\n");
  } else {
    write_kids(printer, node, 0, write_any);
  }
}

void print_node(struct text *out, const struct node *node, const struct print_style *style) {
  struct printer printer = {.layout = {.flat = {.arena = arena_new(out->arena)}}};
  if (style) printer.style = *style;
  write_any(&printer, node);
  layout_write(&printer.layout, printer.style.width, out);
  arena_free(printer.layout.flat.arena);
}
