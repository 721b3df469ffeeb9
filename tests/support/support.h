// What every cmocka test includes.
#ifndef TESTS_SUPPORT_SUPPORT_H
#define TESTS_SUPPORT_SUPPORT_H

#include <setjmp.h>
#include <stdarg.h>
#include <stddef.h>
#include <stdint.h>

#include <cmocka.h>

#include "support/random.h"

// A path under GTELIGHT_TEST_DATA, valid until the next call. Where the variable is unset, the
// whole program ends as skipped, so tests that need the data get a program of their own.
const char *test_data_path(const char *relative);

// A path in a temporary folder that is removed at exit. Valid until exit.
const char *scratch_path(const char *relative);

// Writes a file in that folder and returns its path.
const char *scratch_file(const char *relative, const void *bytes, size_t size);
const char *scratch_text(const char *relative, const char *text);

#define assert_near(actual, expected, tolerance)                                                   \
    check_near((actual), (expected), (tolerance), #actual, __FILE__, __LINE__)
void check_near(double actual, double expected, double tolerance, const char *expression,
                const char *file, int line);

#define assert_contains(text, part) check_contains((text), (part), __FILE__, __LINE__)
void check_contains(const char *text, const char *part, const char *file, int line);

#endif
