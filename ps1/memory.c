#include "ps1/memory.h"

#include <stdint.h>

typedef uint32_t __attribute__((may_alias)) any_word;

// Front to back, which memmove relies on.
static void copy_forward(uint8_t *to, const uint8_t *from, size_t size) {
    if (((uintptr_t)to | (uintptr_t)from) % 4 == 0) {
        for (; size >= 4; size -= 4, to += 4, from += 4) {
            *(any_word *)to = *(const any_word *)from;
        }
    }
    while (size--) {
        *to++ = *from++;
    }
}

void *memcpy(void *restrict to, const void *restrict from, size_t size) {
    copy_forward(to, from, size);
    return to;
}

void *memmove(void *to, const void *from, size_t size) {
    if ((uintptr_t)to - (uintptr_t)from >= size) {
        copy_forward(to, from, size);
        return to;
    }
    while (size--) {
        ((uint8_t *)to)[size] = ((const uint8_t *)from)[size];
    }
    return to;
}

void *memset(void *to, int value, size_t size) {
    uint8_t *next = to;
    if ((uintptr_t)to % 4 == 0) {
        for (; size >= 4; size -= 4, next += 4) {
            *(any_word *)next = (uint8_t)value * 0x01010101u;
        }
    }
    while (size--) {
        *next++ = (uint8_t)value;
    }
    return to;
}

int memcmp(const void *left, const void *right, size_t size) {
    for (const uint8_t *a = left, *b = right; size--; a++, b++) {
        if (*a != *b) {
            return *a - *b;
        }
    }
    return 0;
}
