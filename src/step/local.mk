libsymcsp_la_SOURCES += src/step/roster.c
libsymcsp_la_SOURCES += src/step/show.c
libsymcsp_la_SOURCES += src/step/stepper.c
libsymcsp_la_SOURCES += src/step/travel.c
libsymcsp_la_SOURCES += src/step/unknown.c
libsymcsp_la_SOURCES += src/step/why.c
