/* Finding and loading the root script and its includes. */
#include "base/budget.h"
#include "syntax/parser.h"

#include <errno.h>
#include <glib.h>
#include <stdio.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

enum { CHUNK_BYTES = 16384, MEBIBYTE = 1 << 20 };

/* Identifies a file, whatever path leads to it. */
struct open_file {
  dev_t device;
  ino_t inode;
};

[[noreturn]] static void refuse_unreadable(const char *path, struct span cited) {
  fail(FAILURE_INPUT, cited, "cannot read '%s': %s", path, g_strerror(errno));
}

static void check_size(struct reading *reading, size_t bytes, const char *path, struct span cited) {
  if (reading->byte_count + bytes <= (size_t)MOST_SCRIPT_MEBIBYTES * MEBIBYTE) return;
  reading->gave_up = true;
  fail(FAILURE_INPUT, cited, "'%s' takes the script past the size limit of %d MiB", path,
       MOST_SCRIPT_MEBIBYTES);
}

static void enter_file(struct reading *reading, const struct stat *status, const char *path,
                       struct span cited) {
  VEC_EACH (open, &reading->open_files) {
    if (open->device == status->st_dev && open->inode == status->st_ino)
      fail(FAILURE_INPUT, cited, "this include makes a cycle: '%s' is already being read", path);
  }
  bool too_deep = reading->open_files.count > MOST_INCLUDE_DEPTH;
  reading->gave_up = too_deep || ++reading->file_count > MOST_FILES;
  if (too_deep)
    fail(FAILURE_INPUT, cited, "includes are nested more deeply than the limit of %d",
         MOST_INCLUDE_DEPTH);
  if (reading->gave_up)
    fail(FAILURE_INPUT, cited, "the script includes more files than the limit of %d", MOST_FILES);
  check_size(reading, (size_t)status->st_size, path, cited);
  VEC_PUSH(reading->scratch, &reading->open_files,
           (struct open_file){status->st_dev, status->st_ino});
}

static void close_file(void *file) { (void)fclose(file); }

/* The file stays open as long as the arena of `bytes`. */
static void load_bytes(struct reading *reading, const char *path, bool is_stdin, struct span cited,
                       struct text *bytes) {
  FILE *file = is_stdin ? stdin : fopen(path, "rb");
  if (!file) refuse_unreadable(path, cited);
  if (!is_stdin) arena_defer(bytes->arena, close_file, file);
  struct stat status;
  if (fstat(fileno(file), &status) != 0) refuse_unreadable(path, cited);
  enter_file(reading, &status, path, cited);
  char chunk[CHUNK_BYTES];
  size_t length = sizeof chunk;
  while (length == sizeof chunk) {
    length = fread(chunk, 1, sizeof chunk, file);
    budget_poll();
    if (ferror(file)) refuse_unreadable(path, cited);
    check_size(reading, bytes->length + length, path, cited);
    text_add_bytes(bytes, chunk, length);
  }
  reading->byte_count += bytes->length;
}

/* A null byte may stand in a comment; with characters foreign to CSPm, it means no text at all. */
static void refuse_binary(const struct parser *parser) {
  VEC_EACH (token, &parser->tokens.list) {
    if (token->kind == TOKEN_STRAY)
      fail(FAILURE_INPUT, (struct span){parser->source, 0, 0},
           "this file is binary or UTF-16; save it as UTF-8 text");
  }
}

void push_file(struct reading *reading, const char *path, struct span cited, unsigned place) {
  bool is_stdin = !cited.source && strcmp(path, "-") == 0;
  if (is_stdin) path = "<stdin>";
  struct text bytes = {.arena = arena_new(reading->scratch)};
  load_bytes(reading, path, is_stdin, cited, &bytes);
  const struct source *source = source_new(reading->arena, path, text_string(&bytes), bytes.length);
  bool has_null_byte = strlen(text_string(&bytes)) < bytes.length;
  arena_free(bytes.arena);
  if (reading->files) VEC_PUSH(reading->arena, reading->files, source);
  struct parser parser = parser_new(reading, source_span(source));
  if (has_null_byte) refuse_binary(&parser);
  parser.place = place;
  push_whole_text(&parser);
  reading->open_files.count--;
}

static const char *locate(struct parser *parser, const struct token *token, const char *written) {
  struct reading *reading = parser->reading;
  const char *by_root = path_beside(reading->scratch, reading->root_path, written);
  const char *by_includer = path_beside(reading->scratch, parser->source->path, written);
  if (access(by_root, F_OK) == 0 || access(by_includer, F_OK) != 0) return by_root;
  parser_tolerate(parser, token, "an include that is not beside the root script");
  return by_includer;
}

/* include = "include" string. A backslash in the path is no escape. */
struct node *read_include(struct parser *parser) {
  const struct token *first = parser->token++;
  const struct token *quoted = parser->token;
  if (!parser_accept(parser, TOKEN_STRING)) parser_expected(parser, "a path in double quotes");
  const char *written =
      token_text(parser, &(struct token){.start = quoted->start + 1, .end = quoted->end - 1});
  size_t mark = parser_mark(parser);
  push_file(parser->reading, locate(parser, quoted, written), token_span(parser, quoted),
            parser->place);
  struct node *include = parser_gather(parser, NODE_INCLUDE, first, mark);
  include->text = written;
  return include;
}
