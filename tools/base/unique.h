// Numbering equal keys.
#ifndef TOOLS_BASE_UNIQUE_H
#define TOOLS_BASE_UNIQUE_H

#include <stddef.h>
#include <stdint.h>

// One number for each key, the same where the bytes are, counting up in order of first
// appearance. A key has at most 256 bytes. Released with free().
uint32_t *unique_ids(const void *keys, size_t count, size_t key_size, size_t *unique_count);

#endif
