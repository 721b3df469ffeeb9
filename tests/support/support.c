#include "support/support.h"

#include <ftw.h>
#include <limits.h>
#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum { STATUS_SKIPPED = 77 };

const char *test_data_path(const char *relative) {
    static char path[PATH_MAX];
    const char *folder = getenv("GTELIGHT_TEST_DATA");
    if (!folder || !*folder) {
        puts("skipped: GTELIGHT_TEST_DATA is not set");
        exit(STATUS_SKIPPED);
    }
    snprintf(path, sizeof path, "%s/%s", folder, relative);
    return path;
}

static char scratch_folder[] = P_tmpdir "/gtelight-test-XXXXXX";

static struct scratch_name {
    struct scratch_name *next;
    char path[PATH_MAX];
} * scratch_names;

static int remove_entry(const char *path, const struct stat *info, int type, struct FTW *walk) {
    (void)info, (void)type, (void)walk;
    return remove(path);
}

static void remove_scratch_folder(void) {
    nftw(scratch_folder, remove_entry, 8, FTW_DEPTH | FTW_PHYS);
}

const char *scratch_path(const char *relative) {
    if (!scratch_names) {
        assert_non_null(mkdtemp(scratch_folder));
        atexit(remove_scratch_folder);
    }
    struct scratch_name *name = malloc(sizeof *name);
    name->next = scratch_names;
    scratch_names = name;
    snprintf(name->path, sizeof name->path, "%s/%s", scratch_folder, relative);
    return name->path;
}

const char *scratch_file(const char *relative, const void *bytes, size_t size) {
    const char *path = scratch_path(relative);
    FILE *file = fopen(path, "wb");
    assert_non_null(file);
    assert_int_equal(fwrite(bytes, 1, size, file), size);
    assert_int_equal(fclose(file), 0);
    return path;
}

const char *scratch_text(const char *relative, const char *text) {
    return scratch_file(relative, text, strlen(text));
}

void check_near(double actual, double expected, double tolerance, const char *expression,
                const char *file, int line) {
    if (!(fabs(actual - expected) <= tolerance)) {
        print_error("%s is %g, not within %g of %g\n", expression, actual, tolerance, expected);
        _fail(file, line);
    }
}

void check_contains(const char *text, const char *part, const char *file, int line) {
    if (!text || !strstr(text, part)) {
        print_error("\"%s\" lacks \"%s\"\n", text ? text : "(null)", part);
        _fail(file, line);
    }
}
