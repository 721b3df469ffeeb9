// Allocation for the tools. Running out of memory ends the program with a message.
#ifndef TOOLS_BASE_MEMORY_H
#define TOOLS_BASE_MEMORY_H

#include <stddef.h>

// Growable arrays: arrput, arrlen, arrfree. A field marked "array" is one of these.
#include <stb_ds.h>

// Zeroed, never null, and released with free().
#define ALLOCATE(type, count) ((type *)allocate((size_t)(count), sizeof(type)))
void *allocate(size_t count, size_t size) __attribute__((returns_nonnull));

// A new string, released with free().
char *format_text(const char *format, ...) __attribute__((format(printf, 1, 2), returns_nonnull));

#define COUNT_OF(fixed_array) (sizeof(fixed_array) / sizeof((fixed_array)[0]))

#endif
