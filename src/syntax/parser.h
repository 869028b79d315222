/* What the parts of the parser share. A syntax error raises FAILURE_INPUT, which the list of
 * declarations around it catches and reports. */
#ifndef SYMCSP_SYNTAX_PARSER_H
#define SYMCSP_SYNTAX_PARSER_H

#include "base/failure.h"
#include "base/map.h"
#include "syntax/operator.h"
#include "syntax/parse.h"

enum {
  MOST_NESTING = 10000,
  MOST_ERRORS = 20,
  MOST_INCLUDE_DEPTH = 100,
  MOST_FILES = 10000,
  MOST_SCRIPT_MEBIBYTES = 256,
};

/* Where declarations stand: a union of these, or zero at the top level. */
enum { IN_LET = 1, IN_MODULE = 2, IN_TIMED = 4 };

/* One call of parse.h, over all the files that it includes. */
struct reading {
  struct arena *arena, *scratch;
  struct diag *diag;
  const char *root_path;
  source_vec *files;
  size_t file_count, byte_count;
  VEC(struct open_file) open_files; /* the chain of includes */
  struct map warned;
  node_vec stack;        /* the kids of the nodes being built */
  node_vec pattern_only; /* each `_` and `@@` not yet known to stand in a pattern */
  size_t error_count;
  bool gave_up;
};

/* What the innermost bracket means for the tokens in it. */
struct enclosure {
  const struct token *opener; /* null where a line break can end a declaration */
  bool in_sequence;
  unsigned depth;
};

struct parser {
  struct reading *reading;
  const struct source *source;
  struct tokens tokens;
  const struct token *token; /* the next one */
  size_t pragmas_read;
  struct enclosure enclosure;
  unsigned place;
};

/* parser.c: tokens in, nodes out */

struct parser parser_new(struct reading *reading, struct span text);

static inline bool parser_at(const struct parser *parser, enum token_kind kind) {
  return parser->token->kind == kind;
}

static inline bool parser_accept(struct parser *parser, enum token_kind kind) {
  if (!parser_at(parser, kind)) return false;
  parser->token++;
  return true;
}

static inline struct span token_span(const struct parser *parser, const struct token *token) {
  return (struct span){parser->source, token->start, token->end};
}

const char *token_text(const struct parser *parser, const struct token *token);
void parser_expect(struct parser *parser, enum token_kind kind);
/* Takes an opening bracket, and returns what `parser_close` restores. */
struct enclosure parser_open(struct parser *parser);
void parser_close(struct parser *parser, enum token_kind closer, struct enclosure outer);

/* A node that runs from `first` to the last token taken. */
struct node *parser_node(struct parser *parser, enum node_kind kind, const struct token *first,
                         size_t count, struct node *const *kids);
#define PARSER_NODE(parser, kind, first, ...)                                                      \
  parser_node((parser), (kind), (first),                                                           \
              sizeof((struct node *[]){__VA_ARGS__}) / sizeof(struct node *),                      \
              (struct node *[]){__VA_ARGS__})

/* For any number of kids: note the mark, push them, and gather all those above the mark. */
static inline size_t parser_mark(const struct parser *parser) {
  return parser->reading->stack.count;
}

typedef struct node *node_reader(struct parser *parser);
void parser_push(struct parser *parser, struct node *node);
/* One or more, between commas. */
void parser_push_each(struct parser *parser, node_reader *read_item);
struct node *parser_gather(struct parser *parser, enum node_kind kind, const struct token *first,
                           size_t mark);
struct node *read_list(struct parser *parser, node_reader *read_item);

/* complaint.c: errors and warnings */

[[noreturn]] void parser_expected(struct parser *parser, const char *what);
/* Warns of something that FDR would refuse, the first time that `what` occurs. */
void parser_tolerate(struct parser *parser, const struct token *token, const char *what);
/* Runs `work(data)`, and reports the syntax error that ends it, if one does. */
bool reading_attempt(struct reading *reading, void (*work)(void *), void *data);

/* read_expression.c */

struct node *read_operators(struct parser *parser, enum level loosest);
struct node *read_expression(struct parser *parser);
struct node *read_statements(struct parser *parser);
/* Pushes [NODE_PAIR] and [statement]? of a renaming or a link. `left` may be null, or the first
 * expression if that has been read. */
void push_pairs(struct parser *parser, struct node *left, enum token_kind arrow);

/* read_operand.c */

struct node *read_operand(struct parser *parser);
struct node *read_name(struct parser *parser);
struct node *read_string(struct parser *parser);

/* read_pattern.c */

struct node *read_pattern(struct parser *parser);
/* Says that the expression just read is a pattern. */
struct node *parser_as_pattern(struct parser *parser, struct node *expression);
/* Refuses a `_` or `@@` that no pattern has claimed since there were `count` of them. */
void parser_refuse_stray_patterns(struct parser *parser, size_t count);

/* read_declaration.c */

/* A function comes with one clause. */
struct node *read_declaration(struct parser *parser);

/* read_block.c */

/* Pushes all the declarations of the parser's text. */
void push_whole_text(struct parser *parser);
/* A NODE_LIST of the declarations inside a `let`, a module or a Timed section. */
struct node *read_block(struct parser *parser, unsigned place);

/* read_type.c */

/* What follows `::`, as the rest of a NODE_ANNOTATION. */
struct node *read_signature(struct parser *parser, const struct token *first, struct node *names);

/* annotation.c */

/* Reports each annotation that is repeated or has nothing to annotate. `scope` holds the
 * declarations, directly or in lists. */
void check_annotations(struct reading *reading, const struct node *scope);

/* read_assertion.c */

/* The word `assert` is optional. */
struct node *read_assertion(struct parser *parser, bool in_pragma);
void push_pragma(struct reading *reading, struct span pragma);

/* read_file.c */

/* Pushes the declarations of a file. `cited` is the include that names it, if one does. */
void push_file(struct reading *reading, const char *path, struct span cited, unsigned place);
struct node *read_include(struct parser *parser);

#endif
