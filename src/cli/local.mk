symcsp_SOURCES += src/cli/console.c
symcsp_SOURCES += src/cli/eval.c
symcsp_SOURCES += src/cli/graph.c
symcsp_SOURCES += src/cli/inspect.c
symcsp_SOURCES += src/cli/main.c
symcsp_SOURCES += src/cli/options.c
symcsp_SOURCES += src/cli/output.c
symcsp_SOURCES += src/cli/seq.c
