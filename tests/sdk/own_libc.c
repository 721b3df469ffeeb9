// Every SDK has these two, which the library's stand-ins must not clash with.
#include <stddef.h>

void *memcpy(void *to, const void *from, size_t size);
void *memset(void *to, int value, size_t size);

__attribute__((used)) void *memcpy(void *to, const void *from, size_t size) {
    while (size--) {
        ((volatile char *)to)[size] = ((const char *)from)[size];
    }
    return to;
}

__attribute__((used)) void *memset(void *to, int value, size_t size) {
    while (size--) {
        ((volatile char *)to)[size] = (char)value;
    }
    return to;
}
