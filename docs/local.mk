dist_doc_DATA = $(srcdir)/docs/*.md docs/example.c
