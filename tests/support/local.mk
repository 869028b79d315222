tests_libsupport_a_SOURCES += tests/support/random.c
tests_libsupport_a_SOURCES += tests/support/unit.c
tests_libsupport_a_SOURCES += tests/support/script.c
tests_libsupport_a_SOURCES += tests/support/formula.c
tests_libsupport_a_SOURCES += tests/support/workbench.c
