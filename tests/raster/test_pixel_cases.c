// Single pixels whose values were checked on a console. The format is in the file's header.
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "raster/vram.h"

typedef struct case_run {
    raster_gpu *gpu;
    char name[128];
    bool skipping;
    int cases, checks, failures;
} case_run;

static void write_words(raster_gpu *gpu, char *text) {
    for (char *end;; text = end) {
        uint32_t word = (uint32_t)strtoul(text, &end, 16);
        if (end == text) {
            return;
        }
        for (long count = *end == '*' ? strtol(end + 1, &end, 10) : 1; count > 0; count--) {
            raster_write(gpu, &word, 1);
        }
    }
}

static void check_pixel(case_run *run, const char *line) {
    int x, y;
    unsigned value;
    assert_int_equal(sscanf(line + 1, "%d %d %x", &x, &y, &value), 3);
    uint16_t actual = raster_vram(run->gpu)[y * RASTER_WIDTH + x];
    run->checks++;
    if ((actual == value) != (line[0] == '=')) {
        print_error("%s: the pixel is %04x, against %s", run->name, actual, line);
        run->failures++;
    }
}

static void run_line(case_run *run, char *line) {
    char tag[8];
    if (strncmp(line, "suite ", strlen("suite ")) == 0) {
        raster_destroy(run->gpu);
        run->gpu = raster_create();
    } else if (line[0] == 'c') {
        run->skipping = sscanf(line, "case %127s %7s", run->name, tag) == 2;
        run->cases += !run->skipping;
    } else if (line[0] == 'w') {
        write_words(run->gpu, line + 1);
    } else if (line[0] == '=' || line[0] == '!') {
        if (!run->skipping) {
            check_pixel(run, line);
        }
    } else {
        assert_int_equal(line[0], '#');
    }
}

static void every_untagged_case_passes(void **state) {
    FILE *file = fopen(test_data_path("gpu-raster/cases.txt"), "r");
    assert_non_null(file);
    case_run run = {.gpu = raster_create()};
    char *line = NULL;
    for (size_t capacity = 0; getline(&line, &capacity, file) > 0;) {
        run_line(&run, line);
    }
    free(line);
    fclose(file);
    raster_destroy(run.gpu);
    assert_int_equal(run.failures, 0);
    assert_int_equal(run.cases, 925);
    assert_true(run.checks >= run.cases);
}

int main(void) {
    const struct CMUnitTest tests[] = {cmocka_unit_test(every_untagged_case_passes)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
