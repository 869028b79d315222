examplesdir = $(pkgdatadir)/examples
dist_examples_DATA = $(srcdir)/csp/*.csp
