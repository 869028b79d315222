libsymcsp_la_SOURCES += src/graph/builder.c
