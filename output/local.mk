EXTRA_DIST += output

# Each line of output/commands is the arguments of one run.
update-output: symcsp$(EXEEXT)
	cd $(srcdir) && xargs -L 1 '$(abs_builddir)/symcsp$(EXEEXT)' <output/commands

.PHONY: update-output
