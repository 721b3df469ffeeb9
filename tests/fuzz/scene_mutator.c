// Often swaps a number for an extreme one, which plain mutation seldom does without breaking the
// YAML.
#include <ctype.h>
#include <stdbool.h>
#include <string.h>

#include "base/memory.h"
#include "fuzz/target.h"
#include "support/random.h"

static const char *const extremes[] = {"0",     "1",     "-1",   "1e9",   "-1e9", "1e-9",   "1e-6",
                                       "0.001", "1e-30", "3e38", "1e-45", "170",  "255",    "32768",
                                       "8",     "90",    "1e5",  "1e7",   "-0",   "0.99999"};

static bool is_in_number(uint8_t letter) {
    return isdigit(letter) || letter == '.' || letter == '-' || letter == 'e';
}

size_t LLVMFuzzerCustomMutator(uint8_t *data, size_t size, size_t max_size, unsigned seed) {
    random_state random = {seed};
    size_t start = size ? random_word(&random) % size : 0;
    while (start < size && !isdigit(data[start])) {
        start++;
    }
    const char *number = extremes[random_word(&random) % COUNT_OF(extremes)];
    size_t length = strlen(number), end = start;
    if (random_word(&random) % 3 || start == size || size + length > max_size) {
        return LLVMFuzzerMutate(data, size, max_size);
    }
    while (start && is_in_number(data[start - 1])) {
        start--;
    }
    while (end < size && is_in_number(data[end])) {
        end++;
    }
    memmove(data + start + length, data + end, size - end);
    for (size_t i = 0; i < length; i++) {
        data[start + i] = (uint8_t)number[i];
    }
    return size + length - (end - start);
}
