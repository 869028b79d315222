/* The predefined names. */
#ifndef SYMCSP_TYPES_BUILTINS_H
#define SYMCSP_TYPES_BUILTINS_H

/* X(identifier, name, number of arguments) */
#define DATA_BUILTINS(X)                                                                           \
  X(BOOL, "Bool", 0)                                                                               \
  X(INT, "Int", 0)                                                                                 \
  X(CHAR, "Char", 0)                                                                               \
  X(PROC, "Proc", 0)                                                                               \
  X(TRUE, "True", 0)                                                                               \
  X(FALSE, "False", 0)                                                                             \
  X(UNION, "union", 2)                                                                             \
  X(INTER, "inter", 2)                                                                             \
  X(DIFF, "diff", 2)                                                                               \
  X(UNION_ALL, "Union", 1)                                                                         \
  X(INTER_ALL, "Inter", 1)                                                                         \
  X(MEMBER, "member", 2)                                                                           \
  X(CARD, "card", 1)                                                                               \
  X(EMPTY, "empty", 1)                                                                             \
  X(TO_SET, "set", 1)                                                                              \
  X(TO_SEQ, "seq", 1)                                                                              \
  X(SUBSETS, "Set", 1)                                                                             \
  X(SEQUENCES, "Seq", 1)                                                                           \
  X(LENGTH, "length", 1)                                                                           \
  X(IS_NULL, "null", 1)                                                                            \
  X(HEAD, "head", 1)                                                                               \
  X(TAIL, "tail", 1)                                                                               \
  X(CONCAT, "concat", 1)                                                                           \
  X(ELEM, "elem", 2)                                                                               \
  X(ERROR, "error", 1)                                                                             \
  X(SHOW, "show", 1)                                                                               \
  X(PRODUCTIONS, "productions", 1)                                                                 \
  X(EXTENSIONS, "extensions", 1)                                                                   \
  X(EMPTY_MAP, "emptyMap", 0)                                                                      \
  X(MAP_FROM_LIST, "mapFromList", 1)                                                               \
  X(MAP_TO_LIST, "mapToList", 1)                                                                   \
  X(MAP_MEMBER, "mapMember", 2)                                                                    \
  X(MAP_LOOKUP, "mapLookup", 2)                                                                    \
  X(MAP_UPDATE, "mapUpdate", 3)                                                                    \
  X(MAP_DELETE, "mapDelete", 2)                                                                    \
  X(MAP_UPDATE_MULTIPLE, "mapUpdateMultiple", 2)                                                   \
  X(MAPS, "Map", 2)                                                                                \
  X(TRANSPOSE, "transpose", 1)                                                                     \
  X(MTRANSCLOSE, "mtransclose", 2)                                                                 \
  X(RELATIONAL_IMAGE, "relational_image", 2)                                                       \
  X(RELATIONAL_INVERSE_IMAGE, "relational_inverse_image", 2)

#define PROCESS_BUILTINS(X)                                                                        \
  X(STOP, "STOP", 0)                                                                               \
  X(SKIP, "SKIP", 0)                                                                               \
  X(DIV, "DIV", 0)                                                                                 \
  X(RUN, "RUN", 1)                                                                                 \
  X(CHAOS, "CHAOS", 1)                                                                             \
  X(TIMED_STOP, "TSTOP", 0)                                                                        \
  X(TIMED_SKIP, "TSKIP", 0)                                                                        \
  X(WAIT, "WAIT", 1)                                                                               \
  X(TIMED_PRIORITY, "timed_priority", 1)                                                           \
  X(BUFFER, "BUFFER", 2)                                                                           \
  X(WEAK_BUFFER, "WEAK_BUFFER", 3)                                                                 \
  X(SIGNAL_BUFFER, "SIGNAL_BUFFER", 4)                                                             \
  X(LOOP, "loop", 1)                                                                               \
  X(CHASE, "chase", 1)                                                                             \
  X(CHASE_NOCACHE, "chase_nocache", 1)                                                             \
  X(DETER, "deter", 1)                                                                             \
  X(PRIORITISE, "prioritise", 2)                                                                   \
  X(PRIORITISE_NOCACHE, "prioritise_nocache", 2)                                                   \
  X(PRIORITISE_PO, "prioritisepo", 4)                                                              \
  X(TRACE_WATCHDOG, "trace_watchdog", 3)                                                           \
  X(FAILURE_WATCHDOG, "failure_watchdog", 3)                                                       \
  X(SBISIM, "sbisim", 1)                                                                           \
  X(DBISIM, "dbisim", 1)                                                                           \
  X(WBISIM, "wbisim", 1)                                                                           \
  X(TAU_LOOP_FACTOR, "tau_loop_factor", 1)                                                         \
  X(DIAMOND, "diamond", 1)                                                                         \
  X(NORMAL, "normal", 1)                                                                           \
  X(LAZYNORM, "lazynorm", 1)                                                                       \
  X(MODEL_COMPRESS, "model_compress", 1)                                                           \
  X(EXPLICATE, "explicate", 1)                                                                     \
  X(LAZYENUMERATE, "lazyenumerate", 1)

/* `Events` depends on the script, and `count` on the run. The relational images are curried. */
#define BUILTINS(X) DATA_BUILTINS(X) X(EVENTS, "Events", 0) X(COUNT, "count", 1) PROCESS_BUILTINS(X)

#define AS_BUILTIN_ID(id, name, arity) BUILTIN_##id,
enum builtin { BUILTINS(AS_BUILTIN_ID) BUILTIN_TOTAL };
#undef AS_BUILTIN_ID

const char *builtin_name(enum builtin builtin);
unsigned builtin_arity(enum builtin builtin);

#endif
