#include "results.h"

#include <ftw.h>
#include <jansson.h>
#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

#include "emulator/emulator.h"

static json_t *results;

void exit_with_error(const report *log) {
    fprintf(stderr, "%s\n", log->error);
    exit(EXIT_FAILURE);
}

void run_program(const char *program, bytes input, void *output, size_t size) {
    report log = {0};
    emulator_result result;
    emulator_job job = {.program = program, .input = input.data, .input_size = input.size};
    check(emulator_run(&job, &result, &log), &log);
    check(result.output_size == size || report_error(&log, "%s gave no results", program), &log);
    memcpy(output, result.output, size);
    emulator_result_free(&result);
}

char *find_test_data(const char *name) {
    const char *data = getenv("GTELIGHT_TEST_DATA");
    char *path = format_text("%s/%s", data && *data ? data : SOURCE_DIR "/../shared/data", name);
    if (access(path, R_OK) != 0) {
        fprintf(stderr, "Left out %s: GTELIGHT_TEST_DATA names the folder that holds it.\n", name);
        free(path);
        return NULL;
    }
    return path;
}

static model_visitor *visitor; // nftw passes nothing of its caller's

static int visit_file(const char *path, const struct stat *info, int type, struct FTW *place) {
    static const char *const extensions[] = {".gltf", ".glb", ".obj", ".fbx", ".ply"};
    (void)info, (void)type;
    for (size_t i = 0; i < COUNT_OF(extensions); i++) {
        if (path_has_extension(path, extensions[i])) {
            const char *file = path + place->base;
            char *name = format_text("%.*s", (int)strcspn(file, "."), file);
            visitor(name, path);
            free(name);
        }
    }
    return 0;
}

void visit_test_models(const char *folder, model_visitor *visit) {
    char *path = find_test_data(folder);
    if (path) {
        report log = {0};
        visitor = visit;
        check(nftw(path, visit_file, 8, 0) == 0 || report_error(&log, "%s: unreadable", path),
              &log);
    }
    free(path);
}

void record(const char *prefix, const char *key, double value) {
    results = results ? results : json_object();
    char *name = format_text("%s%s", prefix, key);
    json_object_set_new(results, name, json_real(round(value * 100) / 100));
    free(name);
}

void print_results(bool as_json) {
    const char *key;
    json_t *value;
    results = results ? results : json_object();
    if (as_json) {
        json_dumpf(results, stdout, JSON_INDENT(2) | JSON_REAL_PRECISION(8));
        putchar('\n');
    } else {
        json_object_foreach (results, key, value) {
            printf("%-50s %11.2f\n", key, json_real_value(value));
        }
    }
    json_decref(results);
    results = NULL;
}
