// The benchmark's keys and values. It is a program, so a failure ends it.
#ifndef BENCH_CONSOLE_RESULTS_H
#define BENCH_CONSOLE_RESULTS_H

#include "base/file.h"

_Noreturn void exit_with_error(const report *log);

static inline void check(bool done, const report *log) {
    if (!done) {
        exit_with_error(log);
    }
}

// Runs a console program in the emulator. It must give `size` bytes.
void run_program(const char *program, bytes input, void *output, size_t size);

// The path of a file in the test data, for free(). Null, after a message, if it is not there.
char *find_test_data(const char *name);

// Calls `visit` for each model under a folder of the test data, with its file's bare name.
typedef void model_visitor(const char *name, const char *path);
void visit_test_models(const char *folder, model_visitor *visit);

// The key is the two joined.
void record(const char *prefix, const char *key, double value);

// Prints what was recorded, in that order, and forgets it.
void print_results(bool as_json);

#endif
