EXTRA_PROGRAMS = tests/fuzz/fuzz
tests_fuzz_fuzz_SOURCES = tests/fuzz/fuzz.c src/cli/console.c src/cli/line.c src/cli/options.c
tests_fuzz_fuzz_LDADD = libsymcsp.la $(FUZZER_LIBS)
EXTRA_DIST += tests/fuzz/seeds
