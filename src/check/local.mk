libsymcsp_la_SOURCES += src/check/alphabet.c
libsymcsp_la_SOURCES += src/check/ltl.c
libsymcsp_la_SOURCES += src/check/pattern.c
libsymcsp_la_SOURCES += src/check/pattern_automaton.c
libsymcsp_la_SOURCES += src/check/scanner.c
