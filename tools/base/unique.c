#include "base/unique.h"

#include <meshoptimizer.h>

#include "base/memory.h"

uint32_t *unique_ids(const void *keys, size_t count, size_t key_size, size_t *unique_count) {
    uint32_t *ids = ALLOCATE(uint32_t, count);
    *unique_count =
        count ? meshopt_generateVertexRemap(ids, NULL, count, keys, count, key_size) : 0;
    return ids;
}
