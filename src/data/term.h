/* Values, symbolic expressions and processes are all terms: immutable and hash-consed, so equal
 * structure means an equal pointer. A small integer is a tagged pointer with no storage, so read
 * terms only through the functions here. Constructors compute where operands are known and build a
 * normal form where they are not.
 *
 * An evaluation error is a value too, TERM_ERROR, which a strict operator passes on. That is how an
 * unused erroneous operand stays harmless.
 *
 * One store holds all terms. Only one thread at a time may make terms. */
#ifndef SYMCSP_DATA_TERM_H
#define SYMCSP_DATA_TERM_H

#include "base/failure.h"
#include "base/vec.h"

/* Each kind is followed by its payload, if it has one, and after a colon its kids. */
enum term_kind {
  TERM_INT,
  TERM_BOOL,  /* number */
  TERM_CHAR,  /* number */
  TERM_TUPLE, /* : item* */

  /* Variables. Each stands for one whole value that is not TERM_IS_STRUCTURAL. */
  TERM_PARAMETER, /* number: see `term_parameter` */
  TERM_VARIABLE,  /* number: its position among a state's variables */
  TERM_CHOSEN,    /* number: its position among a transition's choices */
  TERM_BOUND,     /* number: bound by the TERM_EXISTS that has this number */

  /* data/arithmetic.h */
  TERM_SUM,      /* : constant, (coefficient, factor)* */
  TERM_PRODUCT,  /* : factor* */
  TERM_QUOTIENT, /* : dividend, divisor */
  TERM_REMAINDER,

  /* data/logic.h */
  TERM_NONNEGATIVE, /* : integer. Every order between integers is put this way */
  TERM_ZERO,        /* : integer. An equation in which some side is plainly an integer */
  TERM_EQUAL,       /* : left, right. Any other equation */
  TERM_ORDERED,     /* number: 1 if strict : left, right, of a type not known to be Int */
  TERM_NOT,         /* : atom */
  TERM_AND,         /* : operand*. One that can fail follows those that protect it */
  TERM_OR,
  TERM_IF,     /* : condition, then, else */
  TERM_EXISTS, /* number : set, condition */

  /* data/sequence.h */
  TERM_NIL,
  TERM_CONS,     /* : head, tail */
  TERM_APPEND,   /* : a sequence of unknown shape, the rest */
  TERM_INTERVAL, /* : low, high. With one kid it has no end */

  /* data/set.h and data/finite_map.h */
  TERM_SET,         /* : closed items, in `term_compare` order */
  TERM_ITEMS,       /* : items, some open, so perhaps equal */
  TERM_RANGE,       /* : low, high. With one kid it has no end */
  TERM_DATATYPE,    /* struct datatype */
  TERM_PRODUCTIONS, /* : prefix*. All the complete values that begin with one of them */
  TERM_TUPLES,      /* : set*. Their product, as tuples */
  TERM_DOTS,        /* : set*. Their product, as dotted values */
  TERM_MAP,         /* : (key, value)*, the keys closed and in order */

  /* data/dot.h */
  TERM_SYMBOL, /* struct symbol : field*. Fields may be missing, and the last may be incomplete */
  TERM_DOT,    /* : two or more values, none a TERM_DOT, only the last incomplete */
  TERM_IS,     /* struct symbol : value. Whether it is made by this constructor */
  TERM_FIELD,  /* struct symbol : value, index. A field of a value made by this constructor */
  TERM_PART,   /* : tuple, index, width */

  /* number: enum builtin : argument*. What stays of a built-in: head(s), Int, union(A, B) */
  TERM_BUILTIN,

  /* data/eval.h. Captured values come first, then arguments. */
  TERM_FUNCTION,  /* struct body : the values that it has so far */
  TERM_PRIMITIVE, /* number: enum builtin : the arguments that it has so far */
  TERM_RESIDUAL,  /* struct body : value*. Data that cannot be computed until more is known */
  TERM_SUSPENDED, /* struct body : value*. The far end of a lazy sequence */
  TERM_CALL,      /* struct body : value*. A process that has not been unfolded */

  /* data/operator.h */
  TERM_PROCESS, /* number: enum process_operator : operand* */
  TERM_MACHINE, /* struct machine : state, value* */
  TERM_SIGNAL,  /* number: enum signal */

  TERM_NAME,  /* an interned string; not a CSPm value */
  TERM_ERROR, /* see data/error.h */
};

