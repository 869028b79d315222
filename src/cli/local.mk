symcsp_SOURCES += src/cli/main.c
