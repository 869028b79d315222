ACLOCAL_AMFLAGS = -I m4
AM_MAKEFLAGS = --no-print-directory

# `make WERROR=-Werror` turns the warnings into errors.
AM_CPPFLAGS = -D_GNU_SOURCE -I$(srcdir)/src -I$(srcdir)/include -I$(srcdir)/tests $(MODULES_CFLAGS)
AM_CFLAGS = -std=c23 -pthread -Wall -Wextra -Wconversion $(WERROR)

lib_LTLIBRARIES = libsymcsp.la
libsymcsp_la_SOURCES =
libsymcsp_la_LIBADD = $(MODULES_LIBS)
libsymcsp_la_LDFLAGS = -version-info 0:0:0 -export-symbols-regex '^symcsp_'
include_HEADERS =
pkgconfigdir = $(libdir)/pkgconfig
pkgconfig_DATA = symcsp.pc

bin_PROGRAMS = symcsp
symcsp_SOURCES =
symcsp_LDADD = libsymcsp.la $(READLINE_LIBS)
symcsp_LDFLAGS = -static
dist_man_MANS =

# A unit test is one line of tests/unit/local.mk: `check_PROGRAMS += tests/unit/test_TOPIC`.
# It links statically to reach the internal functions, and without LTO to link quickly.
check_PROGRAMS =
check_LIBRARIES = tests/libsupport.a
tests_libsupport_a_SOURCES =
LDADD = tests/libsupport.a libsymcsp.la $(CMOCKA_LIBS)
AM_LDFLAGS = -static -fno-lto

EXTRA_DIST = dev tools .clang-format .clang-tidy tests/run.py tests/leaks.supp \
  bench/sweep.csp $(srcdir)/bench/*.py $(srcdir)/tests/cli/*.py $(srcdir)/src/*/*.h $(srcdir)/tests/*/*.h

include src/base/local.mk
include src/syntax/local.mk
include src/types/local.mk
include src/data/local.mk
include src/process/local.mk
include src/graph/local.mk
include src/reduce/local.mk
include src/explore/local.mk
include src/check/local.mk
include src/prove/local.mk
include src/emit/local.mk
include src/step/local.mk
include src/api/local.mk
include src/cli/local.mk
include csp/local.mk
include output/local.mk
include docs/local.mk
include tests/support/local.mk
include tests/unit/local.mk
include tests/fuzz/local.mk

check-local: symcsp$(EXEEXT) $(check_PROGRAMS)
	@SYMCSP='$(abs_builddir)/symcsp$(EXEEXT)' $(PYTHON) -B $(srcdir)/tests/run.py $(check_PROGRAMS)

list-tests: symcsp$(EXEEXT) $(check_PROGRAMS)
	@echo $(check_PROGRAMS)

# Checks FILES, named from the top of the source tree, or else all the C code.
lint:
	@COMPILE_FLAGS='$(DEFS) $(AM_CPPFLAGS) $(AM_CFLAGS)' $(srcdir)/tools/lint $(FILES)

.PHONY: list-tests lint
