#include "freestanding.h"

// Volatile, or the compiler could turn each loop back into a call to itself.
void *gtl_copy_bytes(void *to, const void *from, size_t size) {
    for (size_t i = 0; i < size; i++) {
        ((volatile char *)to)[i] = ((const char *)from)[i];
    }
    return to;
}

void *gtl_set_bytes(void *to, int value, size_t size) {
    for (size_t i = 0; i < size; i++) {
        ((volatile char *)to)[i] = (char)value;
    }
    return to;
}