/* A term has the flags of all its kids, and some of its own. */
enum term_flag {
  TERM_HAS_PARAMETER = 1 << 0,
  TERM_HAS_VARIABLE = 1 << 1,
  TERM_HAS_CHOSEN = 1 << 2,
  TERM_HAS_BOUND = 1 << 3, /* one that is not bound within the term */
  TERM_IS_OPEN = TERM_HAS_PARAMETER | TERM_HAS_VARIABLE | TERM_HAS_CHOSEN | TERM_HAS_BOUND,
  /* It holds what no variable can stand for: a channel, a TERM_DOT, an incomplete constructor, a
   * function, a process or an endless or lazy sequence. An open term of unknown shape is never so:
   * an operator whose result would be gives `error_needs_value` instead. A TERM_PRODUCTIONS of
   * constructors, and a Boolean or integer about structural operands, is not structural. */
  TERM_IS_STRUCTURAL = 1 << 4,
  TERM_CAN_FAIL = 1 << 5, /* for some values of its variables: head(s), x / y */
  TERM_IS_LAZY = 1 << 6,  /* it holds a TERM_SUSPENDED */
  TERM_HAS_ERROR = 1 << 7,
  /* It holds a description, such as a large range, so a different term may be the same value.
   * Closed data with neither this flag nor TERM_IS_LAZY has exactly one term. */
  TERM_IS_DESCRIBED = 1 << 8,
  TERM_IS_SKETCH = 1 << 9, /* it is not in the store: see data/sketch.h */
};

typedef const struct term *term;
typedef VEC(term) term_vec;

struct term {
  uint16_t kind, flags;
  uint32_t count;
  uint32_t hash; /* differs from run to run, so it must decide no order */
  uint32_t size; /* its nodes counted as a tree, saturating; for TERM_CONS, see data/sequence.h */
  union payload {
    const void *pointer;
    int64_t number;
  } payload;
  term kids[];
};

static inline bool term_is_small(term t) { return ((uintptr_t)t & 1) != 0; }
static inline int64_t term_small_value(term t) { return (intptr_t)t >> 1; }
#define TERM_SMALL_MAX (INT64_MAX >> 1)
/* `value` is within TERM_SMALL_MAX of zero. */
static inline term term_small(int64_t value) { return (term)(((uintptr_t)value << 1) | 1); }

static inline enum term_kind term_kind(term t) {
  return term_is_small(t) ? TERM_INT : (enum term_kind)t->kind;
}
static inline size_t term_count(term t) { return term_is_small(t) ? 0 : t->count; }
static inline term term_kid(term t, size_t index) { return t->kids[index]; }
static inline term term_last_kid(term t) { return t->kids[t->count - 1]; }
static inline const term *term_kids(term t) { return term_is_small(t) ? nullptr : t->kids; }
static inline int64_t term_number(term t) { return t->payload.number; }
static inline const void *term_pointer(term t) { return t->payload.pointer; }
static inline size_t term_size(term t) { return term_is_small(t) ? 1 : t->size; }
static inline bool term_has(term t, unsigned flags) {
  return !term_is_small(t) && (t->flags & flags) != 0;
}
static inline bool term_is_open(term t) { return term_has(t, TERM_IS_OPEN); }
static inline bool term_is_error(term t) { return term_kind(t) == TERM_ERROR; }

/* Closed, and the only term of its value. */
static inline bool term_is_canonical(term t) {
  return !term_has(t, TERM_IS_OPEN | TERM_IS_DESCRIBED | TERM_IS_LAZY | TERM_HAS_ERROR);
}

/* What its outermost operator shows of a term's type. */
enum term_sort { SORT_UNKNOWN, SORT_INTEGER, SORT_BOOLEAN, SORT_SEQUENCE, SORT_SET, SORT_MAP };
enum term_sort term_evident_sort(term t);

/* These three are not in the store, and are always valid. */
extern const struct term term_true_node, term_false_node, term_nil_node;
#define TERM_TRUE (&term_true_node)
#define TERM_FALSE (&term_false_node)
#define TERM_EMPTY_SEQUENCE (&term_nil_node)
static inline term term_bool(bool value) { return value ? TERM_TRUE : TERM_FALSE; }

/* The store exists while it has users; the last to leave frees every term. */
void term_store_enter(void);
void term_store_leave(void);
/* Enters it for as long as `arena` lasts. */
void term_store_hold(struct arena *arena);
/* For what must last as long as terms do. `arena_defer` on it resets a module's cache. */
struct arena *term_store_arena(void);

/* Interns exactly this, with no simplification. */
term term_make(enum term_kind kind, int64_t number, size_t count, const term *kids);
term term_make_at(enum term_kind kind, const void *pointer, size_t count, const term *kids);
/* The same kind and payload over other kids, with no simplification. */
term term_remake(term like, const term *kids);

/* A TERM_ERROR among the items stays there until it is taken out. */
term term_tuple(size_t count, const term *items);
term term_tuple_part(term tuple, size_t index, size_t width);
term term_name(const char *name);

term term_variable(size_t position);
term term_chosen(size_t position);
/* A new parameter, unlike all others. `domain` is the set of its type's values, or null. */
term term_parameter(const char *name, term domain);
const char *term_parameter_name(term parameter);
term term_parameter_domain(term parameter);

/* A total order that is the same on every run. On closed values of one type it is the natural one:
 * integers by value, symbols as declared, then lexicographic. */
int term_compare(term left, term right);
void term_sort(term *items, size_t count);

#endif
