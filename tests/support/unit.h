/* cmocka, made to live with base/failure.h. Include this in place of <cmocka.h>. */
#ifndef SYMCSP_TESTS_SUPPORT_UNIT_H
#define SYMCSP_TESTS_SUPPORT_UNIT_H

#include "base/failure.h"

#include <setjmp.h>
#include <stdarg.h>
#include <stddef.h>
#include <stdint.h>

#include <cmocka.h>

/* `fail` is the function of base/failure.h; cmocka's goes by `fail_msg`. */
#undef fail
#undef fail_msg
#define fail_msg(...) (print_error(__VA_ARGS__), print_error("\n"), _fail(__FILE__, __LINE__))

/* Runs the tests on the deep stack, each with the default limits. A failure that a test does not
 * catch fails that test. A test with no state or set-up of its own finds a fresh arena in `*state`.
 * Returns the exit status. */
int run_tests_deep(const struct CMUnitTest *tests, size_t count);
#define RUN_TESTS(tests) run_tests_deep((tests), COUNT_OF(tests))

/* Asserts that `work(data)` raises this kind of failure, with `words` in its message. */
void assert_raises(void (*work)(void *), void *data, enum failure_kind kind, const char *words);

#endif
