#include "syntax/parse.h"

#include "syntax/parser.h"

struct job {
  struct reading reading;
  struct span text; /* no place, if the root file is to be read */
  node_reader *read_fragment;
  struct node *result;
};

static void read_script(void *data) {
  struct job *job = data;
  struct reading *reading = &job->reading;
  if (job->text.source) {
    struct parser parser = parser_new(reading, job->text);
    push_whole_text(&parser);
  } else {
    push_file(reading, reading->root_path, job->text, 0);
  }
  job->result =
      node_new(reading->arena, NODE_LIST, job->text, reading->stack.count, reading->stack.items);
  check_annotations(reading, job->result);
}

static void read_fragment(void *data) {
  struct job *job = data;
  struct parser parser = parser_new(&job->reading, job->text);
  job->result = job->read_fragment(&parser);
  if (!parser_at(&parser, TOKEN_END))
    parser_expected(&parser, "an operator or the end of the text");
  parser_refuse_stray_patterns(&parser, 0);
}

static struct node *run(struct arena *arena, struct job *job, struct diag *diag) {
  struct reading *reading = &job->reading;
  reading->arena = arena;
  reading->scratch = reading->warned.arena = arena_new(arena);
  reading->diag = diag;
  if (job->text.source) reading->root_path = job->text.source->path;
  size_t earlier_errors = diag->error_count;
  reading_attempt(reading, job->read_fragment ? read_fragment : read_script, job);
  arena_free(reading->scratch);
  return diag->error_count == earlier_errors ? job->result : nullptr;
}

struct node *parse_file(struct arena *arena, const char *path, source_vec *files,
                        struct diag *diag) {
  return run(arena, &(struct job){.reading = {.root_path = path, .files = files}}, diag);
}

struct node *parse_declarations(struct arena *arena, const struct source *source, source_vec *files,
                                struct diag *diag) {
  return run(arena, &(struct job){.reading.files = files, .text = source_span(source)}, diag);
}

struct node *parse_expression(struct arena *arena, struct span text, struct diag *diag) {
  return run(arena, &(struct job){.text = text, .read_fragment = read_expression}, diag);
}

static struct node *read_expressions(struct parser *parser) {
  if (parser_at(parser, TOKEN_END))
    return parser_node(parser, NODE_LIST, parser->token, 0, nullptr);
  return read_list(parser, read_expression);
}

struct node *parse_expressions(struct arena *arena, struct span text, struct diag *diag) {
  return run(arena, &(struct job){.text = text, .read_fragment = read_expressions}, diag);
}

static struct node *read_lone_assertion(struct parser *parser) {
  return read_assertion(parser, true);
}

struct node *parse_assertion(struct arena *arena, struct span text, struct diag *diag) {
  return run(arena, &(struct job){.text = text, .read_fragment = read_lone_assertion}, diag);
}

static struct node *read_lone_signature(struct parser *parser) {
  struct node *names = parser_node(parser, NODE_LIST, parser->token, 0, nullptr);
  return read_signature(parser, parser->token, names);
}

struct node *parse_signature(struct arena *arena, struct span text, struct diag *diag) {
  return run(arena, &(struct job){.text = text, .read_fragment = read_lone_signature}, diag);
}
