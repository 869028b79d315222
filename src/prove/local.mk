libsymcsp_la_SOURCES += src/prove/turn.c
