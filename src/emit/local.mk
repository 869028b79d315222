libsymcsp_la_SOURCES += src/emit/aldebaran.c
libsymcsp_la_SOURCES += src/emit/canvas.c
libsymcsp_la_SOURCES += src/emit/caption.c
libsymcsp_la_SOURCES += src/emit/chart.c
libsymcsp_la_SOURCES += src/emit/choice.c
libsymcsp_la_SOURCES += src/emit/dead.c
libsymcsp_la_SOURCES += src/emit/declarations.c
libsymcsp_la_SOURCES += src/emit/event.c
libsymcsp_la_SOURCES += src/emit/finding.c
libsymcsp_la_SOURCES += src/emit/helpers.c
libsymcsp_la_SOURCES += src/emit/idiom.c
libsymcsp_la_SOURCES += src/emit/json.c
libsymcsp_la_SOURCES += src/emit/json_value.c
libsymcsp_la_SOURCES += src/emit/links.c
libsymcsp_la_SOURCES += src/emit/marks.c
libsymcsp_la_SOURCES += src/emit/namer.c
libsymcsp_la_SOURCES += src/emit/nodes.c
libsymcsp_la_SOURCES += src/emit/page.c
libsymcsp_la_SOURCES += src/emit/phrase.c
libsymcsp_la_SOURCES += src/emit/picture.c
libsymcsp_la_SOURCES += src/emit/prose.c
libsymcsp_la_SOURCES += src/emit/report.c
libsymcsp_la_SOURCES += src/emit/report_json.c
libsymcsp_la_SOURCES += src/emit/script.c
libsymcsp_la_SOURCES += src/emit/standing.c
libsymcsp_la_SOURCES += src/emit/structure.c
libsymcsp_la_SOURCES += src/emit/tangle.c
libsymcsp_la_SOURCES += src/emit/vocabulary.c
libsymcsp_la_SOURCES += src/emit/widen.c
libsymcsp_la_SOURCES += src/emit/wording.c

nodist_libsymcsp_la_SOURCES = src/emit/page_template.c
EXTRA_DIST += src/emit/page.html
CLEANFILES = src/emit/page_template.c
src/emit/page_template.c: src/emit/page.html
	$(AM_V_GEN)$(MKDIR_P) src/emit && { echo 'const unsigned char page_template[] = {'; \
	  od -An -v -tu1 $(srcdir)/src/emit/page.html | sed 's/[0-9][0-9]*/&,/g'; echo '0};'; } >$@
