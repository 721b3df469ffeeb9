// Numbering equal runs of bytes, of any length.
#ifndef TOOLS_TEXTURE_BLOBS_H
#define TOOLS_TEXTURE_BLOBS_H

#include <stddef.h>
#include <stdint.h>

typedef struct blob {
    const void *data;
    size_t size;
} blob;

// For each blob, the index of the first with the same bytes. Released with free().
uint32_t *first_equal_blobs(const blob *blobs, size_t count);

// The same for keys of one size that lie in a row.
uint32_t *first_equal_keys(const void *keys, size_t count, size_t key_size);

#endif
