#include "texture/blobs.h"

#include <stdbool.h>
#include <stdlib.h>
#include <string.h>

#include "base/memory.h"

typedef struct numbered_blob {
    blob bytes;
    uint32_t index;
} numbered_blob;

static int compare_bytes(blob a, blob b) {
    if (a.size != b.size) {
        return a.size < b.size ? -1 : 1;
    }
    return a.size && a.data != b.data ? memcmp(a.data, b.data, a.size) : 0;
}

static int by_bytes_then_index(const void *left, const void *right) {
    const numbered_blob *a = left, *b = right;
    int order = compare_bytes(a->bytes, b->bytes);
    return order ? order : (a->index > b->index) - (a->index < b->index);
}

uint32_t *first_equal_blobs(const blob *blobs, size_t count) {
    numbered_blob *sorted = ALLOCATE(numbered_blob, count);
    for (uint32_t i = 0; i < count; i++) {
        sorted[i] = (numbered_blob){blobs[i], i};
    }
    qsort(sorted, count, sizeof *sorted, by_bytes_then_index);
    uint32_t *firsts = ALLOCATE(uint32_t, count);
    for (size_t i = 0; i < count; i++) {
        bool repeated = i > 0 && compare_bytes(sorted[i - 1].bytes, sorted[i].bytes) == 0;
        firsts[sorted[i].index] = repeated ? firsts[sorted[i - 1].index] : sorted[i].index;
    }
    free(sorted);
    return firsts;
}

uint32_t *first_equal_keys(const void *keys, size_t count, size_t key_size) {
    blob *blobs = ALLOCATE(blob, count);
    for (size_t i = 0; i < count; i++) {
        blobs[i] = (blob){(const char *)keys + i * key_size, key_size};
    }
    uint32_t *firsts = first_equal_blobs(blobs, count);
    free(blobs);
    return firsts;
}
