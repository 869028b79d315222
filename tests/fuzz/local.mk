EXTRA_PROGRAMS = tests/fuzz/fuzz
tests_fuzz_fuzz_SOURCES = tests/fuzz/fuzz.c $(cli_sources)
tests_fuzz_fuzz_LDADD = $(symcsp_LDADD) $(FUZZER_LIBS)
EXTRA_DIST += tests/fuzz/seeds
