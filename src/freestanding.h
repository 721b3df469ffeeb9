// Even freestanding, GCC copies and clears structs by calling memcpy and memset, chiefly at -O0 and
// -Os. On the console those calls go to the library's own, so that it links without a libc.
#ifndef SRC_FREESTANDING_H
#define SRC_FREESTANDING_H

#include <gtelight/gte.h>

#if GTL_CONSOLE
void *gtl_copy_bytes(void *to, const void *from, size_t size);
void *gtl_set_bytes(void *to, int value, size_t size);
__asm__(".set memcpy, gtl_copy_bytes\n .set memset, gtl_set_bytes");
#endif

#endif
