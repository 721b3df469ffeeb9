// The numbers of the binary formats.
#ifndef TOOLS_IMPORT_NUMBERS_H
#define TOOLS_IMPORT_NUMBERS_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

typedef struct number_type {
    enum { NUMBER_SIGNED, NUMBER_UNSIGNED, NUMBER_REAL } kind;
    size_t size;
} number_type;

uint64_t read_little_endian(const uint8_t *data, size_t size);

// Little-endian.
double number_from_bytes(const uint8_t *data, number_type type);

// An integer type's highest value becomes 1. A real number stays as it is.
double number_as_fraction(double value, number_type type);

#endif
