libsymcsp_la_SOURCES += src/graph/builder.c
libsymcsp_la_SOURCES += src/graph/edges.c
libsymcsp_la_SOURCES += src/graph/graph.c
libsymcsp_la_SOURCES += src/graph/query.c
libsymcsp_la_SOURCES += src/graph/transition.c
libsymcsp_la_SOURCES += src/graph/partition.c
libsymcsp_la_SOURCES += src/graph/quotient.c
libsymcsp_la_SOURCES += src/graph/sort.c
