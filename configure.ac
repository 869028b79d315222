AC_PREREQ([2.71])
AC_INIT([symcsp], [0.1.0])
AC_CONFIG_SRCDIR([src/base/arena.c])
AC_CONFIG_AUX_DIR([build-aux])
AC_CONFIG_MACRO_DIRS([m4])
AM_INIT_AUTOMAKE([foreign subdir-objects tar-ustar -Wall])
AM_SILENT_RULES([yes])

: ${AR_FLAGS=cr}
AC_SUBST([ARFLAGS], [$AR_FLAGS])
AC_PROG_CC
AC_COMPILE_IFELSE([AC_LANG_SOURCE([[
#if __GNUC__ < 16 && __clang_major__ < 22
#error too old
#endif
]])], [], [AC_MSG_ERROR([symcsp is written in C23, and needs GCC 16 or Clang 22; set CC to one])])
AM_PROG_AR
LT_INIT
AS_IF([test "$enable_static" = no],
  [AC_MSG_ERROR([the program links the static library, so --disable-static cannot be used])])
AC_CHECK_PROGS([PYTHON], [python3], [python3])

AC_SUBST([REQUIRED_MODULES], ["glib-2.0 gmp z3 libgvc libcgraph jansson libxxhash"])
PKG_CHECK_MODULES([MODULES], [$REQUIRED_MODULES])
PKG_CHECK_MODULES([READLINE], [readline])
PKG_CHECK_MODULES([CMOCKA], [cmocka], [], [AC_MSG_WARN([make check needs cmocka])])
AC_CHECK_LIB([unistring], [u8_check], [], [AC_MSG_ERROR([libunistring is needed])])
AC_SEARCH_LIBS([log], [m])

# The libraries' headers are not ours to warn about.
MODULES_CFLAGS=$(echo " $MODULES_CFLAGS" | sed 's/ -I/ -isystem /g')

AC_CONFIG_FILES([Makefile symcsp.pc])
AC_OUTPUT
