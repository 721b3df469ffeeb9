#include "freestanding.h"

// Link-time optimisation cannot see the calls to these, hence `used`.
// Volatile, or the compiler could turn each loop back into a call to itself.
__attribute__((used)) void *gtl_copy_bytes(void *to, const void *from, size_t size) {
    for (size_t i = 0; i < size; i++) {
        ((volatile char *)to)[i] = ((const char *)from)[i];
    }
    return to;
}

__attribute__((used)) void *gtl_set_bytes(void *to, int value, size_t size) {
    for (size_t i = 0; i < size; i++) {
        ((volatile char *)to)[i] = (char)value;
    }
    return to;
}
