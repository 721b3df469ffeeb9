#include "import/numbers.h"

#include <math.h>
#include <string.h>

uint64_t read_little_endian(const uint8_t *data, size_t size) {
    uint64_t value = 0;
    while (size > 0) {
        value = value << 8 | data[--size];
    }
    return value;
}

// How many values an integer type has.
static double span(number_type type) {
    return (double)(UINT64_C(1) << 8 * type.size);
}

double number_from_bytes(const uint8_t *data, number_type type) {
    uint64_t bits = read_little_endian(data, type.size);
    if (type.kind != NUMBER_REAL) {
        bool is_negative = type.kind == NUMBER_SIGNED && (double)bits >= span(type) / 2;
        return (double)bits - (is_negative ? span(type) : 0);
    }
    float single;
    double value;
    memcpy(&single, &(uint32_t){(uint32_t)bits}, sizeof single);
    memcpy(&value, &bits, sizeof value);
    return type.size == sizeof single ? single : value;
}

double number_as_fraction(double value, number_type type) {
    if (type.kind == NUMBER_REAL) {
        return value;
    }
    return fmax(value / (span(type) / (type.kind == NUMBER_SIGNED ? 2 : 1) - 1), -1);
}
