examplesdir = $(pkgdatadir)/examples
dist_examples_DATA = $(srcdir)/csp/*.csp

installcheck-local:
	cd '$(DESTDIR)$(examplesdir)' && \
	  '$(DESTDIR)$(bindir)/symcsp$(EXEEXT)' graph calculator.csp 'Calculator(N)' --format svg | grep -q 'input?x'
