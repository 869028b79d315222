/* Text to tokens. The lexer reports nothing: a mistake becomes a token that no rule accepts. */
#ifndef SYMCSP_SYNTAX_TOKEN_H
#define SYMCSP_SYNTAX_TOKEN_H

#include "base/source.h"
#include "base/vec.h"

// clang-format off
#define SPELLED_TOKENS(X) \
  X(AND, "and") X(OR, "or") X(NOT, "not") X(IF, "if") X(THEN, "then") X(ELSE, "else") \
  X(LET, "let") X(WITHIN, "within") X(TRUE, "true") X(FALSE, "false") X(WILDCARD, "_") \
  X(EXPORTS, "exports") X(ENDMODULE, "endmodule") \
  /* The words that start a declaration run from CHANNEL to PRINT. */ \
  X(CHANNEL, "channel") X(DATATYPE, "datatype") X(SUBTYPE, "subtype") X(NAMETYPE, "nametype") \
  X(ASSERT, "assert") X(TRANSPARENT, "transparent") X(EXTERN, "external") X(MODULE, "module") \
  X(INSTANCE, "instance") X(TIMED, "Timed") X(INCLUDE, "include") X(PRINT, "print") \
  X(OPEN_PAREN, "(") X(CLOSE_PAREN, ")") X(OPEN_BRACE, "{") X(CLOSE_BRACE, "}") \
  X(OPEN_BRACKET, "[") X(CLOSE_BRACKET, "]") X(OPEN_RENAME, "[[") X(OPEN_CLAIM, ":[") \
  X(OPEN_PRODUCTIONS, "{|") X(CLOSE_PRODUCTIONS, "|}") X(OPEN_MAP, "(|") X(CLOSE_MAP, "|)") \
  X(OPEN_PARALLEL, "[|") X(CLOSE_PARALLEL, "|]") X(CLOSE_EXCEPTION, "|>") \
  X(OPEN_SYNC_EXTERNAL, "[+") X(CLOSE_SYNC_EXTERNAL, "+]") \
  X(OPEN_SYNC_INTERRUPT, "/+") X(CLOSE_SYNC_INTERRUPT, "+\\") \
  X(COMMA, ",") X(DEFINE, "=") X(BAR, "|") X(AT, "@") X(BOTH, "@@") X(COLON, ":") \
  X(HAS_TYPE, "::") X(DOT, ".") X(RANGE, "..") X(DRAWN_FROM, "<-") X(LINK, "<->") \
  X(YIELDS, "=>") X(EXTENDS, "=>*") X(SATISFIES, "|=") X(PLUS, "+") X(MINUS, "-") X(TIMES, "*") \
  X(DIVIDE, "/") X(MODULO, "%") X(CONCAT, "^") X(LENGTH, "#") X(EQUAL, "==") X(UNEQUAL, "!=") \
  X(LESS, "<") X(AT_MOST, "<=") X(GREATER, ">") X(AT_LEAST, ">=") X(INPUT, "?") X(OUTPUT, "!") \
  X(PICK, "$") X(ARROW, "->") X(GUARD, "&") X(SEMICOLON, ";") X(TIMEOUT, "[>") \
  X(INTERRUPT, "/\\") X(EXTERNAL, "[]") X(INTERNAL, "|~|") X(INTERLEAVE, "|||") \
  X(ALPHABETISED, "||") X(BACKSLASH, "\\") X(PROJECT, "|\\") \
  /* In the order of `enum model`. */ \
  X(REFINES_T, "[T=") X(REFINES_F, "[F=") X(REFINES_FD, "[FD=") X(REFINES_R, "[R=") \
  X(REFINES_RD, "[RD=") X(REFINES_V, "[V=") X(REFINES_VD, "[VD=")
// clang-format on

enum token_kind {
  TOKEN_END,
  TOKEN_NAME,
  TOKEN_INTEGER,
  TOKEN_CHAR,
  TOKEN_STRING,
  TOKEN_STRAY, /* a character that CSPm does not use */
  TOKEN_MALFORMED_CHAR,
  TOKEN_UNCLOSED_STRING,
  TOKEN_UNCLOSED_COMMENT,
#define AS_KIND(name, spelling) TOKEN_##name,
  SPELLED_TOKENS(AS_KIND)
#undef AS_KIND
      TOKEN_KIND_COUNT
};

struct token {
  uint32_t start, end;
  uint8_t kind;     /* an `enum token_kind` */
  bool on_new_line; /* a line ends between the previous token and this one */
  bool after_break; /* and no block comment swallows that break */
};

struct tokens {
  VEC(struct token) list;   /* the last is TOKEN_END */
  VEC(struct span) pragmas; /* the comments that start with `{-# assert` */
};

struct tokens tokenise(struct arena *arena, struct span text);
/* Null for a kind whose text varies. */
const char *token_spelling(enum token_kind kind);

/* The character that a literal holds at `*at`, which moves past it and any backslash. */
uint32_t literal_decode(const char **at);
/* The letter that follows a backslash to mean `character` between such quotes, or zero. */
char literal_escape(uint32_t character, char quote);

#endif
