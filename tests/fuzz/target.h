// What each fuzz target defines, under the name that libFuzzer calls.
#ifndef TESTS_FUZZ_TARGET_H
#define TESTS_FUZZ_TARGET_H

#include <stdint.h>
#include <stdio.h>
#include <stdlib.h>

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size);

// A target may define the second, and fall back on libFuzzer's first.
size_t LLVMFuzzerMutate(uint8_t *data, size_t size, size_t max_size);
size_t LLVMFuzzerCustomMutator(uint8_t *data, size_t size, size_t max_size, unsigned seed);

// A promise that must hold for any input. Release builds check it too, unlike assert.
#define REQUIRE(condition) ((condition) ? (void)0 : broken_promise(#condition, __FILE__, __LINE__))

static inline _Noreturn void broken_promise(const char *condition, const char *file, int line) {
    fprintf(stderr, "%s:%d: not so: %s\n", file, line, condition);
    abort();
}

#endif
