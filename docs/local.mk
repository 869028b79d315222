dist_doc_DATA = $(srcdir)/docs/*.md docs/example.c
EXTRA_DIST += README.md CHANGELOG.md
