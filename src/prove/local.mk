libsymcsp_la_SOURCES += src/prove/explicit.c
libsymcsp_la_SOURCES += src/prove/instance.c
libsymcsp_la_SOURCES += src/prove/invariant.c
libsymcsp_la_SOURCES += src/prove/invariant_search.c
libsymcsp_la_SOURCES += src/prove/oracle.c
libsymcsp_la_SOURCES += src/prove/schedule.c
libsymcsp_la_SOURCES += src/prove/turn.c
