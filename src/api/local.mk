include_HEADERS += include/symcsp.h
libsymcsp_la_SOURCES += src/api/eval.c
libsymcsp_la_SOURCES += src/api/graph.c
libsymcsp_la_SOURCES += src/api/load.c
libsymcsp_la_SOURCES += src/api/seq.c
libsymcsp_la_SOURCES += src/api/session.c
libsymcsp_la_SOURCES += src/api/subject.c
libsymcsp_la_SOURCES += src/api/view.c
